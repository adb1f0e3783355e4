// What versions 3 (ai 6) and 4 (ai 7) of the AI SDK's model specification share, as far as the adapters use it.
// They are written out so that our types resolve in a project without the SDK.

/** By provider. What a reply's part has as `providerMetadata` comes back in a prompt as `providerOptions`. */
export type Metadata = Record<string, Record<string, string>>;

// An app may put any JSON in `providerOptions`, so `Metadata` would not admit the SDK's prompts.
export type Part = { providerOptions?: Record<string, Record<string, unknown>> } & (
  | { type: "text" | "reasoning"; text: string }
  | { type: "tool-call"; toolCallId: string; toolName: string; input: unknown }
  | { type: "tool-result"; toolCallId: string; toolName: string; output: ToolOutput }
  | { type: "file" | "tool-approval-response" }
);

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

export type Warning = { type: "unsupported"; feature: string; details?: string } | { type: "other"; message: string };

type WithMetadata<Base> = Base & { providerMetadata?: Metadata };
export type SdkToolCall = WithMetadata<{ type: "tool-call"; toolCallId: string; toolName: string; input: string }>;
export type Content = WithMetadata<{ type: "text"; text: string }> | SdkToolCall;

export type StreamPart =
  | { type: "stream-start"; warnings: Warning[] }
  | WithMetadata<{ type: "text-start"; id: string }>
  | WithMetadata<{ type: "text-delta"; id: string; delta: string }>
  | WithMetadata<{ type: "text-end"; id: string }>
  | WithMetadata<{ type: "reasoning-start"; id: string }>
  | WithMetadata<{ type: "reasoning-delta"; id: string; delta: string }>
  | WithMetadata<{ type: "reasoning-end"; id: string }>
  | SdkToolCall
  | { type: "finish"; usage: SdkUsage; finishReason: FinishReason }
  | { type: "error"; error: unknown };
