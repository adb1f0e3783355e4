// Workers cannot compile bytes, so the platform compiles the module when it loads the script.
import core from "../wasm/core.wasm";

export async function compileCore(): Promise<WebAssembly.Module> {
  return core;
}
