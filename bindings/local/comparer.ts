// Lets an agent judge which tool's description suits a request. A small chat model does that badly by itself.
import type { Embedder, Vector } from "../embedder.js";
import { PipitError } from "../error.js";
import { type LocalEmbedder, localEmbedder } from "./embedder.js";
import type { EngineOptions } from "./options.js";

const MOST_VECTORS_KEPT = 8192;

/** `given` is the user's embedder, or true to load the default one on first use. */
export function comparer(given: Embedder | boolean, { cacheDir, hubUrl, hubToken, onProgress }: EngineOptions) {
  let own: Promise<LocalEmbedder | undefined> | undefined;
  let vectors = new Map<string, Vector>();

  function embedder(): Embedder | Promise<Embedder | undefined> | undefined {
    if (given !== true) return given || undefined;
    // The core has other evidence, so a machine that is offline with only its chat model cached still acts.
    own ??= localEmbedder(undefined, { cacheDir, hubUrl, hubToken, onProgress, threads: 1 }).catch((error: unknown) => {
      if (error instanceof PipitError && /download-failed|model-not-found/.test(error.code)) return undefined;
      own = undefined;
      throw error;
    });
    return own;
  }

  return {
    async compare(text: string, others: string[], options?: { signal?: AbortSignal }): Promise<number[] | undefined> {
      if (vectors.size > MOST_VECTORS_KEPT) vectors = new Map();
      const known = vectors;
      const fresh = others.filter((other) => !known.has(other));
      const [vector, ...embedded] = (await (await embedder())?.embed([text, ...fresh], options)) ?? [];
      if (!vector) return undefined;
      for (const [place, other] of fresh.entries()) known.set(other, embedded[place] as Vector);
      return others.map((other) => cosine(vector, known.get(other) as Vector));
    },
    dispose() {
      own?.then((loaded) => loaded?.dispose()).catch(() => {});
    },
  };
}

function cosine(a: Vector, b: Vector): number {
  const dot = (x: Vector, y: Vector) => (x as number[]).reduce((sum, value, i) => sum + value * (y[i] ?? 0), 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
}
