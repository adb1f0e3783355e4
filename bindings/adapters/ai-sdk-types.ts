// What versions 3 (ai 6) and 4 (ai 7) of the AI SDK's model specification share, as far as the adapters use it.
// They are written out so that our types resolve in a project without the SDK.

export type Part =
  | { type: "text" | "reasoning"; text: string }
  | { type: "tool-call"; toolCallId: string; toolName: string; input: unknown }
  | { type: "tool-result"; toolCallId: string; toolName: string; output: ToolOutput }
  | { type: "file" | "tool-approval-response" };

export interface ToolOutput {
  type: string;
  value?: unknown;
  reason?: string;
}

export type PromptMessage =
  { role: "system"; content: string } | { role: "user" | "assistant" | "tool"; content: Part[] };

export interface CallOptions {
  prompt: PromptMessage[];
  tools?: { type: string; name: string; description?: string; inputSchema?: object }[];
  toolChoice?: { type: "auto" | "none" | "required" } | { type: "tool"; toolName: string };
  responseFormat?: { type: "text" } | { type: "json"; schema?: object; name?: string; description?: string };
  maxOutputTokens?: number;
  temperature?: number;
  seed?: number;
  stopSequences?: string[];
  topP?: number;
  topK?: number;
  presencePenalty?: number;
  frequencyPenalty?: number;
  providerOptions?: object;
  abortSignal?: AbortSignal;
}

type Count = number | undefined;

export interface SdkUsage {
  inputTokens: { total: Count; noCache: Count; cacheRead: Count; cacheWrite: Count };
  outputTokens: { total: Count; text: Count; reasoning: Count };
}

export interface FinishReason {
  unified: "stop" | "length" | "content-filter" | "tool-calls" | "error" | "other";
  raw: string | undefined;
}

export type Warning = { type: "unsupported"; feature: string };
export type SdkToolCall = { type: "tool-call"; toolCallId: string; toolName: string; input: string };
export type Content = { type: "text"; text: string } | { type: "reasoning"; text: string } | SdkToolCall;

export type StreamPart =
  | { type: "stream-start"; warnings: Warning[] }
  | { type: "text-start"; id: string }
  | { type: "text-delta"; id: string; delta: string }
  | { type: "text-end"; id: string }
  | { type: "reasoning-start"; id: string }
  | { type: "reasoning-delta"; id: string; delta: string }
  | { type: "reasoning-end"; id: string }
  | SdkToolCall
  | { type: "finish"; usage: SdkUsage; finishReason: FinishReason }
  | { type: "error"; error: unknown };
