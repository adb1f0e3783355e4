import { host } from "#memory-host";
import { unlessAborted } from "../abort.js";
import type { Call } from "../agent/result.js";
import { encode } from "../boundary.js";
import type { Embedder } from "../embedder.js";
import { messageOf, PipitError } from "../error.js";
import { checkOptions, type OptionNames } from "../known-options.js";
import type { ToolDefinition } from "../model.js";
import { pacer } from "../pace.js";
import { checkClocks } from "./clock.js";
import { type AnyCore, Core, type Prepared } from "./core.js";
import { checkEmbedder, type Embedded, Embeddings, MAX_KEPT, pack } from "./embeddings.js";
import { withNotes } from "./notes.js";
import { catchUp, explain, takeSave } from "./sync.js";
import type { AddResult, Example, MemoryOptions, RecallQuery, Recollection, Storage, StoredExample } from "./types.js";
import { bytesOf, VolatileStorage } from "./volatile.js";

interface Abortable {
  signal?: AbortSignal;
}

/** Between two parts of a long job, a page can draw and a lock can be renewed. */
const EXAMPLES_PER_PART = 32;
const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
/** Checking whether more examples than this teach anything new takes longer than learning their tools again. */
const MAX_CHECKED = 32;
const MAX_SAVE_TRIES = 12;
const MAX_PROMPT_CHARACTERS = 16 << 10;

const promptsOf = (examples: StoredExample[]) => examples.map(({ prompt }) => prompt);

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

/** Examples of requests and their calls, and what can be learned from them. */
export class Memory {
  #core: Core | undefined;
  readonly #embeddings: Embeddings;
  readonly #storage: Storage;
  readonly #release: () => void;
  /** The last job that uses the core. Jobs take turns. */
  #turn: Promise<unknown> = Promise.resolve();
  /** The last change that was asked for. Changes keep their order, so that the last word on a prompt stays. */
  #lastChange: Promise<unknown> = Promise.resolve();
  /** The tools that the core has, as JSON. */
  #tools = "[]";
  /** Kept here, since the core holds only a part of the store during a change, and nothing after one that failed. */
  #size = 0;

  private constructor(core: Core, embedder: Embedder, storage: Storage, release: () => void) {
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
      const memory = new Memory(await Core.create(embedder.id), embedder, storage, () => own?.dispose());
      if (base) memory.#live().call("setBase", null, base);
      await memory.#load(options.signal);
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
    const input = { examples: asJson([given].flat()), alone: !Array.isArray(given) };
    return this.#add((core) => core.call("prepare", input), signal);
  }

  /** Adds the examples in JSON Lines, as `export` writes them, as seeds. A bad line is named, and nothing is added. */
  async import(lines: string | Uint8Array, { signal }: Abortable = {}): Promise<AddResult> {
    const bytes = typeof lines === "string" ? new TextEncoder().encode(lines) : lines;
    if (!(bytes instanceof Uint8Array))
      throw new PipitError("invalid-option", "import takes JSON Lines as text or bytes.");
    return this.#add((core) => core.call("prepareLines", null, bytes), signal);
  }

  /**
   * Stores an action that ran, with the arguments that came from its prompt. It never replaces an example that `add`
   * taught, and `recall` never hands it out.
   */
  learn({ prompt, tool, args }: Call & { prompt: string }, { signal }: Abortable = {}): Promise<AddResult> {
    return this.#add((core) => core.call("prepareAction", { prompt, tool, args, learned: true }), signal);
  }

