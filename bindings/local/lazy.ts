import { unlessAborted } from "../abort.js";
import type { GenerateOptions, LoadableModel, LoadOptions, Model, ScoreRequest } from "../model.js";
import { disposed } from "./channel.js";
import { companionFor } from "./companion.js";
import { isCached, modelStatus } from "./files/index.js";
import type { ModelSource, ModelStatus } from "./files/types.js";
import type { LocalGenerateRequest, LocalModel, LocalModelOptions, openModel } from "./model.js";

/** A load, and those who wait for it. */
interface Attempt {
  model: Promise<LocalModel>;
  stop: AbortController;
  waiting: Set<LoadOptions>;
}

/** A local model of which nothing is downloaded or loaded until it is needed. An `Agent` first tries without it. */
export class LazyModel implements LoadableModel {
  readonly embedder: NonNullable<Model["embedder"]>;
  readonly #source: ModelSource | undefined;
  readonly #options: LocalModelOptions;
  readonly #open: typeof openModel;
  readonly #name: string | undefined;
  readonly #disposeEmbedder: () => void;
  #attempt: Attempt | undefined;
  #model: LocalModel | undefined;
  #isDisposed = false;

  /** `name` stands in for that of its file. */
  constructor(source: ModelSource | undefined, options: LocalModelOptions, open: typeof openModel, name?: string) {
    this.#source = source;
    this.#options = options;
    this.#open = open;
    this.#name = name;
    ({ embedder: this.embedder, dispose: this.#disposeEmbedder } = companionFor(source, options));
  }

  get isLoaded(): boolean {
    return this.#model !== undefined;
  }

  /** Whether it loads with no download. This needs no network. */
  isCached(): Promise<boolean> {
    return isCached(this.#source, this.#options);
  }

  /** How much there is to download, which may take one request. */
  async status({ signal }: { signal?: AbortSignal } = {}): Promise<ModelStatus> {
    const status = await modelStatus(this.#source, { ...this.#options, signal });
    return { ...status, name: this.#name ?? status.name };
  }

  /** Loads it now, once. A download stops when all who wait for it have aborted, and the next call goes on with it. */
  async load(options: LoadOptions = {}): Promise<LocalModel> {
    if (this.#isDisposed) throw disposed();
    if (this.#model) return this.#model;
    options.signal?.throwIfAborted();
    this.#attempt ??= this.#start();
    const attempt = this.#attempt;
    const waiter = { ...options };
    attempt.waiting.add(waiter);
    try {
      return await unlessAborted(attempt.model, options.signal);
    } finally {
      attempt.waiting.delete(waiter);
      if (attempt.waiting.size === 0) {
        this.#attempt = undefined;
        if (!this.#model) attempt.stop.abort();
      }
    }
  }

  async traits(signal?: AbortSignal) {
    return (await this.load({ signal })).traits();
  }

  async generate(request: LocalGenerateRequest, options: Partial<GenerateOptions> = {}) {
    return (await this.load({ signal: options.signal })).generate(request, options);
  }

  async score(request: ScoreRequest, options: { signal?: AbortSignal } = {}) {
    return (await this.load(options)).score(request, options);
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#attempt?.stop.abort(disposed());
    this.#model?.dispose();
    this.#disposeEmbedder();
  }

  #start(): Attempt {
    const stop = new AbortController();
    const waiting = new Set<LoadOptions>();
    const onProgress: LoadOptions["onProgress"] = (progress) => {
      for (const each of [this.#options, ...waiting])
        each.onProgress?.({ ...progress, name: this.#name ?? progress.name });
    };
    const opening = this.#open(this.#source, { ...this.#options, embedder: false, onProgress, signal: stop.signal });
    const model = opening.then((loaded) => {
      if (stop.signal.aborted) loaded.dispose();
      stop.signal.throwIfAborted();
      this.#model = loaded;
      return loaded;
    });
    return { model, stop, waiting };
  }
}
