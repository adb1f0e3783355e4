import type { Embedder, TokenVectors } from "../embedder.js";
import { Connection } from "./connection.js";
import type { ModelSource } from "./files/types.js";
import { checkNumber, checkText, checkTexts, type EngineOptions } from "./options.js";

export interface LocalEmbedderOptions extends EngineOptions {
  /** A longer text loses its end. By default, the length that the model was made for. */
  maxTokens?: number;
}

export interface LocalEmbedder extends Embedder {
  readonly dimensions: number;
  readonly maxTokens: number;
  /** The threads that it runs on. */
  readonly threads: number;
  /** One vector of unit length for each text. */
  embed(texts: string[], options?: { signal?: AbortSignal }): Promise<Float32Array[]>;
  embedTokens(texts: string[], options?: { signal?: AbortSignal }): Promise<TokenVectors[]>;
  /** The tokens that the model reads for a text, with its special ones and up to `maxTokens`. */
  tokenize(text: string): Promise<number[]>;
  /** Ends the worker now. The garbage collector otherwise does so once the embedder is unreachable. */
  dispose(): void;
}

/** A long list goes in parts, so that the engine holds few texts at once, and a search can go between two parts. */
const TEXTS_PER_REQUEST = 64;

/** Loads an embedding model into a worker: the default one, "multilingual", a Hub name, or a GGUF path, URL or Blob. */
export async function localEmbedder(source?: ModelSource, options: LocalEmbedderOptions = {}): Promise<LocalEmbedder> {
  checkNumber("maxTokens", options.maxTokens, 8, 2 ** 13);
  const connection = await Connection.open("embedder", source, options, { maxTokens: options.maxTokens });

  async function embedAll(all: string[], withTokens: boolean, signal?: AbortSignal): Promise<TokenVectors[]> {
    checkTexts("texts", all);
    const embedded: TokenVectors[] = [];
    for (let start = 0; start < all.length; start += TEXTS_PER_REQUEST) {
      const texts = all.slice(start, start + TEXTS_PER_REQUEST);
      embedded.push(...(await connection.request("embed", { texts, withTokens }, { signal })));
    }
    return embedded;
  }

  return {
    id: `gguf:${connection.facts.fingerprint}`,
    dimensions: connection.facts.dimensions,
    maxTokens: connection.facts.maxTokens,
    get threads() {
      return connection.threads;
    },
    embed: async (texts, { signal } = {}) => (await embedAll(texts, false, signal)).map(({ vector }) => vector),
    embedTokens: (texts, { signal } = {}) => embedAll(texts, true, signal),
    async tokenize(text) {
      checkText("The text to tokenize", text);
      return connection.request("tokenize", text);
    },
    dispose: () => connection.dispose(),
  };
}
