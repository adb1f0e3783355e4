import { compileWasmFile } from "./wasm.js";

export function compileCore(url: string | URL = new URL("../wasm/core.wasm", import.meta.url)) {
  return compileWasmFile(url);
}
