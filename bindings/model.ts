import type { Embedder } from "./embedder.js";
import type { ModelProgress, ModelStatus } from "./local/files/types.js";

export interface Message {
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  /** On an assistant's message. Only a model with `nativeTools` or a `templateSample` is sent these, or the role "tool". */
  toolCalls?: NativeCall[];
  /** On a tool's message: the call that it answers. */
  toolCallId?: string;
  toolName?: string;
  /** On an assistant's message: the `opaque` of the reply that it was. In a session, another model may have written it. */
  opaque?: string;
}

/** A call that travels apart from the text. `arguments` is JSON text, as the model wrote it. */
export interface NativeCall {
  id: string;
  name: string;
  arguments: string;
}

export interface ToolDefinition {
  name: string;
  description?: string;
  /** A JSON Schema for the arguments. */
  parameters?: object;
}

/** A sample conversation's parts, and three prompts that a chat template made of them. One that it refused is absent. */
export interface TemplateSample {
  request: string;
  answer: string;
  result: string;
  tool: string;
  args: object;
  /** The request alone. */
  asked: string;
  /** Then the answer, and a user who says the result's text. */
  answered?: string;
  /** Or the call, and its result. */
  called?: string;
}

/** What a model can do. The core reads this to choose how to ask it. */
export interface ModelTraits {
  /** It runs on Pipit's engine, and so has `score`. */
  local?: boolean;
  /** Though local, it has the last word on each call. */
  strong?: boolean;
  /** It takes a GBNF `grammar`. */
  grammar?: boolean;
  /** It takes a JSON `schema` for the reply. */
  schema?: boolean;
  /** It takes `tools`, and replies with `toolCalls`. */
  nativeTools?: boolean;
  /** It may continue a reply from `prefill`. */
  prefill?: boolean;
  /** It takes `samples`, and writes them together. */
  samples?: boolean;
  /** Tokens for the prompt and the reply together, when known. */
  contextSize?: number;
  /** Its Jinja chat template. */
  chatTemplate?: string;
  /** For a local model, what shows the form of call that it was trained on. */
  templateSample?: TemplateSample;
  name?: string;
}

export interface Conversation {
  messages: Message[];
  /** For a model with `nativeTools`, or a local one whose chat template lists tools itself. */
  tools?: ToolDefinition[];
  /** The start of the reply. A `grammar` applies to what follows it. */
  prefill?: string;
}

export interface GenerateRequest extends Conversation {
  /** GBNF, with a rule `root`. */
  grammar?: string;
  schema?: object;
  /** Texts that end the reply, and are left out of it. */
  stop?: string[];
  /** Left out, the model's own limit applies. That is 1,024 for a local one, where 0 only reads the prompt. */
  maxTokens?: number;
  /** Above 0, a local model draws from the 40 likeliest tokens, less those under a twentieth as likely as the best. */
  temperature?: number;
  seed?: number;
  /** Texts that the reply is likely to copy. A local model drafts from them, as it does from the prompt. */
  drafts?: string[];
  /** Texts that the reply is likely to hold in this order, with other text between them. A local model drafts them. */
  outline?: string[];
  /** For a model with the trait: how many replies to write, up to 16. Their seeds count up from `seed`. */
  samples?: number;
  /** A local model may choose among only the common tokens and those that spell the prompt, which is faster. */
  likelyTokensOnly?: boolean;
}

export interface Sample {
  text: string;
  finish: "stop" | "length";
}

export interface Usage {
  /** The whole prompt, cached tokens included. */
  promptTokens: number;
  cachedTokens: number;
  newTokens: number;
  prefillMs: number;
  decodeMs: number;
}

export interface GenerateReply {
  /** As the model gave it. The core works out whether it continues, repeats or ignores the prefill. */
  text: string;
  finish: "stop" | "length";
  /** When the request had `samples`. The first is the reply itself, and only it is streamed. */
  samples?: Sample[];
  toolCalls?: NativeCall[];
  reasoning?: string;
  /** What the provider wants back with this reply, such as signed reasoning. It is kept, and never read or shown. */
  opaque?: string;
  /** What was asked for and given up, in sentences for the app's developer. */
  warnings?: string[];
  usage?: Partial<Usage>;
}

export interface GenerateOptions {
  signal: AbortSignal;
  /** Is given each piece of text. When it returns false, the model stops and resolves with the text so far. */
  onText?: (text: string) => boolean;
}

export interface ScoreRequest extends Conversation {
  /** Texts that might follow the prefill. */
  candidates: string[];
  /** Score only the first token of each, which takes no further pass of the model. */
  firstTokenOnly?: boolean;
  /** Texts that the next request will score after this prompt. A local model reads them in the same pass. */
  drafts?: string[];
  /** A local model may share probability among only the common tokens and those that spell the prompt or a candidate. */
  likelyTokensOnly?: boolean;
  /** The app sends these system messages and tools on every visit, so a local model in a page saves what it computes. */
  savePrompt?: boolean;
}

export interface ScoreReply {
  /** For each candidate, the natural log of the probability of each of its tokens. */
  logprobs: number[][];
  usage?: Partial<Usage>;
}

/**
 * A chat model. It fails with a `PipitError`. The core recovers from the codes "schema-rejected",
 * "tools-rejected", "prefill-rejected" and "context-overflow" by asking another way, and takes "reply-rejected" for
 * a broken reply.
 */
export interface Model {
  traits(signal: AbortSignal): ModelTraits | Promise<ModelTraits>;
  generate(request: GenerateRequest, options: GenerateOptions): Promise<GenerateReply>;
  score?(request: ScoreRequest, options: { signal: AbortSignal }): Promise<ScoreReply>;
  /** The embedder that an agent without a memory reads requests with. `lang` is the run's option. */
  embedder?(signal?: AbortSignal, lang?: string): Promise<Embedder | undefined>;
}

export interface LoadOptions {
  signal?: AbortSignal;
  onProgress?: (progress: ModelProgress) => void;
}

/** What an agent uses of a lazy model. */
export interface LoadableModel extends Model {
  readonly isLoaded: boolean;
  isCached(): Promise<boolean>;
  status(options?: { signal?: AbortSignal }): Promise<ModelStatus>;
  load(options?: LoadOptions): Promise<unknown>;
}

/** The simplest model: from the prompt's text to the reply's, whole or in pieces. */
export type ModelCallback = (
  prompt: string,
  options: { signal: AbortSignal; stop: string[] },
) => string | Promise<string> | AsyncIterable<string>;
