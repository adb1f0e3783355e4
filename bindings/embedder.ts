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

export interface Embedder {
  /** Names the model. Vectors with different ids are never compared. */
  id: string;
  /** One vector for each text. They need not be normalised. */
  embed(texts: string[], options?: { signal?: AbortSignal }): Vector[] | Promise<Vector[]>;
  /** Lets memory tell the words of a request apart by their meaning as well as their spelling. */
  embedTokens?(texts: string[], options?: { signal?: AbortSignal }): Promise<TokenVectors[]>;
}
