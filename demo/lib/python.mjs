// The folder that runs Python tests in a page: Pyodide from its npm package, and pytest's wheels from PyPI.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { root } from "../../scripts/lib/process.mjs";

const PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"];
const COMPILER = readFileSync(new URL("bytecode.py", import.meta.url), "utf8");

/** Each wheel's path on PyPI, and its SHA-256. Add a pure-Python wheel here, and tests can import it. */
const WHEELS = {
  "3b/ab/b3226f0bd7cdcf710fbede2b3548584366da3b19b5021e74f5bde2a8fa3f/pytest-9.0.2-py3-none-any.whl":
    "711ffd45bf766d5264d487b917733b453d917afd2b0ad65223959f59089f875b",
  "54/20/4d324d65cc6d9205fabedc306948156824eb9f0ee1633355a8f7ec5c66bf/pluggy-1.6.0-py3-none-any.whl":
    "e920276dd6813095e9377c0bc5566d94c932c33b27a3e3945d8389c374dd4746",
  "cb/b1/3846dd7f199d53cb17f49cba7e651e9ce294d8497c8c150530ed11865bb8/iniconfig-2.3.0-py3-none-any.whl":
    "f631c04d2c48c52b84d0d0549c99ff3859c98df65b3101406327ecc7d53fbf12",
  "7a/c2/920ef838e2f0028c8262f16101ec09ebd5969864e5a64c4c05fad0617c56/packaging-26.1-py3-none-any.whl":
    "5d9c0669c6285e491e0ced2eee587eaf67b670d94a19e94e3984a481aba6802f",
  "f4/7e/a72dd26f3b0f4f2bf1dd8923c85f7ceb43172af56d63c7383eb62b332364/pygments-2.20.0-py3-none-any.whl":
    "81a9e26dd42fd28a23a2d169d86d7ac03b46e2f8b59ed4698fb4785f946d0176",
};

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

async function wheel(path, hash) {
  const file = join(root, "build/wheels", basename(path));
  if (existsSync(file) && sha256(readFileSync(file)) === hash) return readFileSync(file);
  const url = `https://files.pythonhosted.org/packages/${path}`;
  const response = await fetch(url).catch((error) => ({ statusText: error.cause?.message ?? error.message }));
  if (!response.ok) throw new Error(`Could not download ${url}: ${response.statusText}.`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (sha256(bytes) !== hash) throw new Error(`${url} does not have the hash that is pinned for it.`);
  mkdirSync(join(file, ".."), { recursive: true });
  writeFileSync(file, bytes);
  return bytes;
}

/** The standard library and the packages as two zips, with bytecode beside the sources. */
async function compiledZips(packages) {
  const { loadPyodide } = await import("pyodide");
  const python = await loadPyodide({ stdout() {} });
  python.FS.writeFile("/packages.zip", packages);
  python.unpackArchive(packages, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  python.runPython(COMPILER);
  return ["python_stdlib.zip", "packages.zip"].map((name) => [name, python.FS.readFile(`/${name}`)]);
}

/** Makes the folder unless it is up to date, and returns its path. */
export async function pythonFolder() {
  const pyodide = join(root, "node_modules/pyodide");
  const stamp = sha256(JSON.stringify(WHEELS) + COMPILER + readFileSync(join(pyodide, "package.json"))).slice(0, 12);
  const folder = join(root, "build/python", stamp);
  if (existsSync(join(folder, "packages.zip"))) return folder;
  const wheels = await Promise.all(Object.entries(WHEELS).map(([path, hash]) => wheel(path, hash)));
  for (const name of PYODIDE_FILES) cpSync(join(pyodide, name), join(folder, name));
  const packages = zipSync(Object.assign({}, ...wheels.map((bytes) => unzipSync(bytes))));
  for (const [name, bytes] of await compiledZips(packages)) writeFileSync(join(folder, name), bytes);
  return folder;
}
