// An AI SDK model as ours. The core speaks OpenAI's format, so this translates to and from that, and retries,
// tool names and errors are handled as for any server.
import type { Model } from "../model.js";
import type { Answer, Transport } from "../remote/connection.js";
import { retryAfterMs } from "../remote/http.js";
import { modelOn } from "../remote/models.js";
import { checkWholeNumber, invalidOption, type PatienceOptions, patience } from "../remote/options.js";
import { callOptions, type WireBody } from "./ai-sdk-call.js";
import { ChunkWriter, errorText, type SdkError } from "./ai-sdk-stream.js";
import type { StreamPart } from "./ai-sdk-types.js";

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
      const writer = new ChunkWriter();
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        const chunk = writer.chunkFor(next.value as StreamPart);
        line.heard(chunk && [JSON.stringify(chunk)]);
      }
      return { status: 200 };
    } catch (error) {
      return answerFor(error);
    }
  };
  return modelOn({
    server: { dialect: "openai", url: `${model.provider} (${model.modelId})`, maxRetries, probed: true, adapter: true },
    traits: { name: model.modelId, contextSize, schema: structured === true, nativeTools: true },
    transport,
    timeout,
  });
}

function answerFor(error: unknown): Answer {
  const { name, statusCode, responseBody, responseHeaders } = (error ?? {}) as SdkError;
  const message = errorText(error);
  if (statusCode && statusCode >= 300) {
    const wait = retryAfterMs((header) => responseHeaders?.[header]);
    return { status: statusCode, body: responseBody || message, retryAfterMs: wait };
  }
  if (name === "AI_APICallError") return { broken: statusCode ? "cut" : "unreachable", detail: message };
  if (name === "TypeError" && (error as Error).cause) return { broken: "cut", detail: message };
  const code = name === "AI_LoadAPIKeyError" ? 401 : 400;
  return { status: 200, body: JSON.stringify({ error: { code, message } }) };
}
