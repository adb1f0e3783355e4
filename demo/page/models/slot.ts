import { type Model, openaiModel } from "pipit-agent";
import { type LazyModel, type LocalModel, localModel, type ModelProgress } from "pipit-agent/local";
import { Saved } from "../shell/saved.js";
import { count } from "../shell/view.js";
import { bytesToFetch, locate, PRESETS, presetNamed, shortName } from "./catalog.js";
import { taskReader } from "./embedder.js";
import { problemOf } from "./problems.js";

export type Choice =
  | { kind: "hub"; name: string }
  | { kind: "file"; file: File }
  | { kind: "endpoint"; baseURL: string; model?: string; apiKey?: string };

export type SlotState =
  | { phase: "checking" | "ready" }
  | { phase: "asking"; bytes: number }
  | { phase: "loading"; doing: string; progress?: ModelProgress }
  | { phase: "failed"; message: string };

interface Loading {
  signal: AbortSignal;
  onProgress(progress: ModelProgress): void;
  say(doing: string): void;
}

const GREETING = { messages: [{ role: "user" as const, content: "Say OK." }], maxTokens: 16 };

const SUMMARIES = { checking: "checking", asking: "not downloaded", loading: "loading", failed: "not loaded" };

/** A view's model, from choosing it to having it ready. Nothing is downloaded until the person has seen its size. */
export class ModelSlot {
  state: SlotState = { phase: "checking" };
  choice: Choice;
  model: Model | LocalModel | LazyModel | undefined;
  readonly #saved: Saved<Choice>;
  #attempt = new AbortController();

  /** `host` is drawn again after each change, and tells the page with the event "model-change". */
  constructor(
    readonly view: "assistant" | "coding",
    private readonly host: HTMLElement & { requestUpdate(): void },
  ) {
    this.#saved = new Saved<Choice>(`model/${view}`, { kind: "hub", name: PRESETS.default.name });
    this.choice = this.#saved.value;
  }

  get label(): string {
    const { choice } = this;
    if (choice.kind === "endpoint") return choice.model || "Endpoint";
    return choice.kind === "file"
      ? shortName(choice.file.name)
      : (presetNamed(choice.name)?.label ?? shortName(choice.name));
  }

  get summary(): string {
    const { model, state } = this;
    if (state.phase !== "ready") return SUMMARIES[state.phase];
    if (model && "isLoaded" in model) return model.isLoaded ? "loaded" : "only if needed";
    return model && "threads" in model ? count(model.threads, "thread") : "remote";
  }

  choose(choice: Choice): Promise<void> {
    this.choice = choice;
    // A key is never stored, and a page cannot open a file again by itself.
    if (choice.kind !== "file") this.#saved.value = choice.kind === "hub" ? choice : { ...choice, apiKey: undefined };
    return this.check();
  }

  /** Stops any loading. Then it loads at once if all is here, and otherwise asks first. */
  check({ thenLoad = true } = {}): Promise<void> {
    return this.#try(async (signal) => {
      this.#show({ phase: "checking" });
      const { choice } = this;
      const bytes = choice.kind === "hub" && !this.#isLazy ? await bytesToFetch(choice.name, signal) : 0;
      signal.throwIfAborted();
      if (bytes === 0 && thenLoad) await this.load();
      else this.#show({ phase: "asking", bytes });
    });
  }

  load(): Promise<void> {
    return this.#try(async (signal) => {
      const say = (doing: string, progress?: ModelProgress) =>
        signal.aborted || this.#show({ phase: "loading", doing, progress });
      const loading = { signal, say, onProgress: (progress: ModelProgress) => say(describe(progress), progress) };
      say("Starting");
      const model = await this.#open(loading);
      if (signal.aborted) return release(model);
      this.model = model;
      this.#show({ phase: "ready" });
    });
  }

  /** Tells the page that the model, which may have loaded itself, looks different. */
  refresh(): void {
    this.#show(this.state);
  }

  /** The assistant has its memory, and its chat asks before a download. */
  get #isLazy(): boolean {
    return this.view === "assistant";
  }

  async #open({ signal, onProgress, say }: Loading): Promise<Model> {
    const { choice } = this;
    if (choice.kind === "endpoint") {
      say("Trying the endpoint");
      const { kind: _, ...server } = choice;
      // Only a reply shows that the address, the key and the model's name are all right.
      await openaiModel({ ...server, maxRetries: 0 }).generate(GREETING, { signal });
      return openaiModel(server);
    }
    say(`Loading ${this.label}`);
    // The assistant's memory has a reader of its own.
    const embedder = this.#isLazy ? undefined : taskReader;
    if (choice.kind === "file") return localModel(choice.file, { signal, embedder });
    const { source, pending, stallTimeoutMs } = await locate(choice.name);
    // Asking a server that has yet to fetch the model for its size would set it fetching.
    const size = pending ? presetNamed(choice.name)?.bytes : undefined;
    if (this.#isLazy) return localModel(source, { lazy: true, size, stallTimeoutMs, savePrompts: true });
    if (pending) say("The demo's server is fetching this model first. Its terminal shows the progress");
    return localModel(source, { signal, onProgress, stallTimeoutMs, embedder, savePrompts: true });
  }

  /** Work that a later choice has replaced ends silently. */
  async #try(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.#attempt.abort();
    this.#attempt = new AbortController();
    const { signal } = this.#attempt;
    // An answer that is being written ends as stopped, before its model goes.
    this.host.querySelector("pipit-chat")?.stop();
    release(this.model);
    this.model = undefined;
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      console.error(error);
      this.#show({ phase: "failed", message: problemOf(error, this.choice) });
    }
  }

  #show(state: SlotState): void {
    this.state = state;
    this.host.requestUpdate();
    this.host.dispatchEvent(new CustomEvent("model-change", { detail: this, bubbles: true }));
  }
}

function release(model: ModelSlot["model"]): void {
  if (model && "dispose" in model) model.dispose();
}

function describe({ phase, name, loaded, total }: ModelProgress): string {
  if (phase === "wait") return `Another tab is downloading ${shortName(name)}. This one will share it`;
  return `${loaded === total ? "Loading" : "Downloading"} ${shortName(name)}`;
}
