import type { Embedder } from "../embedder.js";
import { checkOptions, type OptionNames } from "../known-options.js";
import type {
  Conversation,
  GenerateOptions,
  GenerateRequest,
  Model,
  ModelTraits,
  ScoreReply,
  ScoreRequest,
} from "../model.js";
import { companionFor } from "./companion.js";
import { Connection } from "./connection.js";
import type { ModelSource } from "./files/types.js";
import { LazyModel } from "./lazy.js";
import { checkNumber, checkSource, checkText, checkTexts, ENGINE_OPTIONS, type EngineOptions } from "./options.js";
import type { LocalReply, LocalRequest, Notice } from "./protocol.js";

export type { LocalReply };

export interface LocalModelOptions extends EngineOptions {
  /** Tokens for a prompt and its reply together. By default 4,096, or the model's own if that is less. */
  contextSize?: number;
  /** A Jinja template to use in place of the model's own. */
  chatTemplate?: string;
  /**
   * Keeps computed system prompts in `cacheDir`, so that the first request after a reload is quick. By default a page
   * keeps only those that `agent.warm()` computed, and other runtimes keep none.
   */
  savePrompts?: boolean;
  /**
   * An agent reads requests with it. True loads the default embedder when it is first needed. That is the
   * default for a model from the Hub; any other model uses it only if it is in the cache already.
   */
  embedder?: Embedder | boolean | "multilingual";
  /** The model is good enough to have the last word on each call, as a remote one has. */
  strong?: boolean;
  /** Gives a `LazyModel` at once, which an agent downloads and loads only when it is unsure without it. */
  lazy?: boolean;
}

const OPTIONS: OptionNames<LocalModelOptions> = {
  ...ENGINE_OPTIONS,
  ...{ contextSize: true, chatTemplate: true, savePrompts: true, embedder: true, strong: true, lazy: true },
};

export interface LocalGenerateRequest extends GenerateRequest {
  /** False empties the cache first, so that the whole prompt is read. */
  cache?: boolean;
  /** False turns off the guessing of copied text. The reply is slower, and the same but for rounding. */
  drafting?: boolean;
}

export interface CompleteOptions
  extends Omit<LocalGenerateRequest, keyof Conversation | "schema">,
    Partial<GenerateOptions> {}

export interface LocalModel extends Model {
  /** The threads that it runs on. */
  readonly threads: number;
  traits(): ModelTraits;
  generate(request: LocalGenerateRequest, options?: Partial<GenerateOptions>): Promise<LocalReply>;
  score(request: ScoreRequest, options?: { signal?: AbortSignal }): Promise<ScoreReply>;
  /** The cosine of a text's embedding with each of the others', or nothing when there is no embedder. */
  compare(text: string, others: string[], options?: { signal?: AbortSignal }): Promise<number[] | undefined>;
  /** Continues a text, with no chat template. */
  complete(text: string, options?: CompleteOptions): Promise<LocalReply>;
  /** The tokens of ordinary text. */
  tokenize(text: string): Promise<number[]>;
  /** The size of the engine's heap, which is the most that it has needed. */
  memoryBytes(): Promise<number>;
  /** Ends the worker now. The garbage collector otherwise does so once the model is unreachable. */
  dispose(): void;
}

const ANY = Number.POSITIVE_INFINITY;
const MOST_CONTEXT = 2 ** 20;
const MOST_SAMPLES = 16;
const MOST_SEED = 2 ** 32 - 2;

/** Loads a chat model into a worker: the default one, a Hub name, or a GGUF path, URL or Blob. */
export function localModel(
  source: ModelSource | undefined,
  options: LocalModelOptions & { lazy: true },
): Promise<LazyModel>;
export function localModel(source?: ModelSource, options?: LocalModelOptions & { lazy?: false }): Promise<LocalModel>;
export function localModel(source?: ModelSource, options?: LocalModelOptions): Promise<LocalModel | LazyModel>;
export async function localModel(source?: ModelSource, options: LocalModelOptions = {}) {
  checkModelOptions(options);
  checkSource("chat", source);
  return options.lazy ? new LazyModel(source, options, openModel) : openModel(source, options);
}

export function checkModelOptions(options: LocalModelOptions): void {
  checkOptions("localModel", options, OPTIONS);
  checkNumber("contextSize", options.contextSize, 16, MOST_CONTEXT);
  checkText("chatTemplate", options.chatTemplate ?? "");
}

export async function openModel(source: ModelSource | undefined, options: LocalModelOptions): Promise<LocalModel> {
  const { contextSize, chatTemplate } = options;
  // A run's own instructions may hold a user's data, and each shortlist of tools would be another large file.
  const savePrompts = options.savePrompts ?? ("document" in globalThis && "asked");
  const connection = await Connection.open("chat", source, options, { contextSize, chatTemplate, savePrompts });
  const { embedder, compare, dispose } = companionFor(source, options);
  return {
    get threads() {
      return connection.threads;
    },
    traits() {
      const { name, contextSize, chatTemplate, templateSample } = connection.facts;
      const abilities = { local: true, strong: options.strong, grammar: true, prefill: true, samples: true };
      return { name, contextSize, chatTemplate, templateSample, ...abilities };
    },
    async generate(request, options) {
      checkConversation(request);
      return write(connection, request, options);
    },
    async complete(text, { signal, onText, ...request } = {}) {
      checkText("The text to complete", text);
      return write(connection, { ...request, text }, { signal, onText });
    },
    async score(request, { signal } = {}) {
      checkConversation(request);
      checkTexts("candidates", request.candidates);
      checkTexts("drafts", request.drafts ?? []);
      return connection.request("score", request, { signal });
    },
    async tokenize(text) {
      checkText("The text to tokenize", text);
      return connection.request("tokenize", text);
    },
    embedder,
    compare,
    memoryBytes: () => connection.request("memory", undefined),
    dispose() {
      connection.dispose();
      dispose();
    },
  };
}

function checkConversation({ messages, prefill = "" }: Conversation): void {
  checkTexts("The content of messages", Array.isArray(messages) && messages.map((message) => message?.content));
  checkText("prefill", prefill);
}

async function write(connection: Connection, request: LocalRequest, options: Partial<GenerateOptions> = {}) {
  checkNumber("maxTokens", request.maxTokens, 0, ANY);
  checkNumber("temperature", request.temperature, 0, 100, false);
  checkNumber("seed", request.seed, 0, MOST_SEED);
  checkNumber("samples", request.samples, 1, MOST_SAMPLES);
  checkText("grammar", request.grammar ?? "");
  checkTexts("stop", request.stop ?? []);
  checkTexts("drafts", request.drafts ?? []);
  checkTexts("outline", request.outline ?? []);
  const seed = request.seed ?? Math.floor(Math.random() * MOST_SEED);
  const maxTokens = request.maxTokens && Math.min(request.maxTokens, MOST_CONTEXT);

  // The worker may write on before it hears of a stop, so the reply is the text that the caller was given.
  let text = "";
  const onNotice = (notice: Notice) => {
    if (!("text" in notice)) return true;
    text += notice.text;
    return options.onText?.(notice.text);
  };
  const reply = await connection.request("generate", { ...request, seed, maxTokens }, { ...options, onNotice });
  if (text === reply.text) return reply;
  const cut = { text, finish: "stop" as const };
  return { ...reply, ...cut, ...(reply.samples && { samples: [cut] }) };
}
