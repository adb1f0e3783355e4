import type { Embedder } from "../embedder.js";
import type { OptionNames } from "../known-options.js";
import type { LoadOptions, Model, ModelCallback, ToolDefinition } from "../model.js";
import type { ModelOptions } from "./model-effects.js";
import type { Args, Call, LateResult, Recalled } from "./result.js";
import type { ToolSet } from "./tool.js";
import type { TracingOptions } from "./tracing.js";

/** A request and its call, given as `tool` and `args` or as bracket text in `call`. With neither, it gets no call. */
export interface PinnedExample {
  prompt: string;
  tool?: string | null;
  args?: Args | null;
  call?: string;
}

/** The part of a `Memory` that an agent uses. */
export interface AgentMemory {
  readonly embedder?: Embedder;
  recall(
    query: { prompt: string; tools: ToolDefinition[]; threshold?: number; read?: string[] },
    options: { signal: AbortSignal },
  ): Promise<{ examples: Recalled[] }>;
  learn(example: Call & { prompt: string }, options: { signal: AbortSignal }): Promise<unknown>;
}

export interface ExampleOptions {
  /** The least similarity at which an example is recalled. The default is 0.5. */
  threshold?: number;
  /** How many times an exact match is repeated in the prompt. The default is 3. */
  maxCopies?: number;
  /** How many of a session's latest turns go into the prompt. The default is 3. */
  sampleN?: number;
}

/** For each language tag, such as "es" or "en-GB", texts by name. */
export type Texts = Record<string, Record<string, string>>;

/** What can be set on an agent, and again for one run. */
export interface SharedOptions extends ModelOptions, ExampleOptions, TracingOptions {
  instructions?: string;
  /** Takes the requests that a local model or a memory is unsure of, with their conversation. */
  fallback?: Model | ModelCallback;
  /** The language of replies, as a tag such as "es" or "en-GB". Left out, it is told from the user's messages. */
  lang?: string;
  /** What the user calls your tools, parameters, enum members and result fields. */
  labels?: Texts;
  /** Your own wording of the runtime's phrases. docs/replying.md lists them. */
  phrases?: Texts;
  /**
   * Left out, each request in the message gets its call. 1 allows one call. Above 1, results go back to the model.
   * 0 means the cap of 200.
   */
  maxSteps?: number;
  /** The least confidence at which a tool that changes things runs without a question. The default is 0.8. */
  minConfidence?: number;
  /** The user's IANA time zone. The default is the host's. */
  timeZone?: string;
  /** Makes `stream` yield all that was weighed, as `evidence` events. They are what training/ fits the weights to. */
  evidence?: boolean;
  /** Offer only these tools. */
  activeTools?: string[];
  /** Turn a single action's result into a short answer, with one more model call. */
  summarize?: boolean;
  memory?: AgentMemory;
  /** Store each action that ran without error in `memory`. */
  learn?: boolean;
  /** Decides whether a tool with `needsApproval` may run. Without it, none may. "later" ends the run as pending. */
  approve?: (
    call: Call,
    context: { signal: AbortSignal; data: unknown; description: string },
  ) => boolean | "later" | Promise<boolean | "later">;
  /** Decides whether a lazy model may be downloaded now. Without it, one may. `bytes` is undefined when nothing says. */
  approveDownload?: (
    download: { name: string; bytes: number | undefined },
    context: { signal: AbortSignal },
  ) => boolean | Promise<boolean>;
  /** Follows that download. */
  onProgress?: LoadOptions["onProgress"];
  /** Is told how a tool ended that went on after its run was aborted. */
  onLateResult?: (late: LateResult) => void;
  /** Stands in for every tool's `execute` and `reply`. What it gives is the tool's output. */
  dryRun?: (call: Call) => unknown;
}

export interface AgentOptions<Tools extends ToolSet = ToolSet> extends SharedOptions {
  tools?: Tools;
  /** Examples that are in every prompt. */
  examples?: PinnedExample[];
}

export interface RunOptions extends SharedOptions {
  /** When the request was made. A text without an offset is the wall clock in `timeZone`. The default is the host's. */
  now?: Date | string;
  /** Facts for this run, such as what is on the screen. */
  context?: string;
  /** For the tools and `approve`, such as the user whose request this is. No model sees it. */
  data?: unknown;
  signal?: AbortSignal;
}

export const RUN_OPTIONS: OptionNames<RunOptions> = {
  ...{ model: true, format: true, chatFormat: true, prefill: true, repair: true, maxRetries: true },
  ...{ maxTokens: true, temperature: true, contextSize: true, fallback: true },
  ...{ memory: true, learn: true, threshold: true, maxCopies: true, sampleN: true },
  ...{ instructions: true, context: true, now: true, timeZone: true, data: true, signal: true },
  ...{ maxSteps: true, minConfidence: true, activeTools: true, approve: true, dryRun: true },
  ...{ lang: true, labels: true, phrases: true, summarize: true, onLateResult: true },
  ...{ evidence: true, tracer: true, traceContent: true, approveDownload: true, onProgress: true },
};

export const AGENT_OPTIONS: OptionNames<AgentOptions> = { ...RUN_OPTIONS, tools: true, examples: true };

export interface ContextExample extends Recalled {
  source: "pinned" | "memory" | "session";
}

/** `base`, with every option that `overrides` sets. An undefined one is not set. */
export function withOverrides<Options extends object>(base: Options, overrides: Options): Options {
  return { ...base, ...Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined)) };
}
