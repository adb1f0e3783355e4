// Runs in the worker: answers the requests of protocol.ts by stepping the engine.
import { encode, unwrap } from "../boundary.js";
import type { TokenLabels, TokenVectors } from "../embedder.js";
import { messageOf, PipitError } from "../error.js";
import type { Sample, ScoreReply, ScoreRequest, Usage } from "../model.js";
import { fingerprint, resolveModel } from "./files/index.js";
import type { ModelFile } from "./files/types.js";
import { type ChatBinding, type EmbedderBinding, type EngineFile, type Instance, instantiate } from "./instance.js";
import { PROBE, PROBE_VECTORS } from "./probes.js";
import type {
  Calls,
  EngineSetup,
  LocalReply,
  LocalRequest,
  ModelFacts,
  ModelSetup,
  Port,
  ReaderFile,
  ReaderName,
  ToWorker,
} from "./protocol.js";
import { SavedPrompts } from "./saved-prompts.js";
import { renderTemplate } from "./template.js";
import { sampleTemplate } from "./template-sample.js";

type Handlers = { [Call in keyof Calls]: (input: Calls[Call][0]) => Promise<Calls[Call][1]> };

/** What a pass of the model gives. `finish` and the `others` among the samples come with the last. */
interface Step {
  text: string;
  usage: Usage;
  finish?: Sample["finish"];
  others?: Sample[];
}

const megabytes = (bytes: number) => `${Math.round(bytes / 2 ** 20)} MB`;

export class EngineService implements Handlers {
  readonly #port: Port;
  #stop = new AbortController();
  // The caller always sends "start" and "load" first.
  #instance!: Instance;
  #threads = 1;
  #chat!: ChatBinding;
  #embedder!: EmbedderBinding;
  #file: ModelFile | undefined;
  #saved: SavedPrompts | undefined;
  #hasReader = false;

  constructor(port: Port) {
    this.#port = port;
  }

