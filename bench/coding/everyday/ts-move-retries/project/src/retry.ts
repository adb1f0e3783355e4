import { BASE_DELAY_MS, MAX_DELAY_MS } from "./constants.js";

const MAX_RETRIES = 5;

export function shouldRetry(status: number, attempt: number): boolean {
  return status >= 500 && attempt < MAX_RETRIES;
}

export function backoff(attempt: number): number {
  return Math.min(BASE_DELAY_MS * 2 ** attempt, MAX_DELAY_MS);
}
