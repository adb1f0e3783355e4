// The effects that reach a model, for every kind of run.
import type { Handlers } from "../effects/index.js";
import type { ModelEffects, ModelRequest, ModelSettings } from "../effects/model.js";
import { messageOf, PipitError } from "../error.js";
import type {
  Conversation,
  GenerateReply,
  GenerateRequest,
  Message,
  Model,
  ModelCallback,
  ScoreReply,
  ToolDefinition,
} from "../model.js";
import { type TracingOptions, traceModel } from "./tracing.js";

/** How a model is asked. Each can be set on an agent, and again for one run. */
export interface ModelOptions {
  model?: Model | ModelCallback;
  /** The form that calls are asked for in. The default is `PIPIT_AGENT_FORMAT`, or "auto". */
  format?: "auto" | "json" | "text" | "bracket";
  /** The chat template that a callback's prompt is wrapped in, with its markers defused. `true` is "gemma". */
  chatFormat?: "gemma" | "llama3" | "chatml" | boolean;
  /** Start the reply with the opening of a call, where the model allows it. On by default. */
  prefill?: boolean;
  /** Fix a broken reply without asking again when it has one reading. On by default. */
  repair?: boolean;
  /** All model calls for one step, the first included. The default is 3. */
  maxRetries?: number;
  /** For one reply. The default is the model's own. */
  maxTokens?: number;
  /** The default is 0 under a grammar, and otherwise the model's own. */
  temperature?: number;
  /** Tokens of context, in place of what the model states. */
  contextSize?: number;
}

const MOST_SCORES_KEPT = 512;
/** Each model's replies to the requests that many runs share. */
const constantScores = new WeakMap<Model, Map<string, ScoreReply>>();

export const noModel = (streaming: boolean): ModelSettings => ({ traits: { absent: true }, streaming });

/** `streaming` says that someone listens to events. */
export async function modelSettings(
  options: ModelOptions & { memory?: unknown },
  streaming: boolean,
  signal?: AbortSignal,
): Promise<ModelSettings> {
  if (options.model === undefined && options.memory) return noModel(streaming);
  const { chatFormat, prefill, repair, maxRetries, maxTokens, temperature, contextSize } = options;
  const model = requireModel(options.model);
  const traits =
    typeof model === "function" ? { callback: true } : await model.traits(signal ?? new AbortController().signal);
  const format = options.format ?? (globalThis.process?.env?.PIPIT_AGENT_FORMAT || undefined);
  return { traits, format, chatFormat, prefill, repair, maxRetries, maxTokens, temperature, contextSize, streaming };
}

/** `definitions` turns the tool names in a request into what a server or a chat template lists. */
export function modelEffects(
  options: ModelOptions & TracingOptions,
  definitions: (names: string[]) => ToolDefinition[],
): Handlers<ModelEffects> {
  const model = options.model as Model | ModelCallback;
  const history: Message[] = [];
  let tools: ToolDefinition[] = [];
  const complete = (sent: ModelRequest): GenerateRequest => {
    const { messages = [], keptMessages = 0, toolNames, watched: _, toFallback: __, ...rest } = sent;
    history.length = keptMessages;
    for (const message of messages) history.push(message);
    if (toolNames) tools = definitions(toolNames);
    // Copies, since a model may change what it is given.
    const request = { ...rest, messages: history.map((message) => ({ ...message })) };
    if (tools.length > 0) request.tools ??= [...tools];
    return request;
  };
  const traced = async <Reply extends GenerateReply | ScoreReply>(
    operation: string,
    request: Conversation,
    signal: AbortSignal,
    work: () => Promise<Reply>,
  ) => {
    if (!options.tracer) return work();
    const traits = typeof model === "function" ? {} : await model.traits(signal);
    return traceModel(options, operation, traits, request, work);
  };
  return {
    async generate(request, context): Promise<GenerateReply> {
      const { signal } = context;
      const onText = request.watched ? context.onText : undefined;
      try {
        if (typeof model !== "function") {
          const whole = complete(request);
          return await traced("chat", whole, signal, async () => model.generate(whole, { signal, onText }));
        }
        const { prompt = "", stop = [] } = request;
        return await traced("chat", { messages: [{ role: "user", content: prompt }] }, signal, async () => ({
          text: await textOf(model(prompt, { signal, stop }), onText),
          finish: "stop" as const,
        }));
      } catch (cause) {
        if (cause instanceof PipitError) throw cause;
        throw new PipitError("model-failed", `The model failed: ${messageOf(cause)}`, { cause });
      }
    },
    async score({ request, candidates, firstTokenOnly, constant }, { signal }): Promise<ScoreReply> {
      const local = model as Model;
      const score = local.score?.bind(local);
      if (!score) throw new PipitError("invalid-option", "A model whose traits say local must have score().");
      const whole = { ...complete(request), candidates, firstTokenOnly };
      const ask = () => traced("score", whole, signal, async () => score(whole, { signal }));
      if (!constant) return ask();
      const kept = constantScores.get(local) ?? new Map<string, ScoreReply>();
      constantScores.set(local, kept);
      const key = JSON.stringify({ ...whole, savePrompt: undefined });
      const reply = kept.get(key) ?? (await ask());
      if (kept.size >= MOST_SCORES_KEPT) kept.clear();
      kept.set(key, { logprobs: reply.logprobs });
      return reply;
    },
  };
}

export function isModel(model: unknown): model is Model | ModelCallback {
  return typeof model === "function" || typeof (model as Model | undefined)?.generate === "function";
}

function requireModel(model: unknown): Model | ModelCallback {
  if (isModel(model)) return model;
  const cause = model instanceof Promise ? "The model is a promise: await it first." : "There is no model.";
  const advice = "Pass `model` to the agent or to this run: await localModel(), a remote model, or (prompt) => text.";
  throw new PipitError("no-model", `${cause} ${advice}`);
}

async function textOf(pending: ReturnType<ModelCallback>, onText?: (text: string) => boolean): Promise<string> {
  const reply = await pending;
  if (typeof reply === "string") return reply;
  if (!reply?.[Symbol.asyncIterator]) {
    throw new Error(`its callback must give a string or an async iterable of strings, and gave ${typeof reply}.`);
  }
  let text = "";
  for await (const piece of reply) {
    text += piece;
    if (onText?.(piece) === false) break;
  }
  return text;
}
