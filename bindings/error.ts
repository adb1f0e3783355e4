import type { Step } from "./agent/result.js";

/** Stable names for what went wrong. The message says what to do. */
export type ErrorCode =
  // What the caller passed.
  | "invalid-option"
  | "invalid-tool"
  | "invalid-schema"
  | "invalid-example"
  | "no-model"
  | "limit"
  | "disposed"
  // The id given to `resume` is unknown or already claimed. Nothing ran.
  | "not-pending"
  // Any model.
  | "context-overflow"
  | "model-failed"
  // Local models.
  | "model-not-found"
  | "invalid-model"
  | "download-failed"
  | "out-of-memory"
  | "engine-crashed"
  // Remote models.
  | "connection-failed"
  | "unauthorized"
  | "rate-limited"
  | "timeout"
  | "stream-cut"
  // An agent recovers from these four, so only a direct call of a model meets them.
  | "schema-rejected"
  | "tools-rejected"
  | "prefill-rejected"
  | "reply-rejected"
  // Stored data.
  | "store-damaged"
  | "store-too-new"
  | "storage-full"
  | "storage-failed"
  | "embedder-failed"
  | "busy"
  | "pack-missing"
  | "pack-stale"
  | "pack-damaged"
  // Projects.
  | "workspace-failed"
  | "git-failed"
  // The runtime.
  | "callback-failed"
  | "wasm-load-failed"
  | "unsupported"
  | "internal";

/** A failure of the host or of a model's backend. A run that the model could not finish resolves instead. */
export class PipitError extends Error {
  override readonly name = "PipitError";
  readonly code: ErrorCode;
  /** The steps that the run had taken. Their tools have run: check here before trying again. */
  readonly steps: Step[];

  constructor(code: ErrorCode, message: string, options: { cause?: unknown; steps?: Step[] } = {}) {
    super(message, options);
    this.code = code;
    this.steps = options.steps ?? [];
  }
}

export function messageOf(error: unknown): string {
  if (typeof error !== "object" || error === null) return String(error);
  if (error instanceof Error) return error.message;
  // Many clients throw a plain object, or a response's body.
  const { message, error: inner } = error as { message?: unknown; error?: unknown };
  const said = [message, inner, (inner as Error | undefined)?.message].find((it) => typeof it === "string" && it);
  if (said) return said as string;
  try {
    const text = typeof error.toString === "function" ? String(error) : "";
    return text && !text.includes("[object Object]") ? text : JSON.stringify(error);
  } catch {
    return "An object that cannot be written as JSON was thrown.";
  }
}
