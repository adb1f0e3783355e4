import { unlessAborted } from "../abort.js";
import { type Embedder, embedderFailure, type TokenVectors, type Vector } from "../embedder.js";
import { PipitError } from "../error.js";

export type Embedded = { vector: Vector } & Partial<Omit<TokenVectors, "vector">>;

const TEXTS_PER_CALL = 256;
/** Embedders read only the start of a text, and some refuse a long one. */
const MAX_CHARACTERS = 2000;
/** Token vectors take about 20 KB a request. `kMostWithTokens` in src/memory/keeper.cpp counts on this many. */
const MAX_KEPT = 1024;

export function checkEmbedder(embedder: Embedder): void {
  if (embedder instanceof Promise) throw new PipitError("invalid-option", "embedder is a promise: await it first.");
  if (typeof embedder?.id === "string" && embedder.id !== "" && typeof embedder.embed === "function") return;
  throw new PipitError("invalid-option", "An embedder needs an id that names its model, and an embed(texts) function.");
}

/** One after another, as the core takes them. */
export function pack(embedded: Embedded[]): Float32Array {
  const size = embedded[0]?.vector.length ?? 0;
  const packed = new Float32Array(embedded.length * size);
  for (const [i, { vector }] of embedded.entries()) {
    if (vector.length !== size) throw new PipitError("embedder-failed", "The embedder's vectors differ in size.");
    packed.set(vector, i * size);
  }
  return packed;
}

/** An embedder, with its answers checked and the latest ones kept. */
export class Embeddings {
  readonly embedder: Embedder;
  readonly #kept = new Map<string, Embedded>();

  constructor(embedder: Embedder) {
    this.embedder = embedder;
  }

  get hasTokens(): boolean {
    return typeof this.embedder.embedTokens === "function";
  }

  /** Drops what is kept, so that a vector which the core refused is asked for again. */
  forget(): void {
    this.#kept.clear();
  }

  /** With token vectors, when they are wanted and the embedder has them. */
  async of(texts: string[], wantsTokens: boolean, signal?: AbortSignal): Promise<Embedded[]> {
    const withTokens = wantsTokens && this.hasTokens;
    const found = new Map<string, Embedded>();
    for (const text of texts) {
      const kept = this.#kept.get(text);
      if (kept && (kept.spans || !withTokens)) found.set(text, kept);
    }
    const missing = [...new Set(texts)].filter((text) => !found.has(text));
    for (let start = 0; start < missing.length; start += TEXTS_PER_CALL) {
      const batch = missing.slice(start, start + TEXTS_PER_CALL);
      const embedded = await this.#embed(batch, withTokens, signal);
      for (const [i, text] of batch.entries()) found.set(text, embedded[i] as Embedded);
    }
    for (const text of texts.slice(-MAX_KEPT)) this.#keep(text, found.get(text) as Embedded);
    return texts.map((text) => found.get(text) as Embedded);
  }

  #keep(text: string, embedded: Embedded): void {
    this.#kept.delete(text);
    if (text.length <= (embedded.spans ? MAX_CHARACTERS / 8 : MAX_CHARACTERS)) this.#kept.set(text, embedded);
    if (this.#kept.size > MAX_KEPT) this.#kept.delete(this.#kept.keys().next().value as string);
  }

  async #embed(whole: string[], withTokens: boolean, signal?: AbortSignal): Promise<Embedded[]> {
    signal?.throwIfAborted();
    const embedder = this.embedder;
    const texts = whole.map((text) => text.slice(0, MAX_CHARACTERS));
    const work = async (): Promise<Embedded[] | undefined> =>
      withTokens
        ? embedder.embedTokens?.(texts, { signal })
        : (await embedder.embed(texts, { signal })).map((vector) => ({ vector }));
    const embedded = await unlessAborted(work(), signal).catch((cause: unknown) => {
      signal?.throwIfAborted();
      throw embedderFailure(embedder.id, cause);
    });
    const isVector = ({ vector }: Embedded) => vector?.length > 0 && vector.every?.(Number.isFinite);
    if (embedded?.length === texts.length && embedded.every(isVector)) return embedded;
    const message = `The embedder "${embedder.id}" must give one array of finite numbers for each text.`;
    throw new PipitError("embedder-failed", message);
  }
}
