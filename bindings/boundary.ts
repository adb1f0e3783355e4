// JSON text is what crosses between TypeScript and WebAssembly. src/base/boundary.h is the other side.
import { type ErrorCode, PipitError } from "./error.js";

const ESCAPED_BACKSLASH_OR_LONE_SURROGATE = /\\\\|\\ud[89a-f][0-9a-f]{2}/g;

/** JSON that C++ can read: half of a surrogate pair, which UTF-8 cannot hold, becomes U+FFFD. */
export function encode(value: unknown): string {
  const text = JSON.stringify(value ?? null);
  if (!text.includes("\\ud")) return text;
  return text.replace(ESCAPED_BACKSLASH_OR_LONE_SURROGATE, (match) => (match.length === 2 ? match : "\ufffd"));
}

/** The value that a binding returned, or its error, thrown. */
export function unwrap<T>(text: string): T {
  const { value, error } = JSON.parse(text) as { value: T; error?: { code: ErrorCode; message: string } };
  if (error) throw new PipitError(error.code, error.message);
  return value;
}
