import createEngine from "../../wasm/engine.js";
import { messageOf, PipitError } from "../error.js";
import { memoryLimit } from "./files/gguf.js";
import type { EngineSetup } from "./protocol.js";

// bindings/embind/engine/models.cpp defines these. Each string is JSON, and each result is for `unwrap`.

export interface EngineFile {
  name: string;
  size: number;
  read(target: Uint8Array, position: number): number;
}

export interface ChatBinding {
  load(file: EngineFile, options: string, render: (source: string, variables: string) => string): string;
  tokenize(text: string): string;
  startGenerating(request: string): string;
  startScoring(request: string): string;
  missingFront(request: string): string;
  exportFront(write: (state: Uint8Array) => void): string;
  importFront(size: number, fill: (state: Uint8Array) => boolean): string;
  step(): string;
}

export interface EmbedderBinding {
  load(file: EngineFile, options: string): string;
  tokenize(text: string): string;
  start(request: string): string;
  step(receive: (vector: Float32Array, spans: Uint32Array, vectors: Float32Array) => void): string;
  computesProbe(probe: string, direction: string): string;
  loadReader(file: EngineFile, name: string): string;
  startReading(request: string): string;
  stepReading(): string;
}

export interface Engine {
  ChatModel: new () => ChatBinding;
  Embedder: new () => EmbedderBinding;
}

const PAGE_BYTES = 2 ** 16;
/** As cmake/engine.cmake links the modules. */
const INITIAL_PAGES = 256;
/** 256 MB. A heap that may not grow even to this holds no model worth its threads. */
const LEAST_USEFUL_PAGES = 2 ** 12;

/** A heap that notes when it cannot grow, because ggml answers that by aborting. */
export class Heap extends WebAssembly.Memory {
  readonly limit: number;
  exhausted = false;

  /** iOS reserves a shared memory's maximum at once, and refuses a large one. So smaller ones are tried. */
  static largest({ maxMemory, threads }: EngineSetup): Heap {
    const wanted = Math.max(INITIAL_PAGES, Math.floor(memoryLimit(maxMemory) / PAGE_BYTES));
    for (let pages = wanted; ; pages = Math.floor(pages * 0.75)) {
      try {
        return new Heap(pages, threads > 1, pages < wanted);
      } catch (error) {
        if (!(error instanceof RangeError) || pages <= LEAST_USEFUL_PAGES) throw error;
      }
    }
  }

  /** `isCramped` says that the device gave less than was asked for. */
  private constructor(
    maximum: number,
    shared: boolean,
    readonly isCramped: boolean,
  ) {
    super({ initial: INITIAL_PAGES, maximum, shared });
    this.limit = maximum * PAGE_BYTES;
  }

  override grow(pages: number): number {
    this.exhausted = true;
    const before = super.grow(pages);
    this.exhausted = false;
    return before;
  }
}

export interface Instance {
  engine: Engine;
  heap: Heap;
  /** The first line printed since this was emptied, which is where llama.cpp explains an abort or a bad grammar. */
  printed: string;
}

export async function instantiate(setup: EngineSetup): Promise<Instance> {
  try {
    const create = setup.threads > 1 ? (await import("../../wasm/engine-threads.js")).default : createEngine;
    const instance = { heap: Heap.largest(setup), printed: "" };
    const note = (line: string) => {
      instance.printed ||= line.slice(0, 300);
    };
    // Emscripten's hook cannot reject, so a failure leaves by this promise instead.
    const engine = await new Promise((resolve, reject) => {
      create({
        wasmMemory: instance.heap,
        helperThreads: setup.threads - 1,
        print: note,
        printErr: note,
        locateFile: (name: string) => name,
        instantiateWasm(imports: WebAssembly.Imports, done: (...loaded: unknown[]) => void) {
          WebAssembly.instantiate(setup.module, imports)
            .then((loaded) => done(loaded, setup.module))
            .catch(reject);
        },
      }).then(resolve, reject);
    });
    return Object.assign(instance, { engine: engine as Engine });
  } catch (cause) {
    const code = cause instanceof RangeError ? "out-of-memory" : "wasm-load-failed";
    throw new PipitError(code, `Could not start Pipit's engine: ${messageOf(cause)}`, { cause });
  }
}