  /** The oldest first. */
  async list({ signal }: Abortable = {}): Promise<StoredExample[]> {
    return (await this.#read((core) => core.call("list"), signal)).map(({ corrects: _, ...example }) => example);
  }

  /** JSON Lines. A correction names the seed's call that it overrules, so that it stands wherever it is imported. */
  async export({ signal }: Abortable = {}): Promise<string> {
    const examples = await this.#read((core) => core.call("list"), signal);
    return examples.map((example) => `${JSON.stringify(example)}\n`).join("");
  }

  /** The examples with their vectors and all that was learned, for `Memory.open({ snapshot })`. */
  async snapshot({ signal }: Abortable = {}): Promise<Uint8Array> {
    const { header, frames } = await this.#read((core) => takeSave(core, true), signal);
    return new Uint8Array(await new Blob([header, ...frames] as BlobPart[]).arrayBuffer());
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
    const remove = async (core: Core) => prompts.filter((prompt) => core.call("remove", prompt)).length;
    return this.#inOrder(() => this.#change(remove, signal));
  }

  async clear({ signal }: Abortable = {}): Promise<void> {
    await this.#inOrder(() => this.#change(async (core) => core.call("clear"), signal));
    // That brings a snapshot's examples back.
    if (this.#core?.call("isOffBase")) await this.#read(() => {}, signal);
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
    const embedded = await this.#embeddings.of(this.#live().call("queryTexts", prompt), true, signal);
    return this.#read(async (core) => {
      await this.#offer(core, tools, signal);
      return withNotes(core, [{ prompt }], embedded, () =>
        core.call("recall", { prompt, threshold, read }, pack(embedded)),
      );
    }, signal);
  }

  /** Lets go of its memory, and of the embedder if it loaded that itself. What was added is already saved. */
  dispose(): void {
    this.#core = undefined;
    this.#release();
  }

  #live(): Core {
    if (this.#core) return this.#core;
    throw new PipitError("disposed", "This memory was disposed. Open it again.");
  }

