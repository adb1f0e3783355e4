import { host } from "#memory-host";
import { unlessAborted } from "../abort.js";
import type { Call } from "../agent/result.js";
import { encode } from "../boundary.js";
import { driveMachine, type Effects, type InputOf, type ResultOf } from "../drive.js";
import type { AddInput, MemoryEvents, MemoryPrograms } from "../effects/memory.js";
import type { Embedder } from "../embedder.js";
import { messageOf, PipitError } from "../error.js";
import { checkOptions, type OptionNames } from "../known-options.js";
import { type MachineApi, newMachine } from "../machine.js";

import { checkEmbedder, Embeddings } from "./embeddings.js";
import { learningEffects } from "./learning-effects.js";
import { memoryModule } from "./module.js";
import { storageEffects } from "./storage-effects.js";
import { queue, turnEffects } from "./turn-effects.js";
import type { AddResult, Example, MemoryOptions, RecallQuery, Recollection, Storage, StoredExample } from "./types.js";
import { bytesOf, VolatileStorage } from "./volatile.js";

interface Abortable {
  signal?: AbortSignal;
}

const MAX_PROMPT_CHARACTERS = 16 << 10;

const OPTIONS: OptionNames<MemoryOptions> = {
  ...{ name: true, path: true, persist: true, snapshot: true },
  ...{ embedder: true, onProgress: true, signal: true },
};

const wantsStore = ({ name, path, persist }: MemoryOptions) =>
  name !== undefined || path !== undefined || persist === true;

function chooseStorage(options: MemoryOptions): Storage {
  const { name, path, persist, snapshot } = options;
  const isStored = wantsStore(options);
  if ((isStored && persist === false) || (name !== undefined && path !== undefined)) {
    throw new PipitError("invalid-option", "Give only one of name, path and persist: false.");
  }
  if (name !== undefined && (typeof name !== "string" || !/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]{0,63}$/u.test(name))) {
    throw new PipitError("invalid-option", "A memory's name has up to 64 letters, digits, spaces and . _ -.");
  }
  const isVolatile = persist === false || (snapshot !== undefined && !isStored);
  const storage = isVolatile ? undefined : host.openStorage({ name: name ?? "default", path });
  if (storage || !isStored) return storage ?? new VolatileStorage(snapshot);
  throw new PipitError(
    "unsupported",
    "This runtime has no storage. Open a memory from a snapshot, or import its examples.",
  );
}

/** Examples of requests and their calls, and what can be learned from them. src/memory/programs.h does the work. */
export class Memory {
  /** An instance of its own, which the garbage collector frees whole. */
  #core: MachineApi | undefined;
  readonly #embeddings: Embeddings;
  readonly #storage: Storage;
  readonly #release: () => void;
  readonly #inTurn = queue();
  /** Changes keep their order, so that the last word on a prompt stays. */
  readonly #inOrder = queue();
  /** The tools of the latest request as JSON, and a number that changes with them. */
  #tools = { json: "[]", id: 0 };
  /** Kept here, since the core holds only a part of the store during a change, and nothing after one that failed. */
  #size = 0;

  private constructor(core: MachineApi, embedder: Embedder, storage: Storage, release: () => void) {
    this.#core = core;
    this.#embeddings = new Embeddings(embedder);
    this.#storage = storage;
    this.#release = release;
  }

  /** With no options, a store that lasts, and the default local embedder. */
  static async open(options: MemoryOptions = {}): Promise<Memory> {
    if (typeof options !== "object" || options === null) {
      throw new PipitError("invalid-option", "Memory.open takes options, such as { path } or { name }.");
    }
    checkOptions("a memory", options, OPTIONS);
    const storage = chooseStorage(options);
    const base = wantsStore(options) && options.snapshot !== undefined ? bytesOf(options.snapshot) : undefined;
    const given = options.embedder;
    const own = given === undefined || typeof given === "string" ? await host.loadEmbedder(given, options) : undefined;
    const embedder = own ?? (given as Embedder);
    try {
      checkEmbedder(embedder);
      const memory = new Memory(await memoryModule.instantiate<MachineApi>(), embedder, storage, () => own?.dispose());
      await memory.#run("memory.open", { embedder: embedder.id, place: storage.place, bytes: base }, options.signal);
      return memory;
    } catch (error) {
      own?.dispose();
      throw error;
    }
  }

  /** How many examples it held when it last read or changed its store. */
  get size(): number {
    this.#live();
    return this.#size;
  }

  /** The embedder that it was given, or that it loaded. */
  get embedder(): Embedder {
    return this.#embeddings.embedder;
  }

  /**
   * Stores examples, and learns from them. All are added, or none. One example by itself is a correction, and always
   * wins. A list is an app's seeds: a changed one takes effect, and an unchanged one does not undo its correction.
   */
  async add(given: Example | readonly Example[], { signal }: Abortable = {}): Promise<AddResult> {
    return this.#add({ examples: asJson([given].flat()), alone: !Array.isArray(given) }, signal);
  }

  /** Adds the examples in JSON Lines, as `export` writes them, as seeds. A bad line is named, and nothing is added. */
  async import(lines: string | Uint8Array, { signal }: Abortable = {}): Promise<AddResult> {
    const bytes = typeof lines === "string" ? new TextEncoder().encode(lines) : lines;
    if (!(bytes instanceof Uint8Array))
      throw new PipitError("invalid-option", "import takes JSON Lines as text or bytes.");
    return this.#add({ bytes }, signal);
  }

