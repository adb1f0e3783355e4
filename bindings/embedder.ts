import { messageOf, PipitError } from "./error.js";

export type Vector = Float32Array | readonly number[];

/** A text's vector, and a vector in context for each of its tokens. */
export interface TokenVectors {
  /** What `embed` gives for the same text. */
  vector: Float32Array;
  /** Where each token starts and ends in the text's UTF-8 bytes: two numbers a token. Special tokens are left out. */
  spans: Uint32Array;
  /** The tokens' vectors, one after another. */
  vectors: Float32Array;
}

/** What the reader makes of each token of a text. */
export interface TokenLabels {
  /** Where each token starts and ends in the text's UTF-8 bytes: two numbers a token. Special tokens are left out. */
  spans: number[];
  /**
   * For each token, 38 calibrated logits and a vector:
   * - 0 to 2: a part starts here; a mark begins here; the text is in a language that the reader was not trained on
   *   (which only the English reader can tell).
   * - 3 to 15, its part's kind: do, get, how, dont, say, log, give, fix, also, yes, no, chat, tool.
   * - 16 to 26, its part's effects: add, remove, set, up, down, on, off, send, done, other, read.
   * - 27 to 35, its mark: none, thing, when, amount, text, except, back, all, condition.
   * - 36: the moment lies before now. It has meaning only on the tokens of a `when` mark, and is read by their mean.
   * - 37: no argument would hold this word. It has meaning only on the tokens of a `thing` mark.
   * - 38 to 133, its purpose: the mean over a request points the same way as the mean over its tool's description.
   */
  scores: number[][];
}

export interface Embedder {
  /** Names the model. Vectors with different ids are never compared. */
  id: string;
  /** One vector for each text. They need not be normalised. */
  embed(texts: string[], options?: { signal?: AbortSignal }): Vector[] | Promise<Vector[]>;
  /** Lets memory tell the words of a request apart by their meaning as well as their spelling. */
  embedTokens?(texts: string[], options?: { signal?: AbortSignal }): Promise<TokenVectors[]>;
  /** Labels every token of each text. Gives undefined when no reader suits this embedder. */
  read?(texts: string[], options?: { signal?: AbortSignal }): Promise<TokenLabels[] | undefined>;
}

/** What to throw when the embedder with this id has thrown. */
export function embedderFailure(id: string, cause: unknown): PipitError {
  if (cause instanceof PipitError) return cause;
  return new PipitError("embedder-failed", `The embedder "${id}" failed: ${messageOf(cause)}`, { cause });
}
