import { machine } from "#engine-host";
import { onAbort } from "../abort.js";
import { messageOf, PipitError } from "../error.js";
import { type CallOptions, Channel, disposed } from "./channel.js";
import { portableSource } from "./files/source.js";
import type { ModelKind, ModelSource } from "./files/types.js";
import { engineModule } from "./module.js";
import { checkNumber, checkSource, chooseThreads, type EngineOptions } from "./options.js";
import type { Calls, ModelFacts, ModelSetup, Notice } from "./protocol.js";

export interface RequestOptions {
  /** Rejects the request at once, with its reason. */
  signal?: AbortSignal;
  /** When it returns false, the request stops and resolves with what it has. */
  onNotice?: (notice: Notice) => boolean | undefined;
}

const TEXTS_PER_REQUEST = 64;

const abandoned = new FinalizationRegistry<{ channel?: Channel }>(({ channel }) => channel?.close());

/** A model in a worker. Requests take turns, and one that finds the worker dead starts another. */
export class Connection {
  threads: number;
  /** Set before `open` resolves. */
  facts!: ModelFacts;
  readonly #setup: ModelSetup;
  readonly #options: EngineOptions;
  /** Apart from the rest, so that a model which nobody can reach still has its worker ended. */
  readonly #current: { channel?: Channel } = {};
  readonly #disposal = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();

  static async open(
    kind: ModelKind,
    source: ModelSource | undefined,
    options: EngineOptions,
    settings: ModelSetup["settings"],
  ) {
    checkSource(kind, source);
    checkNumber("maxMemory", options.maxMemory, 1, Number.POSITIVE_INFINITY, false);
    const { cacheDir, hubUrl, hubToken, revision, sha256, size, quantization, stallTimeoutMs, maxMemory } = options;
    const files = { cacheDir, hubUrl, hubToken, revision, sha256, size, quantization, stallTimeoutMs, maxMemory };
    const connection = new Connection({ kind, source: portableSource(source), files, settings }, options);
    try {
      await connection.#enqueue(options.signal, (stop) => connection.#ready(stop));
    } catch (error) {
      // A download gets to stop cleanly, so that it can be resumed.
      void connection.#queue.then(() => connection.dispose());
      throw error;
    }
    return connection;
  }

  private constructor(setup: ModelSetup, options: EngineOptions) {
    this.#setup = setup;
    this.#options = options;
    this.threads = chooseThreads(options, machine());
    abandoned.register(this, this.#current);
  }

  request<Call extends keyof Calls>(call: Call, input: Calls[Call][0], { signal, onNotice }: RequestOptions = {}) {
    return this.#enqueue(signal, async (stop) => {
      const channel = await this.#ready(stop);
      return listening(stop, onNotice, (options) => channel.call(call, input, options));
    });
  }

  dispose(): void {
    this.#disposal.abort(disposed());
    this.#current.channel?.close();
  }

  /** An aborted request rejects at once, but keeps its turn until the worker has stopped. */
  #enqueue<T>(signal: AbortSignal | undefined, work: (stop: AbortController) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const stop = new AbortController();
      const release = onAbort(signal, () => {
        stop.abort(signal?.reason);
        reject(signal?.reason);
      });
      this.#queue = this.#queue
        .then(() => work(stop))
        .then(resolve, reject)
        .finally(release);
    });
  }

  async #ready(stop: AbortController): Promise<Channel> {
    stop.signal.throwIfAborted();
    this.#disposal.signal.throwIfAborted();
    if (this.#current.channel?.closed === false) return this.#current.channel;
    const onNotice = (notice: Notice) => void ("progress" in notice && this.#options.onProgress?.(notice.progress));
    let isCramped = false;
    try {
      const started = await this.#start();
      const { channel } = started;
      isCramped = started.isCramped;
      this.facts = await listening(stop, onNotice, (options) => channel.call("load", this.#setup, options));
      return channel;
    } catch (error) {
      this.#current.channel?.close();
      if (!isCramped || this.threads === 1 || (error as PipitError).code !== "out-of-memory") throw error;
      // A memory that is not shared is not reserved in advance, and so may grow further.
      this.threads = 1;
      return this.#ready(stop);
    }
  }

  async #start(): Promise<{ channel: Channel; isCramped: boolean }> {
    // The worker starts while the module compiles.
    const channel = new Channel();
    this.#current.channel = channel;
    try {
      const module = await engineModule(this.threads);
      const setup = { module, threads: this.threads, maxMemory: this.#options.maxMemory };
      return { channel, ...(await channel.call("start", setup)) };
    } catch (error) {
      channel.close();
      if (this.threads === 1 || this.#disposal.signal.aborted) throw error;
      // A device may refuse shared memory of any useful size.
      this.threads = 1;
      return this.#start();
    }
  }
}

/** A long list goes in parts, so that the engine holds few texts at once, and a search can go between two parts. */
export async function inParts<T>(texts: string[], request: (part: string[]) => Promise<T[]>): Promise<T[]> {
  const results: T[] = [];
  for (let start = 0; start < texts.length; start += TEXTS_PER_REQUEST) {
    results.push(...(await request(texts.slice(start, start + TEXTS_PER_REQUEST))));
  }
  return results;
}

/** Makes a call whose notices go to the caller's own function, which may ask for a stop, or throw. */
async function listening<T>(
  stop: AbortController,
  listener: RequestOptions["onNotice"],
  call: (options: CallOptions) => Promise<T>,
): Promise<T> {
  let failure: PipitError | undefined;
  const onNotice = (notice: Notice) => {
    try {
      if (!stop.signal.aborted && listener?.(notice) === false) stop.abort();
    } catch (cause) {
      failure = new PipitError("callback-failed", `A callback threw: ${messageOf(cause)}`, { cause });
      stop.abort();
    }
  };
  const output = await call({ signal: stop.signal, onNotice }).catch((error: unknown) =>
    Promise.reject(failure ?? error),
  );
  if (failure) throw failure;
  return output;
}
