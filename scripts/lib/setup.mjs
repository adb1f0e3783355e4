import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { npm, root } from "./process.mjs";

/** Installs the packages of a folder's lock file, unless they are all there. */
export function installPackages(folder = root) {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const names = Object.keys({ ...dependencies, ...devDependencies });
  if (names.every((name) => existsSync(join(folder, "node_modules", name)))) return;
  console.error("Installing packages...");
  npm(["ci", "--ignore-scripts", "--include=dev", "--loglevel=error"], { cwd: folder });
}
