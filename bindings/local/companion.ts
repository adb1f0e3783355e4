// The embedder that goes with a chat model. An agent reads requests with it, which a small chat model does badly.
import { unlessAborted } from "../abort.js";
import type { Embedder } from "../embedder.js";
import { PipitError } from "../error.js";
import { Meanings } from "../meanings.js";
import { Once } from "../once.js";
import { disposed } from "./channel.js";
import { type LocalEmbedder, localEmbedder } from "./embedder.js";
import { isCached } from "./files/index.js";
import { parseHubName } from "./files/source.js";
import type { ModelSource } from "./files/types.js";
import type { LocalModelOptions } from "./model.js";
import type { EngineOptions } from "./options.js";

/** The languages, beside English, that the multilingual reader knows. "mul" is the tag for any of several. */
const MULTILINGUAL = /^(de|es|fr|ru|zh|mul)\b/i;

async function loadDefault(
  source: string | undefined,
  onlyIfCached: boolean,
  options: EngineOptions,
): Promise<LocalEmbedder | undefined> {
  if (onlyIfCached && !(await isCached(undefined, { ...options, kind: "embedder" }).catch(() => false)))
    return undefined;
  return localEmbedder(source, { ...options, threads: 1 }).catch((error: unknown) => {
    // The core has other evidence, so a machine that is offline with only its chat model cached still acts.
    if (error instanceof PipitError && /download-failed|model-not-found/.test(error.code)) return undefined;
    throw error;
  });
}

/** The user's embedder, or the default one, which is loaded on first use. */
export function companionFor(model: ModelSource | undefined, options: LocalModelOptions) {
  const isFromHub = model === undefined || (typeof model === "string" && parseHubName(model) !== undefined);
  const given = options.embedder ?? (isFromHub || "if-cached");
  const { cacheDir, hubUrl, hubToken, stallTimeoutMs, onProgress } = options;
  const disposal = new AbortController();
  const loading = { cacheDir, hubUrl, hubToken, stallTimeoutMs, onProgress, signal: disposal.signal };
  const own = new Once<LocalEmbedder | undefined, string | undefined>();

  async function embedder(signal?: AbortSignal, lang = ""): Promise<Embedder | undefined> {
    if (given === false || typeof given === "object") return given || undefined;
    const source = given === "multilingual" || (given === true && MULTILINGUAL.test(lang)) ? "multilingual" : undefined;
    const load = () =>
      given === "multilingual"
        ? localEmbedder(given, { ...loading, threads: 1 })
        : loadDefault(source, given === "if-cached", loading);
    return unlessAborted(own.get(source, load), signal);
  }

  return {
    embedder,
    async compare(text: string, others: string[], options?: { signal?: AbortSignal }): Promise<number[] | undefined> {
      const loaded = await embedder(options?.signal);
      return loaded && (await Meanings.of(loaded).compare([text], others, options?.signal))[0];
    },
    dispose() {
      disposal.abort(disposed());
      own.drain().then((all) => Promise.allSettled(all.map(async (loaded) => loaded?.dispose())));
    },
  };
}
