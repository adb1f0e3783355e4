import { compileEngine } from "#engine-host";
import { wasmOverrides } from "../wasm.js";
import type { Engine } from "./instance.js";
import type { EngineName } from "./protocol.js";

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** Compiled once, so that every worker shares the machine code. */
export async function engineModule(name: EngineName): Promise<WebAssembly.Module> {
  const source = wasmOverrides[name];
  if (source instanceof WebAssembly.Module) return source;
  const key = String(source ?? name);
  const module = compiled.get(key) ?? compileEngine(name, source);
  compiled.set(key, module);
  return module.catch((error: unknown) => {
    compiled.delete(key);
    throw error;
  });
}

/** An engine on the current thread, for work that needs no worker. */
export async function loadEngine(): Promise<Engine> {
  const { instantiate } = await import("./instance.js");
  return (await instantiate({ module: await engineModule("engine"), threads: 1 })).engine;
}
