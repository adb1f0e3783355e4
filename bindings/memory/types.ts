import type { PinnedExample } from "../agent/options.js";
import type { Args, Call, Recalled } from "../agent/result.js";
import type { Embedder } from "../embedder.js";
import type { ModelProgress } from "../local/files/types.js";
import type { ToolDefinition } from "../model.js";

export interface MemoryOptions {
  /** Tells an app's stores apart. The default is "default". On Node, it is .pipit/<name>.memory in the working folder. */
  name?: string;
  /** On Node, the store's file. */
  path?: string | URL;
  /** When false, nothing is read or saved. */
  persist?: boolean;
  /** What `snapshot` gave. The memory starts from it, and saves nothing. */
  snapshot?: Uint8Array | ArrayBuffer;
  /** An embedder, or what `localEmbedder` takes, such as "multilingual". The default is all-MiniLM-L6-v2. */
  embedder?: Embedder | string;
  /** Follows the download of a local embedder. */
  onProgress?: (progress: ModelProgress) => void;
  signal?: AbortSignal;
}

/** A request and its call, given as `tool` and `args` or as bracket text in `call`. With neither, it gets no call. */
export type Example = PinnedExample;

export interface StoredExample {
  prompt: string;
  tool: string | null;
  args: Args | null;
  /** It comes from a run with `learn`. */
  learned?: true;
}

export interface AddResult {
  added: number;
  /** They took the place of an example with the same prompt. */
  replaced: number;
  /** They say what a stored example already says. */
  skipped: number;
}

export interface RecallQuery {
  prompt: string;
  tools?: readonly ToolDefinition[];
  /** The least score of a recalled example. The default is 0.5. */
  threshold?: number;
  /** The call before this request, which a follow-up such as "and the hall too" builds on. */
  previous?: Call | null;
}

/** What memory makes of a request. */
export interface Advice {
  /**
   * - "settle": the first draft is the call.
   * - "choose": one of the drafts is, and a model should say which.
   * - "fill": the tool is known, and a model should check or write its arguments.
   * - "consider": if any tool fits, it is one of these.
   * - "decline": no tool fits, or the request says not to act.
   */
  verdict: "settle" | "choose" | "fill" | "consider" | "decline";
  /** The likeliest first. */
  tools: string[];
  /** The likeliest first. Each fits its tool's schema. */
  drafts: (Call & { probability: number })[];
  /** The nearest examples of these tools, whatever their scores. */
  examples: StoredExample[];
  /** The request may give an argument that the examples have not taught how to read. */
  incomplete: boolean;
  /** For "choose": the wrong draft would do something that the user did not ask for. */
  risky: boolean;
  /** For "decline": the request says not to act. */
  forbidden: boolean;
}

export interface Recollection {
  /** The five nearest that reach the threshold, the best first. */
  examples: Recalled[];
  /** The cosine of the request with each tool's name and description. */
  fits: number[];
  /** Null when the examples say nothing about the request. */
  advice: Advice | null;
}

/** Where a store's bytes are: a header of fixed size, then frames. src/memory/store/journal.h has the format. */
export interface Storage {
  /** For messages. */
  readonly place: string;
  /**
   * The header and the bytes that `wanted` asks for, both as they were at one moment. The header is empty when there is
   * no store, and the bytes are fewer when the store is shorter.
   */
  read(
    wanted: (header: Uint8Array) => { start: number; end: number },
  ): Promise<{ header: Uint8Array; body: Uint8Array[] }>;
  /** Saves all or nothing. Returns false, having saved nothing, when the header is no longer `save.expected`. */
  write(save: Save): Promise<boolean>;
  /** Keeps other writers waiting while `work` runs. */
  lock<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T>;
}

export interface Save {
  expected: Uint8Array;
  header: Uint8Array;
  frames: Uint8Array[];
  /** Where the first frame goes. */
  start: number;
  /** The frames replace all that is stored. */
  rewrites: boolean;
}

/** What `#memory-host` exports. */
export interface MemoryHost {
  /** Undefined where nothing can be stored. */
  openStorage(options: { name: string; path?: string | URL }): Storage | undefined;
  loadEmbedder(source: string | undefined, options: MemoryOptions): Promise<Embedder & { dispose(): void }>;
}
