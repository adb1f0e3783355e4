// Our model as the AI SDK's. The SDK runs the loop and the tools; each step is asked, constrained and healed as ours.
import { settingEffects, settingInput } from "../agent/action.js";
import { modelEffects, modelSettings } from "../agent/model-effects.js";
import type { AgentOptions } from "../agent/options.js";
import type { RunEvent } from "../agent/result.js";
import { Toolbox } from "../agent/tool.js";
import { drive } from "../drive.js";
import type { StepInput, StepResult } from "../effects/actions.js";
import { PipitError } from "../error.js";
import type { Model } from "../model.js";
import { conversationOf } from "./ai-sdk-prompt.js";
import type { CallOptions, Content, FinishReason, SdkUsage, StreamPart, Warning } from "./ai-sdk-types.js";

export type LanguageModelOptions = Pick<AgentOptions, "memory" | "examples" | "threshold" | "format" | "maxRetries"> & {
  /** What the SDK's results and telemetry call the model. */
  modelId?: string;
};

interface SdkReply {
  content: Content[];
  finishReason: FinishReason;
  usage: SdkUsage;
  warnings: Warning[];
}

/** Version 3 of the SDK's specification, which ai 6 and ai 7 both take. */
export interface LanguageModel {
  specificationVersion: "v3";
  provider: string;
  modelId: string;
  supportedUrls: Record<string, RegExp[]>;
  doGenerate(call: CallOptions): Promise<SdkReply>;
  doStream(call: CallOptions): Promise<{ stream: ReadableStream<StreamPart> }>;
}

interface Listener {
  onEvent(event: RunEvent): void;
  streaming: boolean;
}

type Reply = (call: CallOptions, onText?: (text: string) => void) => Promise<SdkReply>;

const UNSUPPORTED_SETTINGS = ["topP", "topK", "presencePenalty", "frequencyPenalty"] as const;
/** The SDK's caller chooses the history, so all of it is shown. */
const EVERY_TURN = 1_000_000;

/** A Pipit model, usually `await localModel()`, for the AI SDK's `generateText`, `streamText` and agents. */
export function toLanguageModel(
  model: Model,
  { modelId = "local", ...options }: LanguageModelOptions = {},
): LanguageModel {
  const toolboxFor = latestToolbox();
  // A stream states its warnings before the model is asked, so it has those of the step before.
  let latestWarnings: Warning[] = [];
  const reply: Reply = async (call, onText) => {
    const warnings: Warning[] = [];
    // The SDK cannot take text back, so after a broken reply the rest waits for the result.
    let live = true;
    const onEvent = (event: RunEvent) => {
      live &&= event.type !== "retry";
      if (live && event.type === "text-delta") onText?.(event.text);
      if (event.type === "warning") warnings.push({ type: "other", message: event.message });
    };
    const result = await takeStep({ ...options, model }, toolboxFor(call), call, { onEvent, streaming: !!onText });
    latestWarnings = warnings;
    return { ...sdkReply(result), warnings: [...warningsFor(call), ...warnings] };
  };
  return {
    specificationVersion: "v3",
    provider: "pipit",
    modelId,
    supportedUrls: {},
    doGenerate: (call) => reply(call),
    doStream: async (call) => ({ stream: streamOf(reply, call, [...warningsFor(call), ...latestWarnings]) }),
  };
}

/** Each step of a loop brings the same tools, and the core need check them only once. */
function latestToolbox(): (call: CallOptions) => Toolbox {
  let latest: { key: string; toolbox: Toolbox } | undefined;
  return (call) => {
    const tools = functionTools(call);
    const key = JSON.stringify(tools);
    if (latest?.key !== key) {
      const entries = tools.map(
        ({ name, description, inputSchema }) => [name, { description, inputSchema, execute() {} }] as const,
      );
      latest = { key, toolbox: new Toolbox(new Map(entries)) };
    }
    return latest.toolbox;
  };
}

const functionTools = ({ tools = [] }: CallOptions) => tools.filter(({ type }) => type === "function");

