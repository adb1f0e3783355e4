import type { Embedder } from "../embedder.js";
import type { ToolDefinition } from "../model.js";
import type { ModelOptions } from "./model-effects.js";
import type { Args, Call, Recalled } from "./result.js";
import type { ToolSet } from "./tool.js";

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

/** What can be set on an agent, and again for one run. */
export interface SharedOptions extends ModelOptions, ExampleOptions {
  instructions?: string;
  /** Left out, each request in the message gets its call. 1 allows one call. Above 1, results go back to the model. */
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
  /** Decides whether a tool with `needsApproval` may run. Without it, none may. */
  approve?: (call: Call, context: { signal: AbortSignal; data: unknown }) => boolean | Promise<boolean>;
}

export interface AgentOptions extends SharedOptions {
  tools?: ToolSet;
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

export interface ContextExample extends Recalled {
  source: "pinned" | "memory" | "session";
}

/** `base`, with every option that `overrides` sets. An undefined one is not set. */
export function withOverrides<Options extends object>(base: Options, overrides: Options): Options {
  return { ...base, ...Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined)) };
}
