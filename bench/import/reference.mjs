import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../../scripts/lib/process.mjs";

export const here = join(root, "bench/import");

/** Gives a function that does one job of reference.py. */
export function referenceWith(python) {
  const env = { ...process.env, PYTHONDONTWRITEBYTECODE: "1", PYTHONUTF8: "1" };
  return (job, input) => {
    const options = { input: JSON.stringify({ job, ...input }), env, stdio: "pipe", maxBuffer: 2 ** 30 };
    return JSON.parse(
      execFileSync(python, [join(here, "reference.py")], options)
        .toString()
        .trim()
        .split("\n")
        .at(-1),
    );
  };
}
