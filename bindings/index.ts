export { Agent } from "./agent/agent.js";
export type { ExplainedDraft, Explanation, MentionKind, PartKind } from "./agent/explanation.js";
export type { ModelOptions } from "./agent/model-effects.js";
export type {
  AgentOptions,
  ContextExample,
  ExampleOptions,
  PinnedExample,
  RunOptions,
  Texts,
} from "./agent/options.js";
export type { Pending } from "./agent/pending.js";
export type { RecordSource, ToolRecord } from "./agent/records.js";
export type * from "./agent/result.js";
export type { ResumeOptions, SavedSession, Session } from "./agent/session.js";
export { type Tool, type ToolContext, type ToolSet, tool } from "./agent/tool.js";
export type { Tracer } from "./agent/tracing.js";
export type * from "./embedder.js";
export { type ErrorCode, PipitError } from "./error.js";
export * from "./memory/index.js";
export type * from "./model.js";
export { type ParsedReply, parseReply } from "./parse-reply.js";
export * from "./remote/index.js";
export { setWasmSources, type WasmSource } from "./wasm.js";
