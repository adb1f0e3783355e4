import { Agent } from "../agent/agent.js";
import { streamRun } from "../agent/events.js";
import type { ModelOptions } from "../agent/model-effects.js";
import { withOverrides } from "../agent/options.js";
import type { RunEvent } from "../agent/result.js";
import type { Session } from "../agent/session.js";
import { drive, type Effects } from "../drive.js";
import { PipitError } from "../error.js";
import type { Model, ModelCallback } from "../model.js";
import { workspaceEffects } from "./effects.js";
import { LazyEmbedder } from "./embedding.js";
import { exclusively } from "./exclusive.js";
import { codingProgram } from "./module.js";
import type { CodingAgentOptions, CodingRunOptions, CodingSettings, RollbackOptions } from "./options.js";
import { readingEffects } from "./reading.js";
import type {
  CodingEvent,
  CodingResult,
  FileDiff,
  GitState,
  IndexProgress,
  IndexResult,
  IndexState,
  JournalledRun,
  RollbackResult,
} from "./result.js";
import { runTask } from "./run.js";
import { CodingSession } from "./session.js";
import type { Workspace } from "./workspace.js";

interface Abortable {
  signal?: AbortSignal;
}

/** Works on one project in steps: find, read, change, test. Runs that write take turns; the rest run at once. */
export class CodingAgent {
  readonly workspace: Workspace;
  model: Model | ModelCallback | undefined;
  /** False switches git off: no checkpoints and no git tools. Rollback still works. */
  useGit: boolean;
  /** What `latestPlan` was made for, which its steps may not repeat. A run of the plan answers for each. */
  planRequests: string[] = [];

  readonly #settings: CodingSettings;
  readonly #embedder: LazyEmbedder;
  readonly #effects: Effects;
  #chat: Session | undefined;
  #latestPlan: string | undefined;

  constructor({ workspace, model, embedder, git = true, ...settings }: CodingAgentOptions) {
    if (typeof workspace?.read !== "function") {
      const cause = workspace instanceof Promise ? "workspace is a promise: await it." : "There is no workspace.";
      throw new PipitError("invalid-option", `${cause} Pass one such as await nodeWorkspace(".").`);
    }
    this.workspace = workspace;
    this.model = model;
    this.useGit = git;
    this.#settings = settings;
    this.#embedder = new LazyEmbedder(embedder);
    this.#effects = { ...workspaceEffects(workspace), ...this.#embedder.effects };
  }

  /** The latest successful plan, until it has been carried out. Set it to undefined to start a new one. */
  get latestPlan(): string | undefined {
    return this.#latestPlan;
  }

