import type { Effects } from "../drive.js";
import { type Embedder, embedderFailure } from "../embedder.js";
import { loadEmbedder } from "../load-embedder.js";
import { Once } from "../once.js";

const DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2";

/** The user's embedder, or the default one, which is imported only when something has to be embedded. */
export class LazyEmbedder {
  /** Known without loading anything. */
  readonly id: string;
  readonly effects: Effects;
  readonly #own = new Once<Embedder & { dispose(): unknown }, "multilingual" | undefined>();

  constructor(readonly given: Embedder | undefined) {
    this.id = given?.id ?? `local:${DEFAULT_MODEL}`;
    this.effects = {
      embed: async ({ texts }, { signal }) => {
        try {
          const vectors = await (given ?? (await this.load())).embed(texts, { signal });
          return vectors.map((vector) => Array.from(vector));
        } catch (cause) {
          throw embedderFailure(this.id, cause);
        }
      },
    };
  }

  async dispose(): Promise<void> {
    for (const loaded of await this.#own.drain()) await loaded.dispose();
  }

  /** One of the default embedders, whichever was given. */
  load(source?: "multilingual"): Promise<Embedder> {
    return this.#own.get(source, () => loadEmbedder(source));
  }
}
