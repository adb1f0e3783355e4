import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root, run } from "../../scripts/lib/process.mjs";
import { condaPrefix } from "../../scripts/lib/toolchain.mjs";

const here = join(root, "bench/import");

/** A Python with the reference libraries, installed on first use. */
export function installPython() {
  const python = join(condaPrefix("import-reference", ["python=3.12", "pip"], "python"), "bin/python");
  run(python, ["-m", "pip", "install", "--quiet", "-r", join(here, "requirements.txt")]);
  return python;
}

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
