import type { MemoryHost } from "./types.js";

/** The engine is imported only here, and only when it is needed. */
export const loadEmbedder: MemoryHost["loadEmbedder"] = async (source, { onProgress, signal }) => {
  const { localEmbedder } = await import("../local/embedder.js");
  return localEmbedder(source, { onProgress, signal });
};
