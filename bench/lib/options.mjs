import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { fail } from "../../scripts/lib/process.mjs";

/** A suite's command line: `--data FOLDER`, and its own options as `parseArgs` describes them. */
export function suiteOptions(options = {}) {
  const data = { type: "string", default: process.env.PIPIT_BENCH_DATA ?? "" };
  return parseArgs({ options: { data, ...options } }).values;
}

/** A JSON or JSON Lines file of the public evaluation data. */
export function readData(folder, name) {
  const path = join(folder, name);
  if (!folder || !existsSync(path)) fail(`This suite needs ${name}: pass --data FOLDER (see docs/benchmarks.md).`);
  const text = readFileSync(path, "utf8");
  if (!name.endsWith(".jsonl")) return JSON.parse(text);
  return text.split("\n").flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
}
