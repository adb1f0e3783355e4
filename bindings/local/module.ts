import { compileWasm } from "#compile-wasm";
import { wasmOverrides } from "../wasm.js";
import type { Engine } from "./instance.js";

/** Written out, so that bundlers find the files. A relaxed build shares the glue of its plain one. */
const FILES = {
  engine: () => new URL("../../wasm/engine.wasm", import.meta.url),
  "engine-relaxed": () => new URL("../../wasm/engine-relaxed.wasm", import.meta.url),
  "engine-threads": () => new URL("../../wasm/engine-threads.wasm", import.meta.url),
  "engine-threads-relaxed": () => new URL("../../wasm/engine-threads-relaxed.wasm", import.meta.url),
};

/** A module whose one function holds `unreachable`, `i32x4.relaxed_dot_i8x16_i7x16_add_s` and `drop`. */
const RELAXED_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 9, 1, 7, 0, 0, 253, 147, 2, 26, 11,
];

function moduleName(threads: number): keyof typeof FILES {
  const plain = threads > 1 ? "engine-threads" : "engine";
  const relaxed = `${plain}-relaxed` as const;
  // An app that has moved the plain file may not serve the other.
  const isServed = wasmOverrides[relaxed] !== undefined || wasmOverrides[plain] === undefined;
  return isServed && WebAssembly.validate(new Uint8Array(RELAXED_PROBE)) ? relaxed : plain;
}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** The fastest build that this runtime takes. It is compiled once, so that every worker shares the machine code. */
export async function engineModule(threads: number): Promise<WebAssembly.Module> {
  const name = moduleName(threads);
  const source = wasmOverrides[name] ?? FILES[name]();
  if (source instanceof WebAssembly.Module) return source;
  const key = String(source);
  const module = compiled.get(key) ?? compileWasm(source);
  compiled.set(key, module);
  return module.catch((error: unknown) => {
    compiled.delete(key);
    throw error;
  });
}

/** An engine on the current thread, for work that needs no worker. */
export async function loadEngine(): Promise<Engine> {
  const { instantiate } = await import("./instance.js");
  return (await instantiate({ module: await engineModule(1), threads: 1 })).engine;
}
