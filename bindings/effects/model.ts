// Asking a model, in any kind of run. src/agent/model.h is the core's side.
import type { Args, Question, RunEvent, RunResult, StepOf } from "../agent/result.js";
import type { GenerateReply, GenerateRequest, Message, ModelTraits, ScoreReply, ToolDefinition } from "../model.js";
import type { Unchecked, Whole } from "./index.js";

export interface KnownTraits extends ModelTraits {
  /** There is no model, and a memory decides alone. */
  absent?: boolean;
  /** It is a function from text to text. */
  callback?: boolean;
}

/** A model's traits, and the options in `ModelOptions`. */
export interface ModelSettings {
  traits: KnownTraits;
  format?: Unchecked<string>;
  chatFormat?: string | boolean;
  prefill?: boolean;
  repair?: boolean;
  maxRetries?: Unchecked<number>;
  maxTokens?: Unchecked<number>;
  temperature?: Unchecked<number>;
  contextSize?: Unchecked<number>;
  /** Someone listens to events. */
  streaming: boolean;
  isFallback?: boolean;
  /** It counts as absent until it is loaded. */
  lazy?: boolean;
}

/** What every program on the loop takes. */
export interface LoopInput {
  model: ModelSettings;
  maxSteps?: Unchecked<number>;
}

/** What every program on the loop gives. The host adds the rest of a `RunResult`, mostly from events. */
export interface LoopResult
  extends Pick<RunResult, "ok" | "stop" | "text" | "cutOff" | "skipped" | "attempts" | "usage"> {
  question?: Whole<Question>;
}

/** The host adds the start and the finish, and gives a step what its tool really returned. */
export type LoopEvents =
  | Exclude<RunEvent, { type: "start" | "finish" | "finish-step" }>
  | { type: "finish-step"; toolCallId: string; step: StepOf<string, Args, string> };

export interface ModelRequest extends Omit<GenerateRequest, "messages" | "tools"> {
  /** For a callback, in place of messages. */
  prompt?: string;
  /** They follow the first `keptMessages` of the last request. */
  messages?: Message[];
  keptMessages?: number;
  /** Left out, the tools are those of the last request. */
  toolNames?: string[];
  /** Definitions to list in their place. */
  tools?: Whole<ToolDefinition[]>;
  /** The core wants the text as it comes. */
  watched?: boolean;
  /** It is for the fallback, and not for the run's own model. */
  toFallback?: boolean;
}

export interface ModelEffects {
  generate(request: ModelRequest): GenerateReply;
  /** With `constant`, many runs ask just this, so the reply may be kept. */
  score(input: { request: ModelRequest; candidates: string[]; firstTokenOnly: boolean; constant: boolean }): ScoreReply;
}

export interface FallbackEffects {
  /** Hands the request over. Until then the fallback hears of nothing, not even a probe. */
  fallback(input: { streaming: boolean }): ModelSettings;
}

export interface LazyEffects {
  /** Without a `model`, the run goes on as it would with none. */
  "load-model"(input: { mayDownload: boolean }): { model?: ModelSettings; warning?: string };
}
