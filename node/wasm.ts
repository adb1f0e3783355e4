import { readFile } from "node:fs/promises";
import { compileWasm } from "../bindings/wasm.js";

/** Compiles a module from a path, a file URL or a web address. */
export function compileWasmFile(source: string | URL): Promise<WebAssembly.Module> {
  const text = String(source);
  if (/^https?:/.test(text)) return compileWasm(source);
  return compileWasm(source, () => readFile(text.startsWith("file:") ? new URL(text) : text));
}
