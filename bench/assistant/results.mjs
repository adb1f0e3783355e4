// bench/results/assistant: a file for each entrant and app, with a line for each thing that was measured.
import { appendFileSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/lib/process.mjs";
import { readData } from "../lib/options.mjs";

export const RESULTS = join(root, "bench/results/assistant");

/** A map that is kept on disk. It starts empty unless the run is resumed. */
export function openResults(app, entrant, { resume }) {
  const file = `${app.name}-${entrant}.jsonl`;
  mkdirSync(RESULTS, { recursive: true });
  if (!resume) rmSync(join(RESULTS, file), { force: true });
  const kept = new Map(existsSync(join(RESULTS, file)) ? readData(RESULTS, file) : []);
  return {
    has: (key) => kept.has(key),
    get: (key) => kept.get(key),
    set(key, value) {
      kept.set(key, value);
      appendFileSync(join(RESULTS, file), `${JSON.stringify([key, value])}\n`);
    },
  };
}
