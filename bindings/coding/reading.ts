// The effects with which the core reads a task: src/coding/agent/read_task.h.
import type { ReadingEffects, TaskTexts } from "../effects/coding.js";
import type { Handlers } from "../effects/index.js";
import type { Embedder } from "../embedder.js";
import { Meanings } from "../meanings.js";
import type { Model } from "../model.js";
import type { LazyEmbedder } from "./embedding.js";

/** The user's embedder reads if it can, and then the one that comes with the model. */
export function readingEffects(model: unknown, own: LazyEmbedder): Handlers<ReadingEffects> {
  async function readerFor({ isForeign, mayLoad }: TaskTexts, signal: AbortSignal): Promise<Embedder | undefined> {
    if (own.given?.read && !isForeign) return own.given;
    const { embedder } = (model ?? {}) as Model;
    if (!mayLoad) return undefined;
    return embedder
      ? embedder.call(model, signal, isForeign ? "mul" : "en")
      : own.load(isForeign ? "multilingual" : undefined);
  }
  return {
    async "read-task"(request, { signal }) {
      const reader = await readerFor(request, signal);
      return reader && (await Meanings.of(reader).read(request.texts, signal))?.labels;
    },
    async "compare-task"(request, { signal }) {
      const reader = await readerFor(request, signal);
      return reader && Meanings.of(reader).compare(request.texts, request.others, signal);
    },
  };
}
