import { PipitError } from "../error.js";
import { checkOptions } from "../known-options.js";
import type { Model, ModelCallback } from "../model.js";
import { type Action, listContextExamples, runAction, streamAction, typed } from "./action.js";
import {
  AGENT_OPTIONS,
  type AgentMemory,
  type AgentOptions,
  type ContextExample,
  type ExampleOptions,
  type PinnedExample,
  RUN_OPTIONS,
  type RunOptions,
  type SharedOptions,
  withOverrides,
} from "./options.js";
import type { RunEvent, RunResult } from "./result.js";
import { type SavedSession, Session } from "./session.js";
import { type Tool, Toolbox, type ToolSet } from "./tool.js";
import { warm } from "./warming.js";

/** An agent with one more tool. One whose tools are not known by name stays so. */
type With<Tools extends ToolSet, Name extends string, Added extends Tool<never>> = Agent<
  string extends keyof Tools ? ToolSet : Omit<Tools, Name> & Record<Name, Added>
>;

/** Turns requests into calls of an app's tools. It keeps nothing between runs, so it can serve many users at once. */
export class Agent<Tools extends ToolSet = ToolSet> {
  model: Model | ModelCallback | undefined;
  memory: AgentMemory | undefined;
  approve: SharedOptions["approve"];
  approveDownload: SharedOptions["approveDownload"];
  onProgress: SharedOptions["onProgress"];
  onLateResult: SharedOptions["onLateResult"];
  readonly #options: SharedOptions;
  readonly #tools: Map<string, Tool<never>>;
  #examples: PinnedExample[];
  #toolbox: Toolbox | undefined;

  constructor(given: AgentOptions<Tools> = {}) {
    checkOptions("an agent", given, AGENT_OPTIONS);
    const {
      model,
      memory,
      approve,
      approveDownload,
      onProgress,
      onLateResult,
      tools = {} as ToolSet,
      examples = [],
      ...options
    } = given;
    if (Array.isArray(tools)) {
      throw new PipitError("invalid-tool", "tools is an array. Pass an object, with each tool under its name.");
    }
    this.model = model;
    this.memory = memory;
    this.approve = approve;
    this.approveDownload = approveDownload;
    this.onProgress = onProgress;
    this.onLateResult = onLateResult;
    this.#options = options;
    this.#tools = new Map(Object.entries(tools));
    this.#examples = [...examples];
  }

  /** The tools by name. Change them with `addTool` and `removeTool`. */
  get tools(): ReadonlyMap<string, Tool<never>> {
    return this.#tools;
  }

  /** Adds a tool, or replaces the one with this name. Runs that have started keep the tools they had. */
  addTool<Name extends string, Input, Output>(
    name: Name,
    tool: Tool<Input, Output>,
  ): With<Tools, Name, Tool<Input, Output>>;
  addTool<Name extends string>(name: Name, description: string, execute: Tool["execute"]): With<Tools, Name, Tool>;
  addTool(name: string, tool: Tool<never> | string, execute?: Tool["execute"]): unknown {
    this.#tools.set(name, typeof tool === "string" ? ({ description: tool, execute } as Tool) : tool);
    this.#toolbox = undefined;
    return this;
  }

  removeTool(name: string): boolean {
    this.#toolbox = undefined;
    return this.#tools.delete(name);
  }

  /** Pins an example, so that it is in every prompt. */
  addExample(example: PinnedExample): this;
  addExample(prompt: string, call: string): this;
  addExample(example: PinnedExample | string, call?: string): this {
    this.#examples = [...this.#examples, typeof example === "string" ? { prompt: example, call } : example];
    return this;
  }

  async run(prompt: string, options: RunOptions = {}): Promise<RunResult<Tools>> {
    return typed(runAction(this.#action(prompt, options), { signal: options.signal }));
  }

  /** Runs a request and yields its events. Leaving the loop early aborts it. */
  stream(prompt: string, options: RunOptions = {}): AsyncGenerator<RunEvent<RunResult<Tools>>, void> {
    return streamAction(async (listening) => runAction(this.#action(prompt, options), listening), options.signal);
  }

  /**
   * Does ahead of time what the first request with these options would wait for: it loads the embedder and the reader,
   * and has a local model read the tools. It resolves early if a run starts, and does nothing for other models.
   */
  async warm(options: RunOptions = {}): Promise<void> {
    return warm(this.#action("Hello", options));
  }

  /** The examples that the prompt for this request would hold, in order, repeats included. */
  async contextExamples(prompt: string, options: ExampleOptions = {}): Promise<ContextExample[]> {
    return listContextExamples(this.#action(prompt, options));
  }

  /** Starts a conversation, or goes on with one that `session.toJSON()` saved. */
  session(saved?: SavedSession): Session<Tools> {
    return new Session((prompt, options) => this.#action(prompt, options), saved);
  }

  #action(prompt: string, overrides: RunOptions): Action {
    checkOptions("a run", overrides, RUN_OPTIONS);
    this.#toolbox ??= new Toolbox(this.#tools);
    const { model, memory, approve, approveDownload, onProgress, onLateResult } = this;
    const options = withOverrides<RunOptions>(
      { ...this.#options, model, memory, approve, approveDownload, onProgress, onLateResult },
      overrides,
    );
    return { prompt, options, toolbox: this.#toolbox, examples: this.#examples };
  }
}
