// A memory's work. src/memory/programs.h is the core's side. An instance of the core holds one memory.
import type { AddResult, Recollection, StoredExample } from "../memory/types.js";
import type { ToolDefinition } from "../model.js";
import type { Clock } from "../values/clock.js";
import type { Whole } from "./index.js";

/** An example with all that a store keeps of it. */
export interface WholeExample extends StoredExample {
  /** For a correction: the call of the seed that it overrules. */
  corrects?: Whole<Pick<StoredExample, "tool" | "args">>;
}

/** One of these is given. */
export interface AddInput {
  /** Unchecked. `alone` says that it is one example by itself. */
  examples?: unknown[];
  alone?: boolean;
  /** An action that ran. */
  action?: object;
  /** JSON Lines. */
  bytes?: Uint8Array;
}

export interface Packed {
  bytes: Uint8Array;
}

/** How many examples the store holds. The programs that use it report this. */
export interface StoreSize {
  size: number;
}

export type MemoryEvents = StoreSize;

export interface MemoryPrograms {
  /** `embedder` is an id, `place` names the store in messages, and `bytes` is a snapshot that the store lies on. */
  "memory.open"(input: { embedder: string; place: string; bytes?: Uint8Array }): void;
  "memory.add"(input: AddInput): AddResult;
  "memory.remove"(input: { prompts: string[] }): number;
  "memory.clear"(): void;
  "memory.list"(): WholeExample[];
  /** Hands over its frames, and gives the header that goes before them. */
  "memory.snapshot"(): Packed;
  /** The core asks for the tools when `toolsId` is not the last that it saw. */
  "memory.recall"(input: { prompt: string; threshold: number; read: string[]; toolsId: number }): Recollection;
  /** What one tool's examples teach. It needs no open memory, so another thread can do it. */
  "memory.skill"(input: { lessons: Whole<StoredExample[]> }): Packed;
  /** Checks JSON Lines, and needs no open memory either. */
  "memory.examples"(input: { bytes: Uint8Array }): StoredExample[];
}

/** A program's turn and its lock end with it, at the latest. */
export interface TurnEffects {
  /** Waits until no other program is using this memory. */
  "memory.take-turn"(): void;
  "memory.leave-turn"(): void;
  /** Keeps the writers of other processes and tabs waiting. */
  "memory.lock"(): void;
  "memory.unlock"(): void;
  /** Waits for a random time. */
  "memory.back-off"(input: { mostMs: number }): void;
}

export interface StoreEffects {
  /** Gives the store's header. If that is the last that it gave, it also reads this range for `memory.next-piece`. */
  "memory.read"(input: { start: number; end: number }): { bytes: Uint8Array };
  /** Empty after the last. */
  "memory.next-piece"(): { bytes: Uint8Array };
  /** Starts a list of frames, and gives a random number above zero. */
  "memory.begin-save"(): { generation: number };
  "memory.frame"(input: { bytes: Uint8Array }): void;
  /** Saves the frames and this header, unless another writer has changed the store since it was read. */
  "memory.write"(input: { start: number; rewrites: boolean; bytes: Uint8Array }): { isSaved: boolean };
}

/** Vectors stay with the host until they are needed, since all of them at once could fill the core's heap. */
export interface VectorEffects {
  /** With `lasting` they are held to the program's end, and otherwise until the next that are not. */
  "memory.embed"(input: { texts: string[]; withTokens: boolean; lasting: boolean }): void;
  /** The vectors of texts that are held, one after another. */
  "memory.vectors"(input: { texts: string[] }): { bytes: Float32Array };
  /** `TokenVectors` for a text that is held. Undefined when there are none. */
  "memory.tokens"(input: { text: string }): { spans: number[]; bytes: Float32Array } | undefined;
}

export interface StudyEffects {
  /** Fails for a time or a zone that this host cannot read. */
  "memory.clock"(input: { now?: string; timeZone?: string }): Clock;
  /** Embeds the lessons' tokens, and runs `memory.skill`, on another thread where there is one. */
  "memory.study"(input: { lessons: Whole<StoredExample[]> }): { bytes: Uint8Array };
}

export interface OfferEffects {
  "memory.tools"(): Whole<readonly ToolDefinition[]>;
}
