import { backoff, shouldRetry } from "./retry.js";

export function describeFailure(status: number, attempt: number): string {
  if (!shouldRetry(status, attempt)) return `Failed with ${status}`;
  return `Retrying in ${backoff(attempt)} ms`;
}
