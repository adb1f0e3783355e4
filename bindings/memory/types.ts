import type { PinnedExample } from "../agent/options.js";
import type { Args, Recalled } from "../agent/result.js";
import type { Embedder } from "../embedder.js";
import type { ModelProgress } from "../local/files/types.js";
import type { Machine } from "../machine.js";
import type { ToolDefinition } from "../model.js";

export interface MemoryOptions {
  /** Tells an app's stores apart. The default is "default". On Node, it is .pipit/<name>.memory in the working folder. */
  name?: string;
  /** On Node, the store's file. */
  path?: string | URL;
  /** When false, nothing is read or saved. */
  persist?: boolean;
  /** What `snapshot` gave. The memory starts from it, and saves nothing unless it also has a `name` or a `path`. */
  snapshot?: Uint8Array | ArrayBuffer;
  /** An embedder, or what `localEmbedder` takes, such as "multilingual". The default is all-MiniLM-L6-v2. */
  embedder?: Embedder | string;
  /** Follows the download of a local embedder. */
  onProgress?: (progress: ModelProgress) => void;
  signal?: AbortSignal;
}

/** A request and its call, given as `tool` and `args` or as bracket text in `call`. With neither, it gets no call. */
export interface Example extends PinnedExample {
  /** When it was said. It shows which words were each date. Without an offset, it is the wall clock in `timeZone`. */
  now?: Date | string;
  /** An IANA name. The default is the host's. */
  timeZone?: string;
}

export interface StoredExample {
  prompt: string;
  tool: string | null;
  args: Args | null;
  now?: string;
  timeZone?: string;
  /** It comes from a run with `learn`. */
  learned?: true;
}

export interface AddResult {
  added: number;
  /** They took the place of an example with the same prompt. */
  replaced: number;
  /** They say what a stored example already says: the same call, for a prompt with a cosine of 0.95 or more. */
  skipped: number;
}

export interface RecallQuery {
  prompt: string;
  tools?: readonly ToolDefinition[];
  /** The least score of a recalled example. The default is 0.5. */
  threshold?: number;
  /** Tools that get a `reading` even when they are not among the best three. */
  read?: readonly string[];
}

/** What a request's words say about one tool's arguments. Numbers and dates are only located, and the caller reads them. */
export interface Reading {
  /** That the `best` values are all the right ones, scaled by cross-validation on the tool's examples. */
  probability: number;
  /** Those of the best tagging, and all others with a probability above 0.02. A list has one for each item. */
  values: {
    argument: string;
    /** In UTF-8 bytes of the prompt. Both are zero for the usual value of an enum or boolean, which no words give. */
    begin: number;
    end: number;
    probability: number;
    best: boolean;
    /** Copied text, in the examples' style, or the option of an enum or boolean that these words mean. */
    value?: string | number | boolean;
  }[];
  /** What the examples show about each argument that they give. */
  arguments: Record<
    string,
    {
      /** The shares of all the tool's examples that give it, and that give it in words which were found. */
      given: number;
      copied: number;
      /** The examples' value over the number said, when that is constant and not 1. */
      scale?: number;
      /** The unit that the examples convert it to, such as "minute" when "an hour" is 60. */
      unit?: string;
      /** The share of its dates that lay before their example's `now`. */
      past?: number;
    }
  >;
  /** For each enum and boolean, its values above 0.02, the likeliest first. Null stands for leaving it out. */
  choices: Record<string, { value: string | number | boolean | null; probability: number }[]>;
}

/** How like some examples a request is. */
export interface Likeness {
  /** Their vote in ridge regression: near 1 for a request like them, and near 0 for one unlike them. */
  score: number;
  /** The cosine of the nearest, from 0 at the embedder's baseline to 1. */
  nearest: number;
  /** One has this very prompt, apart from case and punctuation. At most one tool, or `none`, repeats. */
  repeats: boolean;
}

export interface Proposal extends Likeness {
  tool: string;
  /** How many the tool has. */
  examples: number;
  /**
   * The arguments and prompt of the example that repeats, or else of the nearest whose cosine is 0.9 or more. It is
   * never a learned one, and dates that its prompt does not spell are left out.
   */
  args?: Args;
  example?: string;
  /** The share of the request's words that the tool's examples have. With a `reading`, values do not count, and it is 0 when free text takes them all. */
  known: number;
  /** For the best three and the tools named in `read`, when they have examples. */
  reading?: Reading;
}

export interface Recollection {
  /** The five nearest taught examples that reach the threshold, the best first. */
  examples: (Recalled & Pick<StoredExample, "now" | "timeZone">)[];
  /** The cosine of the request with each tool's name and description. */
  fits: number[];
  /** One for each offered tool that has examples, or whose description is among the twelve that fit best. The best first. */
  proposals: Proposal[];
  /** For the examples that have no call. */
  none: Likeness;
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

/** A core on another thread, for learning. */
export interface Learner {
  /** It runs one program at a time. */
  newMachine(): Machine;
  close(): void;
}

/** What `#memory-host` exports. */
export interface MemoryHost {
  /** Undefined where nothing can be stored. */
  openStorage(options: { name: string; path?: string | URL }): Storage | undefined;
  loadEmbedder(source: string | undefined, options: MemoryOptions): Promise<Embedder & { dispose(): void }>;
  /** Only a page has one. */
  startLearner?(): Promise<Learner | undefined>;
}
