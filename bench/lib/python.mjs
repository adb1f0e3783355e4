import { join } from "node:path";
import { run } from "../../scripts/lib/process.mjs";
import { condaPrefix } from "../../scripts/lib/toolchain.mjs";

/** A Python of its own with the packages of a folder's requirements.txt, installed on first use. */
export function installPython(name, folder) {
  const python = join(condaPrefix(name, ["python=3.12", "pip"], "python"), "bin/python");
  run(python, ["-m", "pip", "install", "--quiet", "-r", join(folder, "requirements.txt")]);
  return python;
}
