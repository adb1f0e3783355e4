// The WebAssembly modules: their committed copies, and the stamps that tie those to their sources.
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "./cmake.mjs";
import { fail, root } from "./process.mjs";

const COMMON = ["CMakeLists.txt", "scripts/lib/toolchain.mjs", "src/base"];
const INPUTS = {
  core: () => [
    ...COMMON,
    ...["cmake/core.cmake", "cmake/library.cmake"],
    ...["src", "bindings/embind"].flatMap((folder) =>
      readdirSync(join(root, folder)).flatMap((name) => (name === "engine" ? [] : [`${folder}/${name}`])),
    ),
  ],
  engine: () => [
    ...COMMON,
    ...["cmake/engine.cmake", "cmake/kernels.cmake", "cmake/llama.cmake", "bindings/embind/engine", "src/engine"],
  ],
};
export const MODULES = Object.keys(INPUTS);

function filesUnder(path) {
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path)).flatMap((name) => filesUnder(`${path}/${name}`));
}

function stamp(name) {
  const hash = createHash("sha256");
  const files = [...new Set(INPUTS[name]().flatMap(filesUnder))].filter((file) =>
    /\.(cpp|h|txt|cmake|mjs)$/.test(file),
  );
  for (const file of files.sort()) hash.update(`${file}\0${readFileSync(join(root, file), "utf8")}\0`);
  return `${hash.digest("hex")}\n`;
}

const stampPath = (name) => join(root, "prebuilt", `${name}.sha256`);

export const prebuiltFolder = (name) => join(root, "prebuilt", name);

export const isFresh = (name) => existsSync(stampPath(name)) && readFileSync(stampPath(name), "utf8") === stamp(name);

/** Compiles a module from source and returns the folder that holds it. */
export const compileModule = (name) => join(compile(name), "out");

/** Copies a module's files, but for the glue of a relaxed build, which uses that of its plain one. */
export function copyModule(from, to) {
  const isNeeded = (file) => {
    if (!file.endsWith("-relaxed.js")) return true;
    const plain = file.replace(/-relaxed\.js$/, ".js");
    if (readFileSync(file, "utf8").replaceAll("-relaxed.", ".") === readFileSync(plain, "utf8")) return false;
    return fail(`${file} differs from ${plain}, which is loaded in its place.`);
  };
  cpSync(from, to, { recursive: true, filter: isNeeded });
}

export function refreshPrebuilt(name) {
  const compiled = compileModule(name);
  rmSync(prebuiltFolder(name), { recursive: true, force: true });
  copyModule(compiled, prebuiltFolder(name));
  writeFileSync(stampPath(name), stamp(name));
}
