import { readFile } from "node:fs/promises";
import { compileWasm as compileFrom, readBytes as fetchBytes } from "../bindings/wasm.js";

/** Reads a path, a file URL or a web address. */
export function readBytes(source: string | URL): Promise<BufferSource> {
  const text = String(source);
  return /^https?:/.test(text) ? fetchBytes(source) : readFile(text.startsWith("file:") ? new URL(text) : text);
}

export const compileWasm = (source: string | URL) => compileFrom(source, readBytes);
