import { PipitError } from "../error.js";
import type { OptionNames } from "../known-options.js";
import type { Connection, Server } from "./connection.js";
import { httpTransport } from "./http.js";

export interface PatienceOptions {
  /** How often to send a request again after a failure that may pass. The default is 2. */
  maxRetries?: number;
  /** The longest silence from the server, in milliseconds. The default is 300,000, as in Node's own `fetch`. */
  timeout?: number;
}

export interface ServerOptions extends PatienceOptions {
  /** By default OpenAI's API, or Ollama on this machine. For OpenAI, `undefined` is refused, as an unset variable. */
  baseURL?: string | URL;
  /** Sent as a bearer token. In a page it is public: point `baseURL` at your own proxy instead. */
  apiKey?: string;
  headers?: HeadersInit;
  fetch?: typeof fetch;
  /** More members for the body of each request, such as `reasoning_effort` or `keep_alive`. */
  body?: object;
}

export const SERVER_OPTIONS: OptionNames<ServerOptions> = {
  ...{ baseURL: true, apiKey: true, headers: true, fetch: true, body: true },
  ...{ maxRetries: true, timeout: true },
};

/** Timers treat a longer time as none. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export function invalidOption(message: string): never {
  throw new PipitError("invalid-option", message);
}

export function checkWholeNumber(name: string, value: number | undefined, least: number): void {
  if (value === undefined || (Number.isInteger(value) && value >= least)) return;
  invalidOption(`\`${name}\` must be a whole number, ${least} or more.`);
}

export function patience({ maxRetries = 2, timeout = 300_000 }: PatienceOptions) {
  checkWholeNumber("maxRetries", maxRetries, 0);
  if (!(typeof timeout === "number" && timeout > 0))
    invalidOption("`timeout` must be a positive number of milliseconds.");
  return { maxRetries, timeout: Math.min(timeout, MAX_TIMER_MS) };
}

/** Checks the options, and makes a connection over HTTP. No message here repeats a value: any may be a key. */
export function httpConnection(dialect: "openai" | "ollama", options: ServerOptions & { model?: string }): Connection {
  const fallback = dialect === "ollama" ? "http://127.0.0.1:11434" : "https://api.openai.com/v1";
  // An unset environment variable must not send a private server's prompts and key to OpenAI.
  if (dialect === "openai" && "baseURL" in options && !options.baseURL) {
    invalidOption("`baseURL` is empty. Give the server's address, or leave the option out to use OpenAI.");
  }
  const base = readAddress(options.baseURL ?? fallback);
  const { model, body } = options;
  const needsModel = dialect === "ollama" || options.baseURL === undefined;
  if (model === undefined ? needsModel : typeof model !== "string" || !model) {
    invalidOption("`model` must be the name that the server knows the model by.");
  }
  if (options.fetch !== undefined && typeof options.fetch !== "function") invalidOption("`fetch` must be a function.");
  const headers = readHeaders(options);
  const { maxRetries, timeout } = patience(options);
  const url = base.origin + base.pathname.replace(/\/+$/, "");
  const server: Server = { dialect, url, model, body, maxRetries, secrets: secretsIn(headers, base) };
  const transport = httpTransport({ fetch: options.fetch, headers, query: base.search });
  return { server, transport, timeout, traits: {} };
}

function readAddress(address: string | URL): URL {
  const page = globalThis.location?.href;
  const url = URL.canParse(address, page) ? new URL(address, page) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    invalidOption('`baseURL` must be an http or https address, such as "http://127.0.0.1:8080/v1".');
  }
  if (url.username || url.password) invalidOption("`baseURL` cannot hold a password. Use `apiKey` or `headers`.");
  return url;
}

function readHeaders({ apiKey, headers }: ServerOptions): Record<string, string> {
  try {
    const all = new Headers(headers);
    // A key read from a file often has a BOM or a last newline.
    if (apiKey?.trim() && !all.has("authorization")) all.set("authorization", `Bearer ${apiKey.trim()}`);
    return Object.fromEntries(all);
  } catch {
    invalidOption("`apiKey` and `headers` must be text that fits an HTTP header: one line of Latin characters.");
  }
}

function secretsIn(headers: Record<string, string>, base: URL): string[] {
  const credentials = Object.values(headers).map((value) => value.replace(/^(Bearer|Basic|Token) +/i, ""));
  const values = [...credentials, ...base.searchParams.values()];
  const spellings = values.flatMap((value) => [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1)]);
  // The longest go first, since one may hold another.
  return [...new Set([base.search, ...spellings])].sort((a, b) => b.length - a.length);
}
