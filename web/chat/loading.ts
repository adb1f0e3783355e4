import type { Agent } from "../../bindings/agent/agent.js";
import type { CodingAgent } from "../../bindings/coding/agent.js";
import { PipitError } from "../../bindings/error.js";
import type { ModelProgress } from "../../bindings/local/files/types.js";

export type ChatAgent = Agent | CodingAgent;

/** Makes an agent. Pass `onProgress` on to `localModel` or `Memory.open`. It is called again for each retry. */
export type AgentLoader = (options: {
  onProgress(progress: ModelProgress): void;
}) => ChatAgent | PromiseLike<ChatAgent>;

export type AgentSource = ChatAgent | PromiseLike<ChatAgent> | AgentLoader;

const loadings = new WeakMap<AgentSource, Loading>();

/** An agent on its way. A source has only one, so an element that is made anew does not load a model again. */
export class Loading {
  agent: ChatAgent | undefined;
  progress: ModelProgress | undefined;
  failure: { error: unknown } | undefined;
  /** Resolves when the latest try has ended, either way. */
  settled: Promise<void> | undefined;
  readonly watchers = new Set<() => void>();
  readonly #source: AgentSource;

  static of(source: AgentSource): Loading {
    const loading = loadings.get(source) ?? new Loading(source);
    // Anything else has failed already, and cannot be a key.
    if (Object(source) === source) loadings.set(source, loading);
    return loading;
  }

  private constructor(source: AgentSource) {
    this.#source = source;
    if (isAgent(source)) this.agent = source;
    else this.start();
  }

  /** A promise gives the same failure however often it is asked. */
  get canRetry(): boolean {
    return typeof this.#source === "function";
  }

  start(): void {
    this.#change({ failure: undefined, progress: undefined });
    this.settled = this.#load().then(
      (agent) => this.#change({ agent }),
      (error) => this.#change({ failure: { error } }),
    );
  }

  async #load(): Promise<ChatAgent> {
    const source = this.#source;
    const onProgress = (progress: ModelProgress) => this.#change({ progress });
    const agent = await (typeof source === "function" ? source({ onProgress }) : source);
    if (isAgent(agent)) return agent;
    const kinds = "an Agent or a CodingAgent, a promise of one, or a function that gives one";
    throw new PipitError("invalid-option", `The agent of <pipit-chat> must be ${kinds}.`);
  }

  #change(state: Partial<Pick<Loading, "agent" | "progress" | "failure">>): void {
    Object.assign(this, state);
    for (const watcher of this.watchers) watcher();
  }
}

/** It is told by its methods, so that the element does not import either class. */
function isAgent(value: unknown): value is ChatAgent {
  return typeof value === "object" && value !== null && ("streamPlan" in value || "session" in value);
}
