import { readFile } from "node:fs/promises";
import { compileWasm as compileFrom } from "../bindings/wasm.js";

/** Compiles a module from a path, a file URL or a web address. */
export function compileWasm(source: string | URL): Promise<WebAssembly.Module> {
  const text = String(source);
  if (/^https?:/.test(text)) return compileFrom(source);
  return compileFrom(source, () => readFile(text.startsWith("file:") ? new URL(text) : text));
}
