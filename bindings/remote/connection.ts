// Performs the effects of the programs in src/remote/programs.h, over any transport.
import { onAbort } from "../abort.js";
import { drive, type InputOf, type ResultOf } from "../drive.js";
import type { EffectContext, Handlers } from "../effects/index.js";
import type { RemoteEffects, RemoteEvents, RemotePrograms } from "../effects/remote.js";
import { messageOf } from "../error.js";
import type { ModelTraits } from "../model.js";
import type { Shape } from "./wire.js";

/** What the core is told about a server. It adds what it learns. Never show it: it holds the secrets. */
export interface Server {
  dialect: "openai" | "responses" | "llama" | "ollama";
  /** The base address without its query, or an adapter's name. */
  url: string;
  model?: string;
  /** Texts that no message may hold. */
  secrets?: string[];
  maxRetries: number;
  contextSize?: number;
  structured?: boolean;
  body?: object;
  /** There is nothing more to find out about it. */
  probed?: boolean;
  /** A chat with it has worked. */
  reached?: boolean;
  /** The context that Ollama is asked for. */
  loadedContextSize?: number;
  /** A library sends its requests. */
  adapter?: boolean;
}

export interface Outgoing<Body = object> {
  url: string;
  /** A model to name in the query. */
  model?: string;
  /** Without one, the request is a GET. */
  body?: Body | null;
  /** How the response separates its messages, when they are for the core to read as they come. */
  framing?: "events" | "lines" | "whole";
  /** A shorter silence to allow than the connection's, in milliseconds. */
  timeout?: number;
  /** How to write a chat's messages. */
  shape?: Shape;
}

export interface Answer {
  status?: number;
  /** The response's text, unless it was streamed. */
  body?: string;
  retryAfterMs?: number;
  broken?: "unreachable" | "cut" | "silent" | "oversized";
  detail?: string;
  /** From 0 to 1, at random, so that clients which failed together do not all come back together. */
  jitter?: number;
}

/** A transport's side of one request. */
export interface Line {
  /** Fires when the rest of the response is not wanted. */
  signal: AbortSignal;
  /** Says that something arrived, and hands over the whole messages in it. */
  heard(messages?: string[]): void;
}

/** Sends a request. It may throw when the connection fails. */
export type Transport<Body = object> = (request: Outgoing<Body>, line: Line) => Promise<Answer>;

export interface Connection {
  server: Server;
  traits: ModelTraits;
  transport: Transport<never>;
  /** The longest silence, in milliseconds. */
  timeout: number;
}

const MESSAGE_SEPARATOR = "\x1e";
/** How long to wait for usage, and for a connection that can be used again, once the reply is whole. */
const ENDING_MS = 250;

/** Runs one of the core's remote programs. */
export function converse<Name extends keyof RemotePrograms>(
  connection: Connection,
  program: Name,
  input: Omit<InputOf<Name>, "server">,
  { signal, onText }: { signal?: AbortSignal; onText?: (text: string) => boolean },
): Promise<ResultOf<Name>> {
  let exchange: Exchange | undefined;
  const send: Handlers<RemoteEffects>["send"] = (request, context) => {
    exchange = new Exchange(context, Math.min(connection.timeout, request.timeout ?? Number.POSITIVE_INFINITY));
    return exchange.run(connection.transport, request as Outgoing<never>);
  };
  const onEvent = (report: RemoteEvents) => {
    if (report.text && onText?.(report.text) === false) exchange?.stopReply();
    if (report.ending) exchange?.endSoon();
    Object.assign(connection.server, report.server, report.lesson);
    Object.assign(connection.traits, report.traits);
  };
  return drive(program, { server: connection.server, ...input } as InputOf<Name>, { send, wait }, { signal, onEvent });
}

/** One request and its response. It ends on time even when the transport ignores the signal. */
class Exchange implements Line {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly #context: EffectContext;
  readonly #timeout: number;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #state: "sent" | "answering" | "ending" | "ended" = "sent";
  #resolve!: (answer: Answer) => void;
  #reject!: (error: unknown) => void;

  constructor(context: EffectContext, timeout: number) {
    this.#context = context;
    this.#timeout = timeout;
  }

  run(transport: Transport<never>, request: Outgoing<never>): Promise<Answer> {
    const release = onAbort(this.#context.signal, () => this.#cancel({}));
    const end = () => {
      this.#end();
      release();
    };
    return new Promise((resolve, reject) => {
      this.#resolve = (answer) => {
        end();
        resolve({ ...answer, jitter: Math.random() });
      };
      this.#reject = (error) => {
        end();
        reject(error);
      };
      this.#awaitSound();
      transport(request, this).then(this.#resolve, (error: unknown) =>
        this.#resolve(brokenBy(error, this.#state === "sent" ? "unreachable" : "cut")),
      );
    });
  }

  heard(messages: string[] = []): void {
    if (this.#state === "ended") return;
    if (this.#state !== "ending") {
      this.#state = "answering";
      this.#awaitSound();
    }
    // An empty text would tell the core to stop the reply.
    const text = messages.join(MESSAGE_SEPARATOR);
    try {
      if (text && !this.#context.onText(text)) this.#cancel({ status: 200 });
    } catch (error) {
      this.#reject(error);
      this.#controller.abort();
    }
  }

  stopReply(): void {
    this.#context.onText("");
  }

  endSoon(): void {
    if (this.#state !== "answering") return;
    this.#state = "ending";
    this.#cancelAfter(ENDING_MS, { status: 200 });
  }

  #awaitSound(): void {
    this.#cancelAfter(this.#timeout, { broken: "silent", detail: `nothing came for ${this.#timeout} ms` });
  }

  #cancelAfter(milliseconds: number, answer: Answer): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#cancel(answer), milliseconds);
  }

  #cancel(answer: Answer): void {
    this.#resolve(answer);
    this.#controller.abort();
  }

  #end(): void {
    this.#state = "ended";
    clearTimeout(this.#timer);
  }
}

function wait({ milliseconds }: { milliseconds: number }, { signal }: EffectContext): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      release();
      resolve();
    };
    const timer = setTimeout(done, milliseconds);
    const release = onAbort(signal, done);
  });
}

/** Only text leaves here, for the core to redact: the error itself may hold the request's headers. */
function brokenBy(error: unknown, broken: Answer["broken"]): Answer {
  // Node's fetch says "fetch failed", and keeps the reason in `cause`.
  const cause = (error as { cause?: { message?: string; code?: string } } | null)?.cause;
  const gaveUpWaiting = cause?.code === "UND_ERR_HEADERS_TIMEOUT" || cause?.code === "UND_ERR_BODY_TIMEOUT";
  return { broken: gaveUpWaiting ? "silent" : broken, detail: cause?.message || cause?.code || messageOf(error) };
}
