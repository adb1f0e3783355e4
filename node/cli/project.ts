import { CodingAgent } from "../../bindings/coding/agent.js";
import type { CodingSession } from "../../bindings/coding/session.js";
import { PipitError } from "../../bindings/error.js";
import { nodeWorkspace } from "../workspace/index.js";
import type { Options } from "./grammar.js";
import { type OwnedModel, openEmbedder, openModel } from "./model.js";
import type { Terminal } from "./terminal.js";

export interface SavedPlan {
  text: string;
  /** What it was made for. */
  requests: string[];
}

/** What the command remembers about a project, beside its journal. */
interface Saved {
  git: boolean;
  plan: SavedPlan;
}

const VERSION = 1;

/** The agent for one folder. Its model is loaded only when a command needs one. */
export class Project {
  #model: OwnedModel | undefined;

  static async open(options: Options): Promise<Project> {
    const { testCommand, testEnv, format, instructions, secret: secrets, searxng, tests, iter: maxSteps } = options;
    const workspace = await nodeWorkspace(options.project, { testCommand, testEnv });
    const webSearch = searxng ? { searxng } : options.webSearch;
    const embedder = await openEmbedder(options);
    const agent = new CodingAgent({
      workspace,
      embedder,
      format,
      instructions,
      secrets,
      webSearch,
      tests,
      maxSteps,
      maxTries: options.tries,
      readIgnored: options.readIgnored,
      steer: options.steer,
      agentsFile: options.agentsFile,
      allowCommands: options.allowCommand,
    });
    return new Project(agent, options);
  }

  private constructor(
    readonly agent: CodingAgent,
    private readonly options: Options,
  ) {}

  /** The chat's conversation, which outlasts the process. */
  get session(): CodingSession {
    return this.agent.session("chat");
  }

  /** The agent, ready to run a task. */
  async ready(terminal: Terminal, signal: AbortSignal): Promise<CodingAgent> {
    this.agent.useGit = (await this.load("git")) ?? true;
    this.#model ??= await openModel(this.options, terminal, signal);
    this.agent.model = this.#model;
    return this.agent;
  }

  async load<Name extends keyof Saved>(name: Name): Promise<Saved[Name] | undefined> {
    const saved = await this.#read(name);
    if (saved === undefined || saved?.version === VERSION) return saved?.value;
    const advice = name === "plan" ? "Drop it with: pipit plan --new" : "Set it again with: pipit git on (or off)";
    throw new PipitError("store-damaged", `The ${name} setting saved for this project is damaged. ${advice}`);
  }

  async save<Name extends keyof Saved>(name: Name, value: Saved[Name] | undefined): Promise<void> {
    // Reading refuses a later version's data, which must be left as it is.
    await this.#read(name);
    const bytes = Buffer.from(JSON.stringify({ version: VERSION, value }));
    await this.agent.workspace.storage.write(`cli-${name}`, bytes);
  }

  async dispose(): Promise<void> {
    this.#model?.dispose?.();
    await this.agent.dispose();
  }

  /** Undefined when nothing is saved, and null when it cannot be read. */
  async #read<Name extends keyof Saved>(name: Name) {
    const bytes = await this.agent.workspace.storage.read(`cli-${name}`);
    const saved = bytes && parse<{ version: number; value?: Saved[Name] }>(bytes);
    if (!saved || !(saved.version > VERSION)) return saved;
    throw new PipitError(
      "store-too-new",
      `A later version of Pipit saved this project's ${name} setting. Update Pipit.`,
    );
  }
}

function parse<Value>(bytes: Uint8Array): Value | null {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}
