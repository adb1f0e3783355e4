import { compileWasm } from "#compile-wasm";
import { messageOf, PipitError } from "./error.js";
import { Once } from "./once.js";
import { wasmOverrides } from "./wasm.js";

interface Files {
  /** The file's name without `.wasm`. */
  name: string;
  /** Emscripten's glue. */
  create(options: object): Promise<unknown>;
  /** Written out with `new URL(..., import.meta.url)`, so that bundlers find the file. */
  url(): URL;
  imported: WebAssembly.Module | undefined;
}

/** One of the core's WebAssembly modules. `Api` is the part of its bindings that a caller uses. */
export class CoreModule {
  readonly #files: Files;
  readonly #compiled = new Once<WebAssembly.Module>();
  #shared: Promise<unknown> | undefined;

  constructor(files: Files) {
    this.#files = files;
  }

  /** An instance with a heap of its own, which the garbage collector frees whole. */
  async instantiate<Api>(): Promise<Api> {
    const module = await this.compile();
    // Emscripten's hook cannot reject, so a failure leaves by this promise instead.
    return new Promise<Api>((resolve, reject) => {
      const failed = (cause: unknown) => {
        const code = cause instanceof RangeError ? "out-of-memory" : "wasm-load-failed";
        reject(new PipitError(code, `Could not start ${this.#files.name}.wasm: ${messageOf(cause)}`, { cause }));
      };
      const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => {
        WebAssembly.instantiate(module, imports).then(done).catch(failed);
      };
      this.#files
        .create({ locateFile: (name: string) => name, instantiateWasm })
        .then((api) => resolve(api as Api), failed);
    });
  }

  /** Does `work` on the instance that all runs share. A trap fails this work, and later work gets a new instance. */
  async use<Api, T>(work: (api: Api) => T | Promise<T>): Promise<T> {
    this.#shared ??= this.instantiate();
    const current = this.#shared;
    const discard = () => {
      if (this.#shared === current) this.#shared = undefined;
    };
    const api = await current.catch((error: unknown) => {
      discard();
      throw error;
    });
    try {
      return await work(api as Api);
    } catch (cause) {
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      discard();
      throw new PipitError("internal", `Pipit's core crashed (${cause.message}). Please report it.`, { cause });
    }
  }

  async compile(): Promise<WebAssembly.Module> {
    const source = wasmOverrides[this.#files.name] ?? this.#files.imported ?? this.#files.url();
    if (source instanceof WebAssembly.Module) return source;
    return this.#compiled.get(undefined, () => compileWasm(source));
  }
}
