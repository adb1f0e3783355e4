// An AI SDK model's stream as chunks in OpenAI's format.
import { messageOf } from "../error.js";
import type { Metadata, StreamPart, Warning } from "./ai-sdk-types.js";

/** The members of the SDK's `APICallError`, and of the errors that providers put in a stream. */
export interface SdkError {
  name?: string;
  message?: string;
  code?: string;
  statusCode?: number;
  responseBody?: string;
  responseHeaders?: Record<string, string>;
}

interface KeptPart {
  type: string;
  text?: string;
  providerOptions?: Metadata;
}

export const errorText = (error: unknown) => (error as SdkError | null)?.message ?? messageOf(error);

/** Translates one stream. Its last chunk has the reply's parts as the provider wants them back. */
export class ChunkWriter {
  readonly #parts: KeptPart[] = [];
  readonly #open = new Map<string, KeptPart>();

  chunkFor(part: StreamPart): object | undefined {
    this.#keep(part);
    switch (part.type) {
      case "stream-start":
        return { warnings: part.warnings?.map(warningText) };
      case "text-delta":
        return { delta: { content: part.delta } };
      case "reasoning-delta":
        return { delta: { reasoning: part.delta } };
      case "tool-call":
        return {
          delta: { tool_calls: [{ id: part.toolCallId, function: { name: part.toolName, arguments: part.input } }] },
        };
      case "error": {
        const { statusCode, code } = (part.error ?? {}) as SdkError;
        return { error: { code: statusCode, type: code, message: errorText(part.error) } };
      }
      case "finish": {
        const isPlain = this.#parts.every(({ type, providerOptions }) => type !== "reasoning" && !providerOptions);
        return { ...endingOf(part), delta: { output_items: isPlain ? [] : this.#parts } };
      }
      default:
        return undefined;
    }
  }

  #keep(part: StreamPart): void {
    if (part.type === "tool-call") this.#parts.push({ type: part.type, providerOptions: part.providerMetadata });
    const type = /^(text|reasoning)-/.exec(part.type)?.[1];
    if (!type || !("id" in part)) return;
    const key = `${type} ${part.id}`;
    let kept = this.#open.get(key);
    if (!kept || part.type.endsWith("-start")) {
      kept = { type, text: "" };
      this.#open.set(key, kept);
      this.#parts.push(kept);
    }
    if ("delta" in part) kept.text += part.delta;
    kept.providerOptions = part.providerMetadata ?? kept.providerOptions;
  }
}

function warningText(warning: Warning): string {
  if ("message" in warning) return warning.message;
  return `The provider did not take \`${warning.feature}\` as given. ${warning.details ?? ""}`.trim();
}

function endingOf({ usage: { inputTokens, outputTokens }, finishReason }: StreamPart & { type: "finish" }): object {
  const usage = {
    prompt_tokens: inputTokens.total,
    prompt_tokens_details: { cached_tokens: inputTokens.cacheRead },
    completion_tokens: outputTokens.total,
  };
  // Providers say "other", with no reason of the server's, when the stream just stopped.
  const { unified, raw } = finishReason;
  return { usage, finish_reason: unified === "other" ? raw : unified === "error" && raw ? `error: ${raw}` : unified };
}