  /** Another plan was not made for the same requests. */
  set latestPlan(plan: string | undefined) {
    if (plan !== this.#latestPlan) this.planRequests = [];
    this.#latestPlan = plan;
  }

  /** Carries out a task. It only reads, unless `write` is set. */
  run(task: string, overrides: CodingRunOptions = {}): Promise<CodingResult> {
    return this.#run(task, overrides);
  }

  async #run(task: string, overrides: CodingRunOptions, requests?: string[]): Promise<CodingResult> {
    const options = withOverrides<CodingRunOptions>({ ...this.#settings, model: this.model }, overrides);
    const earlierPlan = this.latestPlan;
    const git = this.useGit && (await this.gitState()) === "on";
    const effects = { ...this.#effects, ...readingEffects(options.model, this.#embedder) };
    const project = { workspace: this.workspace, effects, git, embedder: this.#embedder.id };
    const result = await runTask({ task, options, earlierPlan, requests, ...project });
    if (result.ok && options.plan) {
      this.planRequests = [...(earlierPlan ? this.planRequests : []), task];
      this.#latestPlan = result.text;
    }
    return result;
  }

  /** Runs a task and yields its events. Leaving the loop early aborts it. */
  stream(task: string, options: CodingRunOptions = {}): AsyncGenerator<CodingEvent, void> {
    return streamed(options, (listening) => this.run(task, listening));
  }

  /** Makes a plan, or amends the latest. It is `run` with `plan: true`. */
  plan(task: string, options: CodingRunOptions = {}): Promise<CodingResult> {
    return this.run(task, { ...options, plan: true });
  }

  /** Carries out `latestPlan`. Like any run, it writes only if `write` is set. */
  async runPlan(options: CodingRunOptions = {}): Promise<CodingResult> {
    const plan = this.latestPlan;
    if (!plan) throw new PipitError("invalid-option", "There is no plan to run. Ask for one first.");
    const requests = this.planRequests.length > 0 ? this.planRequests : undefined;
    const result = await this.#run(`Implement the plan: ${plan}`, { ...options, plan: false }, requests);
    if (result.ok && result.changedFiles.length > 0 && this.latestPlan === plan) this.latestPlan = undefined;
    return result;
  }

  streamPlan(options: CodingRunOptions = {}): AsyncGenerator<CodingEvent, void> {
    return streamed(options, (listening) => this.runPlan(listening));
  }

  /** A conversation, to pass to runs as `session`. One with a name is saved with the project, and goes on after a restart. */
  session(name?: string): CodingSession {
    return new CodingSession(this.workspace.storage, name);
  }

  /** Ordinary chat with the model, which sees the latest turns and nothing of the project. */
  chat(message: string, options: ModelOptions & Abortable = {}): AsyncGenerator<RunEvent, void> {
    const { chatFormat, contextSize, maxTokens, temperature } = this.#settings;
    this.#chat ??= new Agent({ chatFormat, contextSize, maxTokens, temperature }).session();
    return this.#chat.stream(message, withOverrides<ModelOptions & Abortable>({ model: this.model }, options));
  }

  clearChat(): void {
    this.#chat = undefined;
  }

  /** Undoes the latest run that wrote. Called again, it goes one run further back, or tries again after a conflict. */
  async rollback({ signal, force, skip }: RollbackOptions = {}): Promise<RollbackResult> {
    const result = await exclusively(this.workspace, this.#effects, signal, (effects) =>
      drive(codingProgram("rollback"), { force, skip }, effects, { signal }),
    );
    for (const copy of result.copies) copy.file = this.workspace.storage.fileOf?.(copy.key);
    return result;
  }

  /** The runs that can be rolled back, the latest first. */
  history(): Promise<JournalledRun[]> {
    return drive(codingProgram("journal"), undefined, this.#effects);
  }

  /** What a run changed: by default the latest that wrote. Empty for one that is not in `history`. */
  diff(runId?: string): Promise<FileDiff[]> {
    return drive(codingProgram("run-diff"), { id: runId, secrets: this.#settings.secrets }, this.#effects);
  }

  /** Those of these paths that the agent treats as secrets. */
  secretsAmong(paths: string[]): Promise<string[]> {
    return drive(codingProgram("secrets"), { paths, secrets: this.#settings.secrets }, this.#effects);
  }

  /** Indexes the project for `search_code`. Only new and changed files are embedded. */
  index({
    signal,
    onProgress,
  }: Abortable & { onProgress?: (progress: IndexProgress) => void } = {}): Promise<IndexResult> {
    const input = { ...this.#indexOwner(), secrets: this.#settings.secrets };
    return exclusively(this.workspace, this.#effects, signal, (effects) =>
      drive(codingProgram("index"), input, effects, { signal, onEvent: onProgress }),
    );
  }

  indexState(): Promise<IndexState> {
    return drive(codingProgram("index-state"), this.#indexOwner(), this.#effects);
  }

  async gitState(): Promise<GitState> {
    const { git } = this.workspace;
    if (!git) return "unavailable";
    if (!(await git.isRepository())) return "none";
    return this.useGit ? "on" : "off";
  }

  /** Makes the project a repository unless it is in one, and switches git on. */
  async initGit(): Promise<void> {
    const { git } = this.workspace;
    if (!git) throw new PipitError("unsupported", "This workspace has no git. Rollback works without it.");
    if (!(await git.isRepository())) await git.init();
    this.useGit = true;
  }

  /** Frees the default embedder, if it was loaded. The model and an embedder that you passed are yours to dispose. */
  dispose(): Promise<void> {
    return this.#embedder.dispose();
  }

  #indexOwner() {
    return { project: this.workspace.id, embedder: this.#embedder.id };
  }
}

function streamed(options: CodingRunOptions, run: (options: CodingRunOptions) => Promise<CodingResult>) {
  return streamRun<CodingResult, CodingEvent>((listening) => run({ ...options, ...listening }), options.signal);
}
