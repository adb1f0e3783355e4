import { toText } from "../../bindings/coding/bytes.js";
import { walk } from "../../bindings/coding/walk.js";
import type { TestOutput, TestRequest, Workspace } from "../../bindings/coding/workspace.js";
import { messageOf, PipitError } from "../../bindings/error.js";
import { Sandbox } from "./frame.js";
import type { PageTestsOptions } from "./options.js";
import type { FileSet } from "./protocol.js";

const MAX_PROJECT_BYTES = 128 << 20;
const MAX_PROJECT_FILES = 20_000;
const PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"];
const SPARE_LIFE_MS = 5 * 60_000;

/** Python takes seconds to start, so each run leaves a fresh one starting for the next. */
let spare: { folder: string; sandbox: Promise<Sandbox>; timer: ReturnType<typeof setTimeout> } | undefined;

export async function runTests(
  workspace: Workspace,
  { framework, args }: TestRequest,
  { python }: PageTestsOptions,
  signal: AbortSignal,
): Promise<TestOutput> {
  const job = { files: await copyOf(workspace), args };
  if (framework !== "pytest") {
    const program = await fetchBytes(new URL("../../sandbox/node-test.js", import.meta.url));
    return new Sandbox(toText(program), new Map()).run(job, signal);
  }
  if (!python) {
    const advice = "Give the workspace the option `python`: the address of a folder with Pyodide and pytest.";
    throw new PipitError("unsupported", `This page cannot run Python. ${advice}`);
  }
  const folder = new URL(String(python).replace(/\/?$/, "/"), document.baseURI).href;
  const output = await (await takePython(folder, signal)).run(job, signal);
  keepSpare(folder);
  return output;
}

async function copyOf(workspace: Workspace): Promise<FileSet> {
  const paths = await walk(workspace);
  const files: FileSet = new Map();
  let size = 0;
  for (const path of paths) {
    size += (await workspace.stat(path))?.size ?? 0;
    if (size > MAX_PROJECT_BYTES || paths.length > MAX_PROJECT_FILES) {
      const limit = `Tests in a page take up to ${MAX_PROJECT_FILES} files and ${MAX_PROJECT_BYTES >> 20} MiB.`;
      throw new PipitError("limit", `${limit} List what they do not need in .gitignore.`);
    }
    const bytes = await workspace.read(path);
    if (bytes) files.set(path, bytes);
  }
  return files;
}

async function startPython(folder: string, signal?: AbortSignal): Promise<Sandbox> {
  const asset = async (name: string) => [name, await fetchBytes(new URL(name, folder), signal)] as const;
  const [program, assets] = await Promise.all([
    fetchBytes(new URL("../../sandbox/pytest.js", import.meta.url)),
    Promise.all([...PYODIDE_FILES, "packages.zip"].map(asset)),
  ]);
  return new Sandbox(toText(program), new Map(assets));
}

function takePython(folder: string, signal: AbortSignal): Promise<Sandbox> {
  const taken = spare;
  if (taken?.folder !== folder) return startPython(folder, signal);
  clearTimeout(taken.timer);
  spare = undefined;
  return taken.sandbox.catch(() => startPython(folder, signal));
}

function keepSpare(folder: string): void {
  if (spare) return;
  const sandbox = startPython(folder);
  const expire = async () => {
    spare = undefined;
    (await settled)?.close();
  };
  const settled = sandbox.catch(() => undefined);
  spare = { folder, sandbox, timer: setTimeout(expire, SPARE_LIFE_MS) };
}

async function fetchBytes(url: URL, signal?: AbortSignal): Promise<Uint8Array> {
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    if (response.headers.get("content-type")?.startsWith("text/html")) throw new Error("the server sent an HTML page");
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    const message = `The tests need ${url}, which did not load: ${messageOf(cause)}.`;
    throw new PipitError("download-failed", `${message} Check the connection, and that the file is there.`, { cause });
  }
}
