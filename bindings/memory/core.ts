import { encode, unwrap } from "../boundary.js";
import { type ErrorCode, PipitError } from "../error.js";
import type { ToolDefinition } from "../model.js";
import type { Clock, valueEffects } from "../values/index.js";
import { memoryModule } from "./module.js";
import type { AddResult, RecallQuery, Recollection, StoredExample } from "./types.js";

/** An example with all that a store keeps of it. */
export interface WholeExample extends StoredExample {
  /** For a correction: the call of the seed that it overrules. */
  corrects?: Pick<StoredExample, "tool" | "args">;
}

export interface Prepared {
  /** Those that are not stored yet, checked and in their stored form. */
  examples: StoredExample[];
  known: number;
}

/** A step of finding a text's values, as src/base/machine.h gives it. */
type Step =
  | { type: keyof typeof valueEffects; input: never }
  | { type: "failed"; input: { code: ErrorCode; message: string } }
  | { type: "done" };

/** Each method's input and result. src/memory/memory.h says what they do. */
interface Methods {
  size: [null, number];
  list: [null, WholeExample[]];
  prepare: [{ examples: unknown[]; alone: boolean }, Prepared];
  prepareLines: [null, Prepared];
  prepareAction: [unknown, Prepared];
  add: [StoredExample[], AddResult];
  restore: [StoredExample[], AddResult];
  remove: [string, boolean];
  clear: [null, null];
  noteTokens: [{ text: string; spans: number[] }, null];
  noteValues: [{ text: string; clock: Clock; isDated: boolean }, Step];
  resume: [unknown, Step];
  dropNotes: [null, null];
  staleTools: [null, string[]];
  hasUnstudied: [null, boolean];
  lessons: [string, StoredExample[]];
  study: [StoredExample[], null];
  setSkill: [string, null];
  toolTexts: [readonly ToolDefinition[], string[]];
  setTools: [readonly ToolDefinition[], null];
  queryTexts: [string, string[]];
  recall: [RecallQuery, Recollection];
  unread: [null, { start: number; end: number }];
  beginReading: [null, null];
  read: [null, null];
  endReading: [null, null];
  isForeign: [null, boolean];
  setBase: [null, null];
  isOffBase: [null, boolean];
  rebase: [null, WholeExample[]];
  forget: [null, null];
  hasChanges: [null, boolean];
  beginSaving: [{ generation: number; whole: boolean }, { rewrites: boolean; start: number }];
  nextFrame: [null, null];
  header: [null, null];
}

interface MemoryCore {
  call(method: string, input: string, bytes: Uint8Array): string;
  output(): Uint8Array;
}

type Writing = "nextFrame" | "header" | "study";

/** A core on this thread or on another. */
export interface AnyCore {
  call<Name extends keyof Methods>(
    method: Name,
    input?: Methods[Name][0],
    data?: ArrayBufferView,
  ): Methods[Name][1] | Promise<Methods[Name][1]>;
  bytes<Name extends Writing>(method: Name, input?: Methods[Name][0]): Uint8Array | Promise<Uint8Array>;
}

const NO_BYTES = new Uint8Array();

/** A memory in an instance of the core of its own, which the garbage collector frees whole. */
export class Core implements AnyCore {
  readonly #core: MemoryCore;

  private constructor(core: MemoryCore) {
    this.#core = core;
  }

  static async create(embedderId: string): Promise<Core> {
    const module = await memoryModule.instantiate<{ MemoryCore: new (embedderId: string) => MemoryCore }>();
    return new Core(new module.MemoryCore(embedderId));
  }

  call<Name extends keyof Methods>(
    method: Name,
    input?: Methods[Name][0],
    data: ArrayBufferView = NO_BYTES,
  ): Methods[Name][1] {
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    try {
      return unwrap(this.#core.call(method, encode(input), bytes));
    } catch (cause) {
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      throw new PipitError("internal", `Memory crashed (${cause.message}). Open it again, and please report it.`, {
        cause,
      });
    }
  }

  bytes<Name extends Writing>(method: Name, input?: Methods[Name][0]): Uint8Array {
    this.call(method, input);
    return this.#core.output().slice();
  }
}