  /**
   * Stores an action that ran, with the arguments that came from its prompt. It never replaces an example that `add`
   * taught, and `recall` never hands it out.
   */
  learn({ prompt, tool, args }: Call & { prompt: string }, { signal }: Abortable = {}): Promise<AddResult> {
    return this.#add({ action: { prompt, tool, args, learned: true } }, signal);
  }

  /** The oldest first. */
  async list({ signal }: Abortable = {}): Promise<StoredExample[]> {
    return (await this.#read("memory.list", undefined, signal)).map(({ corrects: _, ...example }) => example);
  }

  /** JSON Lines. A correction names the seed's call that it overrules, so that it stands wherever it is imported. */
  async export({ signal }: Abortable = {}): Promise<string> {
    const examples = await this.#read("memory.list", undefined, signal);
    return examples.map((example) => `${JSON.stringify(example)}\n`).join("");
  }

  /** The examples with their vectors and all that was learned, for `Memory.open({ snapshot })`. */
  async snapshot({ signal }: Abortable = {}): Promise<Uint8Array> {
    const store = storageEffects(this.#storage);
    const { bytes } = await this.#read("memory.snapshot", undefined, signal, store.effects);
    return new Uint8Array(await new Blob([bytes, ...store.frames] as BlobPart[]).arrayBuffer());
  }

  /** Removes the examples with exactly these prompts. Returns how many there were. */
  async remove(
    examples: string | { prompt: string } | readonly (string | { prompt: string })[],
    { signal }: Abortable = {},
  ): Promise<number> {
    const prompts = [examples].flat().map((example) => (typeof example === "string" ? example : example?.prompt));
    if (!prompts.every((prompt) => typeof prompt === "string")) {
      throw new PipitError("invalid-option", "remove takes prompts, or examples that have them.");
    }
    return this.#inOrder(() => this.#run("memory.remove", { prompts }, signal));
  }

  async clear({ signal }: Abortable = {}): Promise<void> {
    await this.#inOrder(() => this.#run("memory.clear", undefined, signal));
  }

  /** The nearest examples, and what they propose for these tools. An agent calls this for each request. */
  async recall(query: string | RecallQuery, { signal }: Abortable = {}): Promise<Recollection> {
    const {
      prompt: whole,
      tools = [],
      threshold = 0.5,
      read = [],
    }: RecallQuery = typeof query === "string" ? { prompt: query } : (query ?? {});
    if (typeof whole !== "string" || !Number.isFinite(threshold)) {
      throw new PipitError("invalid-option", "recall needs a prompt as text, and a threshold that is a number.");
    }
    if (!Array.isArray(read) || !read.every((name) => typeof name === "string")) {
      throw new PipitError("invalid-option", "read must be a list of tools' names.");
    }
    const prompt = whole.slice(0, MAX_PROMPT_CHARACTERS);
    const json = encode(tools);
    if (json !== this.#tools.json) this.#tools = { json, id: this.#tools.id + 1 };
    const input = { prompt, threshold, read, toolsId: this.#tools.id };
    return this.#read("memory.recall", input, signal, { "memory.tools": () => tools });
  }

  /** Lets go of its memory, and of the embedder if it loaded that itself. What was added is already saved. */
  dispose(): void {
    this.#core = undefined;
    this.#release();
  }

  #live(): MachineApi {
    if (this.#core) return this.#core;
    throw new PipitError("disposed", "This memory was disposed. Open it again.");
  }

  #add(input: AddInput, signal?: AbortSignal): Promise<AddResult> {
    return this.#inOrder(() => this.#run("memory.add", input, signal));
  }

  /** Rejects as soon as the signal fires, since it changes nothing. */
  #read<Name extends keyof MemoryPrograms>(name: Name, input: InputOf<Name>, signal?: AbortSignal, own?: Effects) {
    return unlessAborted(this.#run(name, input, signal, own), signal);
  }

  /** The effects heed the signal, and the driver does not: a save that has begun must be seen to its end. */
  async #run<Name extends keyof MemoryPrograms>(
    name: Name,
    input: InputOf<Name>,
    signal?: AbortSignal,
    own?: Effects,
  ): Promise<ResultOf<Name>> {
    const core = this.#live();
    const turns = turnEffects(this.#inTurn, this.#storage, signal, () => {
      signal?.throwIfAborted();
      this.#live();
    });
    const learning = learningEffects(core, this.#embeddings, signal);
    const effects = { ...turns.effects, ...learning.effects, ...storageEffects(this.#storage).effects, ...own };
    const onEvent = ({ size }: MemoryEvents) => (this.#size = size);
    try {
      return await driveMachine(newMachine(core), name, input, effects, { onEvent });
    } catch (cause) {
      signal?.throwIfAborted();
      if (cause instanceof PipitError && cause.code === "embedder-failed") this.#embeddings.forget();
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      const message = `Memory crashed (${cause.message}). Open it again, and please report it.`;
      throw new PipitError("internal", message, { cause });
    } finally {
      await learning.release();
      await turns.release();
    }
  }
}

/** Fails clearly on what JSON cannot hold, such as a BigInt or a cycle. */
function asJson(examples: readonly Example[]): Example[] {
  try {
    // An invalid Date would be written as null, which means no date.
    const named = (it: Example) => (it?.now instanceof Date ? { ...it, now: it.now.toJSON() ?? String(it.now) } : it);
    return JSON.parse(JSON.stringify(examples.map(named)));
  } catch (cause) {
    throw new PipitError("invalid-example", `An example is not JSON, so nothing was added: ${messageOf(cause)}`, {
      cause,
    });
  }
}
