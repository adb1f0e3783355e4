// The effects that reach an embedder: its cosines, and its reader.
import type { EffectContext } from "../drive.js";
import type { Embedder } from "../embedder.js";
import { Meanings } from "../meanings.js";
import type { Model } from "../model.js";
import type { RunOptions } from "./options.js";

/** The memory's embedder comes first, so that one request is never read by two. */
export function meaningEffects({ memory, model, lang }: RunOptions) {
  const meanings = async (signal: AbortSignal) => {
    const embedder: Embedder | undefined =
      memory?.embedder ?? (await (model as Model | undefined)?.embedder?.(signal, lang));
    return embedder && Meanings.of(embedder);
  };
  return {
    compare: async ({ texts, others }: { texts: string[]; others: string[] }, { signal }: EffectContext) =>
      (await meanings(signal))?.compare(texts, others, signal),
    read: async ({ texts }: { texts: string[] }, { signal }: EffectContext) =>
      (await meanings(signal))?.read(texts, signal),
  };
}
