// Lets an agent judge which tool's description suits a request. A small chat model does that badly by itself.
import { unlessAborted } from "../abort.js";
import type { Embedder, Vector } from "../embedder.js";
import { PipitError } from "../error.js";
import { disposed } from "./channel.js";
import { type LocalEmbedder, localEmbedder } from "./embedder.js";
import { originOf } from "./files/origin.js";
import type { ModelFileOptions } from "./files/types.js";
import type { EngineOptions } from "./options.js";

const MOST_VECTORS_KEPT = 8192;

async function isCached(options: ModelFileOptions): Promise<boolean> {
  const origin = await originOf(undefined, { ...options, kind: "embedder" });
  return "entry" in origin && origin.entry.isComplete();
}

async function loadDefault(onlyIfCached: boolean, options: EngineOptions): Promise<LocalEmbedder | undefined> {
  if (onlyIfCached && !(await isCached(options).catch(() => false))) return undefined;
  return localEmbedder(undefined, { ...options, threads: 1 }).catch((error: unknown) => {
    // The core has other evidence, so a machine that is offline with only its chat model cached still acts.
    if (error instanceof PipitError && /download-failed|model-not-found/.test(error.code)) return undefined;
    throw error;
  });
}

/** `given` is the user's embedder, or says whether to load the default one on first use. */
export function comparer(given: Embedder | boolean | "if-cached", options: EngineOptions) {
  const { cacheDir, hubUrl, hubToken, stallTimeoutMs, onProgress } = options;
  const disposal = new AbortController();
  const loading = { cacheDir, hubUrl, hubToken, stallTimeoutMs, onProgress, signal: disposal.signal };
  let own: Promise<LocalEmbedder | undefined> | undefined;
  let vectors = new Map<string, Vector>();

  async function embedder(signal?: AbortSignal): Promise<Embedder | undefined> {
    if (given === false || typeof given === "object") return given || undefined;
    own ??= loadDefault(given === "if-cached", loading).catch((error: unknown) => {
      own = undefined;
      throw error;
    });
    return unlessAborted(own, signal);
  }

  return {
    async compare(text: string, others: string[], options?: { signal?: AbortSignal }): Promise<number[] | undefined> {
      if (vectors.size > MOST_VECTORS_KEPT) vectors = new Map();
      const known = vectors;
      const fresh = others.filter((other) => !known.has(other));
      const [vector, ...embedded] = (await (await embedder(options?.signal))?.embed([text, ...fresh], options)) ?? [];
      if (!vector) return undefined;
      for (const [place, other] of fresh.entries()) known.set(other, embedded[place] as Vector);
      return others.map((other) => cosine(vector, known.get(other) as Vector));
    },
    dispose() {
      disposal.abort(disposed());
      own?.then((loaded) => loaded?.dispose()).catch(() => {});
    },
  };
}

function cosine(a: Vector, b: Vector): number {
  const dot = (x: Vector, y: Vector) => (x as number[]).reduce((sum, value, i) => sum + value * (y[i] ?? 0), 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
}
