import { compileCore } from "#core-module";
import createCore from "../wasm/core.js";
import { messageOf, PipitError } from "./error.js";
import { wasmOverrides } from "./wasm.js";

let compiled: Promise<WebAssembly.Module> | undefined;
let shared: Promise<unknown> | undefined;

function coreModule(): Promise<WebAssembly.Module> {
  const source = wasmOverrides.core;
  if (source instanceof WebAssembly.Module) return Promise.resolve(source);
  compiled ??= compileCore(source).catch((error: unknown) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}

/** A core with a heap of its own, which the garbage collector frees whole. `Api` is the part that the caller uses. */
export async function newCore<Api>(): Promise<Api> {
  const module = await coreModule();
  // Emscripten's hook cannot reject, so a failure leaves by this promise instead.
  return new Promise<Api>((resolve, reject) => {
    const failed = (cause: unknown) => {
      const code = cause instanceof RangeError ? "out-of-memory" : "wasm-load-failed";
      reject(new PipitError(code, `Could not start Pipit's core: ${messageOf(cause)}`, { cause }));
    };
    createCore({
      locateFile: (name: string) => name,
      instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) {
        WebAssembly.instantiate(module, imports).then(done).catch(failed);
      },
    }).then((core) => resolve(core as Api), failed);
  });
}

/** Does `work` on the core that all runs share. A trap fails this work, and later work gets a new core. */
export async function withCore<Api, T>(work: (core: Api) => T | Promise<T>): Promise<T> {
  shared ??= newCore();
  const current = shared;
  const discard = () => {
    if (shared === current) shared = undefined;
  };
  const core = await current.catch((error: unknown) => {
    discard();
    throw error;
  });
  try {
    return await work(core as Api);
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    discard();
    throw new PipitError("internal", `Pipit's core crashed (${cause.message}). Please report it.`, { cause });
  }
}
