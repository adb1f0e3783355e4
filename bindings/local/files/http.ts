import { onAbort } from "../../abort.js";
import { messageOf, PipitError } from "../../error.js";

export interface Connection {
  stallTimeoutMs: number;
  signal?: AbortSignal;
  /** `fetch` drops it when a redirect leads to another origin. */
  token?: string;
  /** Gives a token to try once the server has refused a request without one. A stale one would fail public files. */
  spareToken?: () => Promise<string | undefined>;
  isOffline?: boolean;
  /** What to do about a 401, 403 or 404. */
  advice: string;
}

export interface Reply {
  /** Where in the file the body starts: 0 when the server ignored the range. */
  start: number;
  /** Where the body ends, if the server says. */
  end: number | undefined;
  headers: Headers;
  body: AsyncIterable<Uint8Array>;
  close(): void;
}

const RESUME = "Try again: the download goes on where it stopped.";
const NOT_FOUND = [401, 403, 404, 410];
const TOO_MANY_REQUESTS = 429;
const MOST_WAITS = 3;

/** An address fit for messages and listings: its query may hold a signature. */
export const displayAddress = (url: URL) => url.origin + url.pathname;

/** One request. Each wait for the server is timed, and the time that the caller takes between waits is not. */
class Exchange {
  readonly #controller = new AbortController();
  readonly #abort = () => this.#controller.abort();

  constructor(
    readonly url: URL,
    readonly connection: Connection,
  ) {
    connection.signal?.throwIfAborted();
    connection.signal?.addEventListener("abort", this.#abort);
  }

  send(range: string | undefined): Promise<Response> {
    const { token } = this.connection;
    const headers = { ...(range && { range }), ...(token && { authorization: `Bearer ${token}` }) };
    // Without "no-store" a browser would keep a second copy of the model.
    return this.#wait(fetch(this.url, { headers, cache: "no-store", signal: this.#controller.signal }));
  }

  async *chunks(response: Response): AsyncGenerator<Uint8Array> {
    try {
      const reader = response.body?.getReader();
      while (reader) {
        const { done, value } = await this.#wait(reader.read());
        if (done) return;
        yield value;
      }
    } finally {
      this.close();
    }
  }

  close(): void {
    this.connection.signal?.removeEventListener("abort", this.#abort);
    this.#abort();
  }

  async #wait<T>(pending: Promise<T>): Promise<T> {
    const { signal, stallTimeoutMs } = this.connection;
    const timer = setTimeout(this.#abort, stallTimeoutMs);
    try {
      return await pending;
    } catch (error) {
      const stalled = this.#controller.signal.aborted;
      this.close();
      signal?.throwIfAborted();
      const reason = stalled
        ? `nothing came for ${stallTimeoutMs / 1000} s`
        : messageOf((error as Error).cause ?? error);
      const advice = `Check the connection and, in a page, that the server allows CORS. ${RESUME}`;
      throw new PipitError("download-failed", `Could not download ${displayAddress(this.url)}: ${reason}. ${advice}`);
    } finally {
      clearTimeout(timer);
    }
  }
}

/** The seconds until a rate limit ends: from the Hub's `RateLimit: "api";r=0;t=55`, or else from `Retry-After`. */
function secondsToWait({ status, headers }: Response): number | undefined {
  const seconds = /;\s*t=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1] ?? headers.get("retry-after") ?? "";
  return status === TOO_MANY_REQUESTS && /^\d+$/.test(seconds) ? Number(seconds) : undefined;
}

function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      release();
      resolve();
    }, ms);
    const release = onAbort(signal, () => {
      clearTimeout(timer);
      reject(signal?.reason);
    });
  });
}

async function takeSpareToken({ status }: Response, connection: Connection): Promise<boolean> {
  if (![...NOT_FOUND, TOO_MANY_REQUESTS].includes(status) || !connection.spareToken) return false;
  connection.token = await connection.spareToken();
  return connection.token !== undefined;
}

/** Sends a request, and again when a token or a short wait would change the answer. */
async function sendPatiently(url: URL, connection: Connection, range: string | undefined) {
  if (connection.isOffline) {
    const fault = `${displayAddress(url)} was not fetched, because HF_HUB_OFFLINE is set.`;
    throw new PipitError("download-failed", `${fault} Unset it, or name a model that is in the cache.`);
  }
  for (let waits = 0; ; ) {
    const exchange = new Exchange(url, connection);
    const hadToken = Boolean(connection.token);
    const response = await exchange.send(range);
    if (!hadToken && (await takeSpareToken(response, connection))) {
      exchange.close();
      continue;
    }
    const waitMs = 1000 * (secondsToWait(response) ?? Number.POSITIVE_INFINITY);
    if (waitMs > connection.stallTimeoutMs || waits++ === MOST_WAITS) return { exchange, response };
    exchange.close();
    await sleep(waitMs, connection.signal);
  }
}

function faultOf(response: Response, { url, connection }: Exchange): PipitError | undefined {
  const { ok, status, headers } = response;
  const address = displayAddress(url);
  if (NOT_FOUND.includes(status)) {
    return new PipitError("model-not-found", `${address} answered ${status}. ${connection.advice}`);
  }
  if (!ok) {
    const seconds = secondsToWait(response);
    const advice = seconds === undefined ? "Wait a little." : `Its rate limit ends in ${seconds} s.`;
    return new PipitError("download-failed", `${address} answered ${status}. ${advice} ${RESUME}`);
  }
  if (!headers.get("content-type")?.startsWith("text/html")) return undefined;
  const advice = "Check the address, and whether the network wants you to sign in.";
  return new PipitError("download-failed", `${address} sent an HTML page in place of the file. ${advice}`);
}

/** Asks for a file from `start` up to `end`. The caller reads the body or closes the reply. */
export async function get(url: URL, connection: Connection, start = 0, end?: number): Promise<Reply> {
  const range = start > 0 || end ? `bytes=${start}-${end ? end - 1 : ""}` : undefined;
  const { exchange, response } = await sendPatiently(url, connection, range);
  const fault = faultOf(response, exchange);
  if (fault) {
    exchange.close();
    if (response.status === 416 && start > 0) return get(url, connection);
    throw fault;
  }
  const { headers } = response;
  const from = response.status === 206 ? start : 0;
  const length = headers.has("content-encoding") ? null : headers.get("content-length");
  return {
    start: from,
    end: length === null ? undefined : from + Number(length),
    headers,
    body: exchange.chunks(response),
    close: () => exchange.close(),
  };
}

/** The bytes from `start` on, whether or not the server honours ranges. It may give more than up to `end`. */
export async function* streamRange(url: URL, connection: Connection, start: number, end?: number) {
  const reply = await get(url, connection, start, end);
  let unwanted = start - reply.start;
  for await (const chunk of reply.body) {
    if (unwanted < chunk.length) yield chunk.subarray(unwanted);
    unwanted = Math.max(unwanted - chunk.length, 0);
  }
}
