// The effects that reach an embedder: its cosines, and its reader.
import type { MeaningEffects } from "../effects/actions.js";
import type { Handlers } from "../effects/index.js";
import type { Embedder } from "../embedder.js";
import { Meanings } from "../meanings.js";
import type { Model } from "../model.js";
import type { RunOptions } from "./options.js";

/** The memory's embedder comes first, so that one request is never read by two. */
export function meaningEffects({ memory, model, lang }: RunOptions): Handlers<MeaningEffects> {
  const meanings = async (signal: AbortSignal) => {
    const embedder: Embedder | undefined =
      memory?.embedder ?? (await (model as Model | undefined)?.embedder?.(signal, lang));
    return embedder && Meanings.of(embedder);
  };
  return {
    compare: async ({ texts, others }, { signal }) => (await meanings(signal))?.compare(texts, others, signal),
    read: async ({ texts }, { signal }) => (await meanings(signal))?.read(texts, signal),
  };
}
