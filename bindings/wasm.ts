import { messageOf, PipitError } from "./error.js";

/** Where a `.wasm` file is, or the module itself. */
export type WasmSource = string | URL | WebAssembly.Module;

// Outside an app's own folder, as in a linked checkout, Vite's development server serves only files that are imported.
// This names the package's files as imports without loading them. `hot` is set by that server alone.
// @ts-expect-error: Vite's types are not a dependency.
if (import.meta.hot) import.meta.glob("../{wasm,syntax,sandbox}/*", { query: "?url", exhaustive: true });

/** Sources that replace the package's own files, by file name without its extension, such as "core". */
export const wasmOverrides: Record<string, WasmSource | undefined> = {};

/** Says where the `.wasm` files and the readers are, when a bundler or host moves them. Call it before first use. */
export function setWasmSources(sources: Record<string, WasmSource>): void {
  Object.assign(wasmOverrides, sources);
}

/** Compiles the module at `url`. A failure names the URL, since a wrong one usually answers with a page. */
export async function compileWasm(url: string | URL, read = readBytes): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await read(url));
  } catch (cause) {
    const advice = "Check that the file is served there, or name its place with setWasmSources().";
    const message = `Could not load WebAssembly from ${url}: ${messageOf(cause)}. ${advice}`;
    throw new PipitError("wasm-load-failed", message, { cause });
  }
}

export async function readBytes(url: string | URL): Promise<BufferSource> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  if (response.headers.get("content-type")?.startsWith("text/html")) throw new Error("the server sent an HTML page");
  return response.arrayBuffer();
}