  #inTurn<T>(job: (core: Core) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const result = this.#turn.then(() => {
      signal?.throwIfAborted();
      return job(this.#live());
    });
    this.#turn = result.catch((error: unknown) => {
      if (error instanceof PipitError && error.code === "embedder-failed") this.#embeddings.forget();
    });
    return result;
  }

  async #load(signal?: AbortSignal): Promise<void> {
    const core = this.#live();
    await catchUp(core, this.#storage);
    this.#size = core.call("size");
    if (!isOutdated(core)) return;
    // A snapshot is not worth storing until something is added to it.
    if (this.#size === 0) return this.#read(() => {}, signal);
    try {
      await this.#change(async () => {}, signal);
    } catch (error) {
      // A store that cannot be written is brought up to date each time that it is opened.
      if (!(error instanceof PipitError && ["storage-failed", "storage-full"].includes(error.code))) throw error;
      await this.#read(() => {}, signal);
    }
  }

  #read<T>(work: (core: Core) => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    const job = async (core: Core) => {
      await this.#refresh(core, signal);
      return work(core);
    };
    return unlessAborted(this.#inTurn(job, signal), signal);
  }

  /** Does `work` on the latest state, learns from it and saves it. After a failure, the stored state is the state. */
  #change<T>(work: (core: Core) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const storage = this.#storage;
    const attempt = async (core: Core) => {
      for (let tries = 0; tries < MAX_SAVE_TRIES; tries++) {
        // Without a lock, a writer that retries at once keeps losing to one that has less to read.
        if (tries > 0) await sleep(Math.random() * 5 * 2 ** tries);
        const expected = await this.#refresh(core, signal);
        let isSaved = false;
        try {
          const result = await work(core);
          await this.#study(core, signal);
          isSaved = await this.#save(core, expected);
          if (isSaved) return result;
        } finally {
          if (isSaved) this.#size = core.call("size");
          else core.call("forget");
        }
      }
      throw new PipitError("busy", `Others keep changing the memory in ${storage.place}. Try again.`);
    };
    return this.#inTurn((core) => storage.lock(() => attempt(core), signal), signal);
  }

  async #save(core: Core, expected: Uint8Array): Promise<boolean> {
    const storage = this.#storage;
    if (!core.call("hasChanges")) return true;
    return storage.write({ expected, ...takeSave(core, false) }).catch((error: unknown) => {
      throw explain(error, storage.place);
    });
  }

  /** Catches up with the storage, and makes again what another snapshot, embedder or version left in it. */
  async #refresh(core: Core, signal?: AbortSignal): Promise<Uint8Array> {
    const header = await catchUp(core, this.#storage);
    this.#size = core.call("size");
    if (!isOutdated(core)) return header;
    try {
      if (core.call("isOffBase")) {
        const own = rebase(core).map((example) => ({ ...example, isCorrection: !example.learned }));
        await this.#insert(core, "add", own, await this.#embed(own, signal));
      } else if (core.call("isForeign")) {
        const examples = core.call("list");
        const embedded = await this.#embed(examples, signal);
        core.call("clear");
        await this.#insert(core, "restore", examples, embedded);
      }
      await this.#study(core, signal);
      this.#size = core.call("size");
    } catch (error) {
      core.call("forget");
      throw error;
    }
    return header;
  }

  #inOrder<T>(change: () => Promise<T>): Promise<T> {
    const result = this.#lastChange.then(change);
    this.#lastChange = result.catch(() => {});
    return result;
  }

  #add(prepare: (core: Core) => Prepared, signal?: AbortSignal): Promise<AddResult> {
    return this.#inOrder(async () => {
      const { examples, known } = await this.#read(prepare, signal);
      checkClocks(examples);
      if (examples.length === 0) return { added: 0, replaced: 0, skipped: known };
      const embedded = await this.#embed(examples, signal);
      const counts = await this.#change((core) => this.#insert(core, "add", examples, embedded), signal);
      return { ...counts, skipped: counts.skipped + known };
    });
  }

  async #embed(examples: StoredExample[], signal?: AbortSignal): Promise<Embedded[]> {
    return this.#embeddings.of(promptsOf(examples), examples.length <= MAX_KEPT, signal);
  }

  async #insert(core: Core, method: "add" | "restore", all: StoredExample[], embedded: Embedded[]): Promise<AddResult> {
    const total = { added: 0, replaced: 0, skipped: 0 };
    const pace = pacer();
    for (let start = 0; start < all.length; start += EXAMPLES_PER_PART) {
      await pace();
      const examples = all.slice(start, start + EXAMPLES_PER_PART);
      const part = embedded.slice(start, start + EXAMPLES_PER_PART);
      const checked = method === "add" && all.length <= MAX_CHECKED ? examples : [];
      const counts = await withNotes(core, checked, part, () => core.call(method, examples, pack(part)));
      for (const key of ["added", "replaced", "skipped"] as const) total[key] += counts[key];
    }
    return total;
  }

  async #study(core: Core, signal?: AbortSignal): Promise<void> {
    const tools = core.call("staleTools");
    const learner = tools.length > 0 ? await host.startLearner?.() : undefined;
    const student: AnyCore = learner ?? core;
    const pace = pacer();
    try {
      for (const tool of tools) {
        await pace();
        signal?.throwIfAborted();
        const lessons = core.call("lessons", tool);
        const tokens = this.#embeddings.hasTokens ? await this.#embeddings.of(promptsOf(lessons), true, signal) : [];
        core.call("setSkill", tool, await withNotes(student, lessons, tokens, () => student.bytes("study", lessons)));
      }
    } finally {
      learner?.close();
    }
  }

  async #offer(core: Core, tools: readonly ToolDefinition[], signal?: AbortSignal): Promise<void> {
    const text = encode(tools);
    if (text === this.#tools) return;
    const pace = pacer();
    await pace();
    const texts = core.call("toolTexts", withoutSchemas(tools));
    const vectors = pack(await this.#embeddings.of(texts, false, signal));
    await pace();
    core.call("setTools", tools, vectors);
    this.#tools = text;
    await pace();
  }
}

/** Checking schemas is most of the work of reading tools. What is no list is left for the core to refuse. */
const withoutSchemas = (tools: readonly ToolDefinition[]) =>
  Array.isArray(tools) ? tools.map((tool) => ({ ...tool, parameters: undefined })) : tools;

const isOutdated = (core: Core) => core.call("isOffBase") || core.call("isForeign") || core.call("hasUnstudied");

function rebase(core: Core): StoredExample[] {
  try {
    return core.call("rebase");
  } catch (error) {
    throw explain(error, "the snapshot");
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
