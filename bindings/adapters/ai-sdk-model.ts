// An AI SDK model as ours. The core speaks OpenAI's format, so this translates to and from that, and retries,
// tool names and errors are handled as for any server.
import { messageOf } from "../error.js";
import type { Model } from "../model.js";
import type { Answer, Transport } from "../remote/connection.js";
import { retryAfterMs } from "../remote/http.js";
import { modelOn } from "../remote/models.js";
import { checkWholeNumber, invalidOption, type PatienceOptions, patience } from "../remote/options.js";
import type { WireMessage, WireTool } from "../remote/wire.js";
import type { CallOptions, Part, PromptMessage, StreamPart } from "./ai-sdk-types.js";

/** A model from a provider of ai 6 or ai 7, such as `anthropic("...")`. */
export interface SdkModel {
  specificationVersion: string;
  provider: string;
  modelId: string;
  doStream(options: never): PromiseLike<{ stream: ReadableStream<unknown> }>;
}

export interface SdkModelOptions extends PatienceOptions {
  contextSize?: number;
  /** Ask for calls as JSON under a schema, in place of the provider's own tool calling. */
  structured?: boolean;
  /** Passed on with each call. */
  providerOptions?: object;
}

interface WireBody {
  messages: WireMessage[];
  tools?: WireTool[];
  response_format?: { json_schema: { name: string; schema: object } };
  max_tokens?: number;
  max_completion_tokens?: number;
  temperature?: number;
  seed?: number;
  stop?: string[];
}

/** The members of the SDK's `APICallError`, and of the errors that providers put in a stream. */
interface SdkError {
  name?: string;
  message?: string;
  statusCode?: number;
  responseBody?: string;
  responseHeaders?: Record<string, string>;
}

export function aiSdkModel(model: SdkModel, options: SdkModelOptions = {}): Model {
  if (!["v3", "v4"].includes(model?.specificationVersion)) {
    invalidOption('Pass aiSdkModel() a model from a provider for ai 6 or ai 7. For an id, pass gateway("the/id").');
  }
  const { contextSize, structured, providerOptions } = options;
  checkWholeNumber("contextSize", contextSize, 1);
  const { maxRetries, timeout } = patience(options);
  const transport: Transport<WireBody> = async ({ body }, line) => {
    try {
      const call = { ...callOptions(body as WireBody), providerOptions, abortSignal: line.signal };
      const reader = (await model.doStream(call as never)).stream.getReader();
      line.signal.addEventListener("abort", () => reader.cancel().catch(() => {}));
      line.heard();
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        const chunk = wireChunk(next.value as StreamPart);
        line.heard(chunk && [JSON.stringify(chunk)]);
      }
      return { status: 200 };
    } catch (error) {
      return answerFor(error);
    }
  };
  return modelOn({
    server: { dialect: "openai", url: `${model.provider} (${model.modelId})`, maxRetries, probed: true },
    traits: { name: model.modelId, contextSize, schema: structured === true, nativeTools: true },
    transport,
    timeout,
  });
}

function callOptions(body: WireBody): CallOptions {
  const format = body.response_format?.json_schema;
  return {
    prompt: promptOf(body.messages),
    tools: body.tools?.map(({ function: { name, description, parameters } }) => ({
      type: "function",
      name,
      description,
      inputSchema: parameters,
    })),
    responseFormat: format && { type: "json", name: format.name, schema: format.schema },
    maxOutputTokens: body.max_tokens ?? body.max_completion_tokens,
    temperature: body.temperature,
    seed: body.seed,
    stopSequences: body.stop,
  };
}

function promptOf(messages: WireMessage[]): PromptMessage[] {
  const toolNames = new Map<string, string>();
  return messages.map(({ role, content, tool_calls = [], tool_call_id: toolCallId = "" }) => {
    if (role === "system") return { role, content };
    if (role === "tool") {
      const output = { type: "text", value: content };
      return {
        role,
        content: [{ type: "tool-result", toolCallId, toolName: toolNames.get(toolCallId) ?? "", output }],
      };
    }
    // Providers refuse an empty text beside a call.
    const parts: Part[] = content || tool_calls.length === 0 ? [{ type: "text", text: content }] : [];
    for (const { id, function: call } of tool_calls) {
      toolNames.set(id, call.name);
      parts.push({
        type: "tool-call",
        toolCallId: id,
        toolName: call.name,
        input: JSON.parse(call.arguments as string),
      });
    }
    return { role, content: parts };
  });
}

function wireChunk(part: StreamPart): object | undefined {
  switch (part.type) {
    case "text-delta":
      return { delta: { content: part.delta } };
    case "reasoning-delta":
      return { delta: { reasoning: part.delta } };
    case "tool-call":
      return {
        delta: { tool_calls: [{ id: part.toolCallId, function: { name: part.toolName, arguments: part.input } }] },
      };
    case "error":
      return { error: { code: (part.error as SdkError)?.statusCode, message: textOf(part.error) } };
    case "finish": {
      const { inputTokens, outputTokens } = part.usage;
      const usage = {
        prompt_tokens: inputTokens.total,
        prompt_tokens_details: { cached_tokens: inputTokens.cacheRead },
        completion_tokens: outputTokens.total,
      };
      // Providers say "other", with no reason of the server's, when the stream just stopped.
      const { unified, raw } = part.finishReason;
      const whole =
        ["stop", "length", "content-filter", "tool-calls", "error"].includes(unified) || (unified === "other" && raw);
      return { usage, finish_reason: whole ? unified.replace("-", "_") : undefined };
    }
    default:
      return undefined;
  }
}

const textOf = (error: unknown) => (error as SdkError | null)?.message ?? messageOf(error);

function answerFor(error: unknown): Answer {
  const { name, statusCode, responseBody, responseHeaders } = (error ?? {}) as SdkError;
  const message = textOf(error);
  if (statusCode && statusCode >= 300) {
    const wait = retryAfterMs((header) => responseHeaders?.[header]);
    return { status: statusCode, body: responseBody || message, retryAfterMs: wait };
  }
  if (name === "AI_APICallError") return { broken: statusCode ? "cut" : "unreachable", detail: message };
  if (name === "TypeError" && (error as Error).cause) return { broken: "cut", detail: message };
  const code = name === "AI_LoadAPIKeyError" ? 401 : 400;
  return { status: 200, body: JSON.stringify({ error: { code, message } }) };
}
