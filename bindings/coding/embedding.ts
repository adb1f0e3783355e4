import type { EffectContext, Effects } from "../drive.js";
import type { Embedder } from "../embedder.js";
import { messageOf, PipitError } from "../error.js";

const DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2";

/** The user's embedder, or the default one, which is imported only when something has to be embedded. */
export class LazyEmbedder {
  /** Known without loading anything. */
  readonly id: string;
  readonly effects: Effects;
  #loading: Promise<Embedder & { dispose(): unknown }> | undefined;

  constructor(given: Embedder | undefined) {
    this.id = given?.id ?? `local:${DEFAULT_MODEL}`;
    this.effects = {
      embed: async ({ texts }: { texts: string[] }, { signal }: EffectContext) => {
        try {
          const vectors = await (given ?? (await this.#load())).embed(texts, { signal });
          return vectors.map((vector) => Array.from(vector));
        } catch (cause) {
          if (cause instanceof PipitError) throw cause;
          throw new PipitError("embedder-failed", `The embedder failed: ${messageOf(cause)}`, { cause });
        }
      },
    };
  }

  async dispose(): Promise<void> {
    const loading = this.#loading;
    this.#loading = undefined;
    await (await loading?.catch(() => undefined))?.dispose();
  }

  #load(): Promise<Embedder> {
    this.#loading ??= import("../local/embedder.js")
      .then(({ localEmbedder }) => localEmbedder())
      .catch((error: unknown) => {
        this.#loading = undefined;
        throw error;
      });
    return this.#loading;
  }
}