  async receive(message: ToWorker): Promise<void> {
    if (message === "stop") return this.#stop.abort();
    this.#stop = new AbortController();
    if (this.#instance) this.#instance.printed = "";
    try {
      const output = await this[message.call](message.input as never);
      this.#port.post({ output });
    } catch (cause) {
      const error = this.#explain(cause, message.call);
      this.#port.post({ error: { code: error.code, message: error.message } });
    }
  }

  async start(setup: EngineSetup): Promise<{ isCramped: boolean }> {
    this.#instance = await instantiate(setup);
    this.#threads = setup.threads;
    return { isCramped: this.#instance.heap.isCramped };
  }

  async load({ kind, source, files, settings }: ModelSetup): Promise<ModelFacts> {
    const { engine, heap } = this.#instance;
    const file = await resolveModel(source, {
      ...files,
      kind,
      engine,
      signal: this.#stop.signal,
      onProgress: (progress) => this.#port.post({ progress }),
    });
    this.#file = file;
    const identity = { name: file.name, fingerprint: await fingerprint(file) };
    const options = encode({ ...settings, threads: this.#threads });
    const facts = readWith(file, (engineFile) => {
      if (file.size > heap.limit) throw this.#outOfMemory();
      if (kind === "embedder") {
        this.#embedder = new engine.Embedder();
        return this.#embedder.load(engineFile, options);
      }
      this.#chat = new engine.ChatModel();
      return this.#chat.load(engineFile, options, renderTemplate);
    });
    if (settings.savePrompts) {
      this.#saved = new SavedPrompts(this.#chat, identity.fingerprint, files.cacheDir, settings.savePrompts === true);
    }
    const loaded = { ...unwrap<ModelFacts>(facts), ...identity };
    return kind === "chat" ? { ...loaded, templateSample: sampleTemplate(loaded.chatTemplate) } : loaded;
  }

  generate(request: LocalRequest): Promise<LocalReply> {
    return this.#saved?.around(request, () => this.#generate(request)) ?? this.#generate(request);
  }

  score(request: ScoreRequest): Promise<ScoreReply> {
    return this.#saved?.around(request, () => this.#score(request)) ?? this.#score(request);
  }

  async #generate(request: LocalRequest): Promise<LocalReply> {
    unwrap(this.#chat.startGenerating(encode(request)));
    let text = "";
    for (;;) {
      const step = unwrap<Step>(this.#chat.step());
      text += step.text;
      if (step.text) this.#port.post({ text: step.text });
      if (!step.finish && !(await this.#stopped())) continue;
      const { usage, finish = "stop", others = [] } = step;
      return { text, finish, usage, ...(request.samples && { samples: [{ text, finish }, ...others] }) };
    }
  }

  async #score(request: ScoreRequest): Promise<ScoreReply> {
    unwrap(this.#chat.startScoring(encode(request)));
    for (;;) {
      const step = unwrap<ScoreReply>(this.#chat.step());
      if (step.logprobs || (await this.#stopped())) return step;
    }
  }

  async tokenize(text: string): Promise<number[]> {
    return unwrap((this.#chat ?? this.#embedder).tokenize(encode(text)));
  }

  async embed(request: Calls["embed"][0]): Promise<TokenVectors[]> {
    unwrap(this.#embedder.start(encode(request)));
    const embedded: TokenVectors[] = [];
    for (;;) {
      unwrap(this.#embedder.step((vector, spans, vectors) => embedded.push({ vector, spans, vectors })));
      if (embedded.length === request.texts.length || (await this.#stopped())) return embedded;
    }
  }

  async chooseReader(): Promise<ReaderName | undefined> {
    const names = Object.keys(PROBE_VECTORS) as ReaderName[];
    return names.find((name) => unwrap<boolean>(this.#embedder.computesProbe(encode(PROBE), PROBE_VECTORS[name])));
  }

  async read({ texts, reader }: Calls["read"][0]): Promise<TokenLabels[]> {
    if (!this.#hasReader) await this.#loadReader(reader);
    unwrap(this.#embedder.startReading(encode({ texts })));
    const read = texts.map((): TokenLabels => ({ spans: [], scores: [] }));
    for (;;) {
      const step = unwrap<{ labels: (TokenLabels & { text: number })[]; done: boolean }>(this.#embedder.stepReading());
      for (const { text, spans, scores } of step.labels) {
        read[text]?.spans.push(...spans);
        read[text]?.scores.push(...scores);
      }
      if (step.done || (await this.#stopped())) return read;
    }
  }

  async #loadReader({ name, source, bytes }: ReaderFile): Promise<void> {
    const whole = new Uint8Array(await bytes.arrayBuffer());
    const read = (target: Uint8Array, position: number) => {
      const part = whole.subarray(position, position + target.length);
      target.set(part);
      return part.length;
    };
    unwrap(this.#embedder.loadReader({ name: source, size: whole.length, read }, name));
    this.#hasReader = true;
  }

  async memory(): Promise<number> {
    return this.#instance.heap.buffer.byteLength;
  }

  async #stopped(): Promise<boolean> {
    await this.#port.breathe();
    return this.#stop.signal.aborted;
  }

  #explain(cause: unknown, call: keyof Calls): PipitError {
    const known = cause instanceof PipitError;
    if (!this.#instance && known) return cause;
    if (this.#instance?.heap.exhausted || (known && cause.code === "out-of-memory")) return this.#outOfMemory();
    const printed = this.#instance?.printed;
    if (known) return printed ? new PipitError(cause.code, `${cause.message} llama.cpp says: ${printed}`) : cause;
    const reason = printed || messageOf(cause);
    if (call === "load" && cause instanceof WebAssembly.RuntimeError) {
      const advice = "Download it again, or name another model.";
      return new PipitError("invalid-model", `The engine cannot run ${this.#file?.name} (${reason}). ${advice}`);
    }
    return new PipitError("engine-crashed", `The engine crashed (${reason}). The next request restarts it.`);
  }

  #outOfMemory(): PipitError {
    const model = this.#file ? `${this.#file.name} (${megabytes(this.#file.size)})` : "the model";
    const problem = `There is too little memory for ${model}: the limit is ${megabytes(this.#instance.heap.limit)}`;
    const advice = "Use a smaller model or contextSize, close other tabs or programs, or raise maxMemory if it is set.";
    return new PipitError("out-of-memory", `${problem}, or what the device has free. ${advice}`);
  }
}

/** Does `work` and closes the file. A failed read cannot be thrown through C++, so it is thrown afterwards. */
function readWith<T>(file: ModelFile, work: (file: EngineFile) => T): T {
  let failure: unknown;
  const read = (target: Uint8Array, position: number) => {
    try {
      return file.read(target, position);
    } catch (error) {
      failure = error;
      return -1;
    }
  };
  try {
    const result = work({ name: file.name, size: file.size, read });
    if (failure === undefined) return result;
    throw new PipitError("storage-failed", `Could not read ${file.name}: ${messageOf(failure)}. Try again.`);
  } finally {
    file.close();
  }
}
