import { type ErrorCode, messageOf, PipitError } from "../../bindings/error.js";
import { printableJson } from "../printable.js";
import type { Fault } from "./report.js";

/** Why a request got no result. */
export class HttpFailure extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }

  get fault(): Fault {
    return { code: this.code, message: this.message };
  }

  response(more: object = {}): Response {
    return jsonResponse({ error: this.fault, ...more }, this.status, this.headers);
  }
}

/** A request is checked before it runs, so any other code is the server's own trouble. */
const STATUSES: Partial<Record<ErrorCode, number>> = {
  busy: 409,
  limit: 413,
  "context-overflow": 413,
  "model-failed": 502,
  "connection-failed": 502,
  unauthorized: 502,
  "model-not-found": 502,
  "rate-limited": 502,
  "stream-cut": 502,
  timeout: 504,
};

export function asFailure(error: unknown): HttpFailure {
  if (error instanceof HttpFailure) return error;
  const code = error instanceof PipitError ? error.code : "internal";
  return new HttpFailure(STATUSES[code] ?? 500, code, messageOf(error));
}

export function jsonResponse(value: unknown, status = 200, headers: Record<string, string> = {}): Response {
  return new Response(`${printableJson(value)}\n`, {
    status,
    headers: { "content-type": "application/json", "cache-control": "no-store", ...headers },
  });
}
