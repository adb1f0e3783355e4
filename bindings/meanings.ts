import { type Embedder, embedderFailure, type TokenLabels, type Vector } from "./embedder.js";

const MOST_VECTORS_KEPT = 16_384;
const MOST_LABELS_KEPT = 256;

/** What an embedder has made of the latest texts. Tools and records come up in every request. */
export class Meanings {
  static readonly #all = new WeakMap<Embedder, Meanings>();

  static of(embedder: Embedder): Meanings {
    if (!Meanings.#all.has(embedder)) Meanings.#all.set(embedder, new Meanings(embedder));
    return Meanings.#all.get(embedder) as Meanings;
  }

  readonly #embedder: Embedder;
  readonly #vectors = new Map<string, Vector>();
  readonly #labels = new Map<string, TokenLabels>();

  private constructor(embedder: Embedder) {
    this.#embedder = embedder;
  }

  /** For each text, its cosine with each of the others. */
  async compare(texts: string[], others: string[], signal?: AbortSignal): Promise<number[][]> {
    const embed = async (fresh: string[]) => this.#embedder.embed(fresh, { signal });
    const vectors = (await this.#through(this.#vectors, MOST_VECTORS_KEPT, [...texts, ...others], embed)) ?? [];
    const theirs = vectors.slice(texts.length);
    return vectors.slice(0, texts.length).map((vector) => theirs.map((other) => cosine(vector, other)));
  }

  /** Undefined when the embedder has no reader. */
  async read(texts: string[], signal?: AbortSignal): Promise<{ embedder: string; labels: TokenLabels[] } | undefined> {
    const read = async (fresh: string[]) => this.#embedder.read?.(fresh, { signal });
    const labels = await this.#through(this.#labels, MOST_LABELS_KEPT, texts, read);
    return labels && { embedder: this.#embedder.id, labels };
  }

  async #through<T>(
    kept: Map<string, T>,
    most: number,
    texts: string[],
    compute: (texts: string[]) => Promise<T[] | undefined>,
  ): Promise<T[] | undefined> {
    const found = new Map(texts.map((text) => [text, kept.get(text)]));
    const fresh = [...found.keys()].filter((text) => !found.get(text));
    const computed = fresh.length === 0 ? [] : await compute(fresh).catch((cause: unknown) => this.#fail(cause));
    if (!computed) return undefined;
    if (computed.length !== fresh.length) this.#fail("it did not give one result for each text");
    for (const [place, text] of fresh.entries()) found.set(text, computed[place]);
    if (kept.size + fresh.length > most) kept.clear();
    for (const [text, value] of found) kept.set(text, value as T);
    return texts.map((text) => found.get(text) as T);
  }

  #fail(cause: unknown): never {
    throw embedderFailure(this.#embedder.id, cause);
  }
}

/** Worked out here, since the vectors of thousands of records cost more to hand to the core than to compare. */
function cosine(a: Vector, b: Vector): number {
  let [shared, first, second] = [0, 0, 0];
  for (let i = 0; i < a.length; i++) {
    const x = a[i] as number;
    const y = b[i] as number;
    shared += x * y;
    first += x * x;
    second += y * y;
  }
  return Math.round((1e4 * shared) / Math.sqrt(first * second)) / 1e4 || 0;
}
