// The Coding view's embedder, from wherever the page's models come. It is loaded on first use, and shared.
import type { Embedder } from "pipit-agent";
import { type LocalEmbedder, localEmbedder } from "pipit-agent/local";
import { EMBEDDER, locate } from "./catalog.js";

let loading: Promise<LocalEmbedder> | undefined;

function load(): Promise<LocalEmbedder> {
  loading ??= locate(EMBEDDER).then(({ source }) => localEmbedder(source));
  return loading.catch((error) => {
    loading = undefined;
    throw error;
  });
}

/** It cannot read, so a task for an endpoint does not download it. */
export const indexEmbedder: Embedder = {
  id: EMBEDDER,
  embed: async (texts, options) => (await load()).embed(texts, options),
};

/** A small model cannot tell an order from a question, so its tasks are read with this. */
export const taskReader: Embedder = {
  ...indexEmbedder,
  read: async (texts, options) => (await load()).read(texts, options),
};
