import type { Embedder, TokenLabels, TokenVectors } from "../embedder.js";
import { checkOptions, type OptionNames } from "../known-options.js";
import { Connection, inParts } from "./connection.js";
import type { ModelSource } from "./files/types.js";
import { checkNumber, checkText, checkTexts, ENGINE_OPTIONS, type EngineOptions } from "./options.js";
import { Reader } from "./reader.js";

export interface LocalEmbedderOptions extends EngineOptions {
  /** A longer text loses its end. By default, the length that the model was made for. */
  maxTokens?: number;
}

const OPTIONS: OptionNames<LocalEmbedderOptions> = { ...ENGINE_OPTIONS, maxTokens: true };

export interface LocalEmbedder extends Embedder {
  readonly dimensions: number;
  readonly maxTokens: number;
  /** The threads that it runs on. */
  readonly threads: number;
  /** One vector of unit length for each text. */
  embed(texts: string[], options?: { signal?: AbortSignal }): Promise<Float32Array[]>;
  embedTokens(texts: string[], options?: { signal?: AbortSignal }): Promise<TokenVectors[]>;
  read(texts: string[], options?: { signal?: AbortSignal }): Promise<TokenLabels[] | undefined>;
  /** The tokens that the model reads for a text, with its special ones and up to `maxTokens`. */
  tokenize(text: string): Promise<number[]>;
  /** Ends the worker now. The garbage collector otherwise does so once the embedder is unreachable. */
  dispose(): void;
}

/** Loads an embedding model into a worker: the default one, "multilingual", a Hub name, or a GGUF path, URL or Blob. */
export async function localEmbedder(source?: ModelSource, options: LocalEmbedderOptions = {}): Promise<LocalEmbedder> {
  checkOptions("localEmbedder", options, OPTIONS);
  checkNumber("maxTokens", options.maxTokens, 8, 2 ** 13);
  const connection = await Connection.open("embedder", source, options, { maxTokens: options.maxTokens });
  return embedderOn(connection, new Reader(connection));
}

export function embedderOn(connection: Connection, reader: Reader): LocalEmbedder {
  async function embedAll(all: string[], withTokens: boolean, signal?: AbortSignal): Promise<TokenVectors[]> {
    checkTexts("texts", all);
    return inParts(all, (texts) => connection.request("embed", { texts, withTokens }, { signal }));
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
    read: (texts, { signal } = {}) => reader.read(texts, signal),
    async tokenize(text) {
      checkText("The text to tokenize", text);
      return connection.request("tokenize", text);
    },
    dispose: () => connection.dispose(),
  };
}
