import type { Embedder } from "../embedder.js";
import { checkOptions, type OptionNames } from "../known-options.js";
import { type Connection, converse, type Transport } from "./connection.js";
import { checkWholeNumber, httpConnection, invalidOption, SERVER_OPTIONS, type ServerOptions } from "./options.js";

export interface RemoteEmbedderOptions extends ServerOptions {
  model: string;
  /** Shorter vectors, from a model that offers them. */
  dimensions?: number;
  /** Texts in one request. The default is 32. */
  batchSize?: number;
  /** What stores know the vectors by. Give two embedders the same id only when they run the same model. */
  id?: string;
}

const OPTIONS: OptionNames<RemoteEmbedderOptions> = {
  ...SERVER_OPTIONS,
  ...{ model: true, dimensions: true, batchSize: true, id: true },
};

interface EmbeddingResponse {
  data?: { index?: number; embedding?: unknown }[];
  embeddings?: unknown[];
}

/** Embeddings from OpenAI, llama-server, vLLM and other compatible servers. */
export function openaiEmbedder(options: RemoteEmbedderOptions): Embedder {
  return remoteEmbedder("openai", { ...options });
}

export function ollamaEmbedder(options: RemoteEmbedderOptions): Embedder {
  return remoteEmbedder("ollama", { ...options });
}

function remoteEmbedder(dialect: "openai" | "ollama", options: RemoteEmbedderOptions): Embedder {
  checkOptions("an embedder", options, OPTIONS);
  const { model, dimensions, batchSize = 32 } = options;
  if (!model) invalidOption("An embedder needs `model`: stores record which model made their vectors.");
  checkWholeNumber("dimensions", dimensions, 1);
  checkWholeNumber("batchSize", batchSize, 1);
  const connection = httpConnection(dialect, { ...options, body: { dimensions, ...options.body } });
  return {
    id: options.id ?? `${dialect}:${model}${dimensions ? `:${dimensions}` : ""}`,
    async embed(texts, { signal } = {}) {
      const vectors: Float32Array[] = [];
      for (let start = 0; start < texts.length; start += batchSize) {
        vectors.push(...(await embedBatch(connection, texts.slice(start, start + batchSize), signal)));
      }
      return vectors;
    },
  };
}

/** The core words the request and handles failures. The numbers themselves need not pass through it. */
async function embedBatch(connection: Connection, texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
  let vectors: Float32Array[] = [];
  const transport: Transport<never> = async (request, line) => {
    const answer = await connection.transport(request, line);
    const response = answer.status === 200 ? parse(answer.body) : undefined;
    if (!response?.data && !response?.embeddings) return answer;
    vectors = vectorsIn(response);
    const whole = vectors.length === texts.length && vectors.every((vector) => vector.length > 0);
    return whole ? {} : { status: 200, body: '{"error":{"code":400,"message":"It gave no vector for some texts."}}' };
  };
  await converse({ ...connection, transport }, "remote.embed", { texts }, { signal });
  return vectors;
}

function parse(text = ""): EmbeddingResponse | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function vectorsIn({ data, embeddings }: EmbeddingResponse): Float32Array[] {
  const inOrder = Array.isArray(data) ? [...data].sort((a, b) => (a?.index ?? 0) - (b?.index ?? 0)) : undefined;
  const rows = inOrder?.map((item) => item?.embedding) ?? (Array.isArray(embeddings) ? embeddings : []);
  return rows.map((row) => Float32Array.from(Array.isArray(row) && row.every(Number.isFinite) ? row : []));
}
