import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./process.mjs";
import { condaPrefix } from "./toolchain.mjs";

/** The version in a folder's own .python-version, or else the project's. */
export function pythonVersion(folder = root) {
  const file = [folder, root].map((each) => join(each, ".python-version")).find(existsSync);
  return readFileSync(file, "utf8").trim();
}

/** A Python of its own, installed on first use, with what a folder's list of requirements names. */
export function installPython(name, folder, requirements = "requirements.txt") {
  const python = join(condaPrefix(name, [`python=${pythonVersion(folder)}`, "pip"]), "bin/python");
  run(python, ["-m", "pip", "install", "--quiet", "--root-user-action=ignore", "-r", join(folder, requirements)]);
  return python;
}
