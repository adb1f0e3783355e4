import type { Agent } from "../../bindings/agent/agent.js";
import type { RunOptions } from "../../bindings/agent/options.js";
import type { Session } from "../../bindings/agent/session.js";
import type { CodingAgent } from "../../bindings/coding/agent.js";
import type { CodingRunOptions } from "../../bindings/coding/options.js";
import { PipitError } from "../../bindings/error.js";
import type { ChatSettings } from "./settings.js";
import type { ChatEvent, Turn } from "./turn.js";

export type ChatRunOptions = RunOptions | CodingRunOptions;

export interface Listener {
  event(turn: Turn, event: ChatEvent): void;
  end(turn: Turn): void;
}

const MAX_TURNS = 200;

/** The turns with one agent, of which one runs at a time. */
export class Conversation {
  turns: Turn[] = [];
  /** One of these is set. It is told by its methods, so that the element does not import either class. */
  readonly coder: CodingAgent | undefined;
  readonly session: Session | undefined;
  #running: AbortController | undefined;

  constructor(agent: Agent | CodingAgent) {
    if ("streamPlan" in agent) this.coder = agent;
    else if ("session" in agent) this.session = agent.session();
    else throw new PipitError("invalid-option", "The agent of <pipit-chat> must be an Agent or a CodingAgent.");
  }

  get isBusy(): boolean {
    return this.#running !== undefined;
  }

  /** The turn that shows the plan which "Run plan" would carry out. */
  get planTurn(): Turn | undefined {
    const plan = this.coder?.latestPlan;
    return plan ? this.turns.findLast(({ mode, result }) => mode === "plan" && result?.text === plan) : undefined;
  }

  /** Never rejects: a failure is a part of the turn. */
  async run(turn: Turn, settings: ChatSettings, options: ChatRunOptions, listener: Listener): Promise<void> {
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.turns = [...this.turns, turn].slice(-MAX_TURNS);
    try {
      for await (const event of this.#stream(turn, settings, { ...options, signal })) {
        turn.apply(event);
        listener.event(turn, event);
      }
    } catch (error) {
      turn.end(signal.aborted ? "stopped" : "failed", error);
    }
    this.#running = undefined;
    listener.end(turn);
  }

  stop(): void {
    this.#running?.abort();
  }

  clear(): void {
    this.stop();
    this.turns = [];
    this.session?.clear();
    this.coder?.clearChat();
    if (this.coder) this.coder.latestPlan = undefined;
  }

  #stream({ prompt, mode }: Turn, settings: ChatSettings, options: ChatRunOptions): AsyncIterable<ChatEvent> {
    const { coder, session } = this;
    if (!coder) return (session as Session).stream(prompt, options as RunOptions);
    if (mode === "chat") return coder.chat(prompt, { signal: options.signal });
    const { write, noLimit, maxSteps } = settings;
    const chosen = { ...(options as CodingRunOptions), write, maxSteps: noLimit ? 0 : maxSteps };
    return mode === "run-plan" ? coder.streamPlan(chosen) : coder.stream(prompt, { ...chosen, plan: mode === "plan" });
  }
}
