// pytest on Pyodide, whose files arrive as assets, since nothing here can be fetched.
import type { loadPyodide, PyodideAPI } from "pyodide";
import { toText } from "../../../bindings/coding/bytes.js";
import { messageOf } from "../../../bindings/error.js";
import type { FileSet } from "../protocol.js";
import { serving } from "./serve.js";

const PROJECT = "/project";
// The first two need file descriptors that Pyodide lacks, and the cache would be thrown away.
const OPTIONS = ["--capture=sys", "-p", "no:faulthandler", "-p", "no:cacheprovider"];
const REPORT = "/tmp/report.xml";
const CRASH_EXIT_CODE = 3;

const RUN = `
import os, sys, pytest

def run(args):
    os.chdir("${PROJECT}")
    sys.path[0] = "${PROJECT}"
    try:
        return int(pytest.main(list(args)))
    finally:
        sys.stdout.flush()

run`;

async function start(assets: FileSet): Promise<PyodideAPI> {
  const bytes = (name: string) => assets.get(name) as Uint8Array<ArrayBuffer>;
  const load = (name: string) => import(`data:text/javascript,${encodeURIComponent(toText(bytes(name)))}`);
  const realFetch = fetch;
  globalThis.fetch = async (url) =>
    new Response(bytes(String(url).replace(/.*\//, "")), { headers: { "content-type": "application/wasm" } });
  const [loader, module] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const python = await (loader.loadPyodide as typeof loadPyodide)({
    indexURL: "https://assets.invalid/",
    createPyodideModule: module.default,
    lockFileContents: toText(bytes("pyodide-lock.json")),
    env: { PYTHONDONTWRITEBYTECODE: "1", CI: "1" },
  });
  globalThis.fetch = realFetch;
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(bytes("packages.zip"), "zip", { extractDir });
  return python;
}

export default serving(async (assets, print) => {
  const python = await start(assets);
  const decoder = new TextDecoder();
  const write = (bytes: Uint8Array) => {
    print(decoder.decode(bytes, { stream: true }));
    return bytes.length;
  };
  python.setStdout({ write });
  python.setStderr({ write });
  const run: (args: string[]) => number = python.runPython(RUN);

  return async ({ files, args }) => {
    python.FS.mkdirTree(PROJECT);
    for (const [path, bytes] of files) {
      python.FS.mkdirTree(`${PROJECT}/${path}`.replace(/\/[^/]*$/, ""));
      python.FS.writeFile(`${PROJECT}/${path}`, bytes);
    }
    try {
      const exitCode = run([...OPTIONS, `--junitxml=${REPORT}`, "-o", "junit_family=xunit1", ...args]);
      return { exitCode, report: python.FS.analyzePath(REPORT).exists ? toText(python.FS.readFile(REPORT)) : "" };
    } catch (error) {
      print(`\nPython ended abruptly: ${messageOf(error)}\n`);
      return { exitCode: CRASH_EXIT_CODE, report: "" };
    }
  };
});
