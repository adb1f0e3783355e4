import { messageOf } from "../error.js";
import type { WebSearchOptions } from "./options.js";

const TIMEOUT_MS = 15_000;
const MAX_REPLY_BYTES = 2 << 20;

/** Asks the service, and passes on its reply for the core to read: src/coding/web_search.h. */
export async function searchWeb(options: WebSearchOptions, query: string, signal: AbortSignal) {
  const { searxng, stackExchange = "https://api.stackexchange.com" } = options;
  const url = searxng
    ? address(searxng, "search", { q: query, format: "json" })
    : address(stackExchange, "2.3/search/excerpts", { q: query, site: "stackoverflow", sort: "relevance" });
  try {
    const response = await fetch(url, { signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]) });
    return { searxng: Boolean(searxng), status: response.status, body: await boundedText(response) };
  } catch (cause) {
    throw new Error(`The search at ${url.host} failed: ${messageOf((cause as Error).cause ?? cause)}`, { cause });
  }
}

function address(base: string, path: string, parameters: Record<string, string>): URL {
  const url = new URL(path, base.endsWith("/") ? base : `${base}/`);
  url.search = new URLSearchParams(parameters).toString();
  return url;
}

function boundedText({ body }: Response): Promise<string> {
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > MAX_REPLY_BYTES) throw new Error("its reply is over 2 MiB");
      controller.enqueue(chunk);
    },
  });
  return new Response(body?.pipeThrough(limit)).text();
}
