import type { LoadOptions } from "./model.js";

/** For memory and coding, which import the engine only here, and only when it is needed. */
export async function loadEmbedder(source?: string, { onProgress, signal }: LoadOptions = {}) {
  const { localEmbedder } = await import("./local/embedder.js");
  return localEmbedder(source, { onProgress, signal });
}
