import { openaiEmbedder } from "pipit-agent";

/** The snapshot and the Worker must use the same embedder, or the Worker embeds every example again as it starts. */
export function embedderFor(env) {
  return openaiEmbedder({ baseURL: env.EMBEDDER_URL, model: env.EMBEDDER, apiKey: env.API_KEY });
}
