import { createParser } from "eventsource-parser";
import type { Answer, Line, Outgoing, Transport } from "./connection.js";

const MAX_RESPONSE_MIB = 64;

export interface HttpOptions {
  fetch: typeof fetch | undefined;
  headers: Record<string, string>;
  /** The query of the base address, which every request repeats. */
  query: string;
}

/** Splits a response's text into messages. */
interface Framer {
  feed(text: string): void;
  end(): void;
}

export function httpTransport({ fetch: send, headers, query }: HttpOptions): Transport {
  const postHeaders = { "content-type": "application/json", ...headers };
  return async ({ url, model, body, framing }, line) => {
    const search = model ? `${query ? `${query}&` : "?"}model=${encodeURIComponent(model)}` : query;
    const response = await (send ?? fetch)(url + search, {
      method: body ? "POST" : "GET",
      headers: body ? postHeaders : headers,
      body: body ? JSON.stringify(body) : undefined,
      // Following one would send a key in a custom header to another host.
      redirect: "manual",
      signal: line.signal,
    });
    line.heard();
    return response.ok && framing ? readMessages(response, framing, line) : readWhole(response, line);
  };
}

/** The wait that a response asks for. `header` reads one of its headers. */
export function retryAfterMs(header: (name: string) => string | null | undefined): number | undefined {
  const after = header("retry-after") ?? "";
  const readings = [Number(header("retry-after-ms") || Number.NaN), Number(after || Number.NaN) * 1000];
  return [...readings, Date.parse(after) - Date.now()].find(Number.isFinite);
}

async function readWhole(response: Response, line: Line): Promise<Answer> {
  let body = "";
  const failure = await readText(response, line, (text) => {
    body += text;
    line.heard();
  });
  const status = response.ok ? 200 : response.status;
  return failure ?? { status, body, retryAfterMs: retryAfterMs((name) => response.headers.get(name)) };
}

async function readMessages(response: Response, framing: Outgoing["framing"], line: Line): Promise<Answer> {
  const messages: string[] = [];
  const framer = framerFor(framing, response.headers.get("content-type") ?? "")(messages);
  const failure = await readText(response, line, (text) => {
    framer.feed(text);
    line.heard(messages.splice(0));
  });
  if (failure) return failure;
  framer.end();
  if (messages.length > 0) line.heard(messages);
  return { status: 200 };
}

/** Some servers stream, or do not, whatever they were asked. */
function framerFor(framing: Outgoing["framing"], type: string): (messages: string[]) => Framer {
  if (framing === "lines") return lines;
  if (type.startsWith("text/event-stream")) return events;
  return framing === "whole" || /^(application\/json|text\/html)/.test(type) ? onePiece : events;
}

/** Reads the body to its end, unless it passes the limit. */
async function readText(response: Response, line: Line, onText: (text: string) => void): Promise<Answer | undefined> {
  const reader = response.body?.getReader();
  if (!reader) return undefined;
  const cancel = () => void reader.cancel().catch(() => {});
  line.signal.addEventListener("abort", cancel);
  if (line.signal.aborted) cancel();
  const decoder = new TextDecoder();
  let bytes = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    bytes += piece.value.length;
    if (bytes > MAX_RESPONSE_MIB * 2 ** 20) {
      cancel();
      return { broken: "oversized", detail: `a response may be ${MAX_RESPONSE_MIB} MiB` };
    }
    onText(decoder.decode(piece.value, { stream: true }));
  }
  return undefined;
}

function events(messages: string[]): Framer {
  const parser = createParser({
    onEvent({ event, data }) {
      if (event !== "ping") messages.push(data);
    },
  });
  return { feed: parser.feed, end: () => parser.feed("\n\n") };
}

function lines(messages: string[]): Framer {
  let pending = "";
  return {
    feed(text) {
      const end = text.lastIndexOf("\n") + 1;
      if (end > 0) for (const line of (pending + text.slice(0, end)).split("\n")) messages.push(line);
      pending = (end > 0 ? "" : pending) + text.slice(end);
    },
    end: () => messages.push(pending),
  };
}

function onePiece(messages: string[]): Framer {
  let whole = "";
  return {
    feed(text) {
      whole += text;
    },
    end: () => messages.push(whole),
  };
}