async function takeStep(base: AgentOptions, toolbox: Toolbox, call: CallOptions, { onEvent, streaming }: Listener) {
  const { toolChoice: choice = { type: "auto" }, responseFormat: format, abortSignal: signal } = call;
  const { instructions, turns, current } = conversationOf(call.prompt);
  const offered = choice.type === "none" ? [] : functionTools(call).map(({ name }) => name);
  const activeTools = choice.type === "tool" ? [choice.toolName] : offered;
  const sampling = { maxTokens: call.maxOutputTokens, temperature: call.temperature };
  const memory = activeTools.length > 0 ? base.memory : undefined;
  const options = { ...base, ...sampling, instructions, activeTools, memory, sampleN: EVERY_TURN };
  const examples = base.examples?.filter(({ tool }) => (tool ? activeTools.includes(tool) : activeTools.length > 0));
  const action = { prompt: current.prompt, options, toolbox, examples: examples ?? [], turns };
  const input: StepInput = {
    ...settingInput(action),
    model: await modelSettings(options, streaming, signal),
    calls: current.calls,
    mustCall: choice.type === "required" || choice.type === "tool",
    output: format?.type === "json" ? (format.schema ?? { type: "object" }) : undefined,
    stop: call.stopSequences,
    seed: call.seed,
  };
  const effects = { ...settingEffects(action), ...modelEffects(options, (names) => toolbox.definitions(names)) };
  return drive("one-step", input, effects, { signal, onEvent });
}

function sdkReply({ calls = [], text, cutOff, unparsable, opaque, usage }: StepResult): Omit<SdkReply, "warnings"> {
  if (unparsable)
    throw new PipitError("model-failed", `No reply of the model's could be used. The last: ${unparsable}`);
  const content: Content[] = text ? [{ type: "text", text }] : [];
  for (const { tool, args } of calls) {
    const toolCallId = `call_${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
    content.push({ type: "tool-call", toolCallId, toolName: tool, input: JSON.stringify(args) });
  }
  if (opaque && content[0]) content[0].providerMetadata = { pipit: { opaque } };
  const unified = calls.length > 0 ? "tool-calls" : cutOff ? "length" : "stop";
  const { promptTokens, cachedTokens, newTokens } = usage;
  return {
    content,
    finishReason: { unified, raw: undefined },
    usage: {
      inputTokens: {
        total: promptTokens,
        noCache: promptTokens - cachedTokens,
        cacheRead: cachedTokens,
        cacheWrite: undefined,
      },
      outputTokens: { total: newTokens, text: newTokens, reasoning: undefined },
    },
  };
}

function warningsFor(call: CallOptions): Warning[] {
  const withTools = functionTools(call).length > 0 && call.toolChoice?.type !== "none";
  const settings = [...UNSUPPORTED_SETTINGS, ...(withTools ? (["stopSequences", "seed"] as const) : [])];
  const providerTools = (call.tools ?? []).filter(({ type }) => type !== "function").map(({ name }) => `tool ${name}`);
  const features = [...settings.filter((name) => call[name] !== undefined), ...providerTools];
  return features.map((feature) => ({ type: "unsupported", feature }));
}

function streamOf(reply: Reply, call: CallOptions, warnings: Warning[]): ReadableStream<StreamPart> {
  const cancelled = new AbortController();
  const abortSignal = AbortSignal.any([cancelled.signal, ...(call.abortSignal ? [call.abortSignal] : [])]);
  const produce = async (send: (part: StreamPart) => void) => {
    const id = "text";
    let shown = "";
    const show = (delta: string) => {
      if (!delta) return;
      if (!shown) send({ type: "text-start", id });
      shown += delta;
      send({ type: "text-delta", id, delta });
    };
    send({ type: "stream-start", warnings });
    const { content, finishReason, usage } = await reply({ ...call, abortSignal }, show);
    const text = content[0]?.type === "text" ? content[0].text : "";
    if (text.startsWith(shown)) show(text.slice(shown.length));
    else if (text && text !== shown.trim()) show(`\n\n${text}`);
    if (shown) send({ type: "text-end", id, providerMetadata: text ? content[0]?.providerMetadata : undefined });
    for (const part of content) if (part.type === "tool-call") send(part);
    send({ type: "finish", finishReason, usage });
  };
  return new ReadableStream({
    start(controller) {
      produce((part) => controller.enqueue(part))
        .then(() => controller.close())
        .catch((error: unknown) => controller.error(error));
    },
    cancel: (reason) => cancelled.abort(reason),
  });
}
