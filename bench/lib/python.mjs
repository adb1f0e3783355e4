import { join } from "node:path";
import { run } from "../../scripts/lib/process.mjs";
import { condaPrefix } from "../../scripts/lib/toolchain.mjs";

/** A Python of its own, installed on first use, with these conda packages and a folder's requirements.txt. */
export function installPython(name, folder, packages = ["python=3.12"]) {
  const python = join(condaPrefix(name, [...packages, "pip"], "python"), "bin/python");
  run(python, ["-m", "pip", "install", "--quiet", "-r", join(folder, "requirements.txt")]);
  return python;
}
