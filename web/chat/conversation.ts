import type { RunOptions } from "../../bindings/agent/options.js";
import type { SavedSession, Session } from "../../bindings/agent/session.js";
import type { CodingAgent } from "../../bindings/coding/agent.js";
import type { CodingRunOptions } from "../../bindings/coding/options.js";
import type { CodingSession } from "../../bindings/coding/session.js";
import type { ChatAgent } from "./loading.js";
import type { ChatSettings } from "./settings.js";
import { type ChatEvent, Turn } from "./turn.js";

export type ChatRunOptions = RunOptions | CodingRunOptions;

const MAX_TURNS = 200;

/** The turns with one agent, of which one runs at a time. */
export class Conversation {
  turns: Turn[] = [];
  /** One of these is set. */
  readonly coder: CodingAgent | undefined;
  readonly session: Session | undefined;
  /** Set by the element that shows it now, which may not be the one that started its run. */
  onChange = () => {};
  #running: AbortController | undefined;
  #codingSession: CodingSession | undefined;

  constructor(
    readonly agent: ChatAgent,
    earlier?: Session | SavedSession | null,
  ) {
    if ("streamPlan" in agent) this.coder = agent;
    else this.session = isLive(earlier) ? earlier : agent.session(earlier ?? undefined);
    this.turns = this.session?.turns.map(Turn.restored) ?? [];
  }

  get isBusy(): boolean {
    return this.#running !== undefined;
  }

  /** The turn that shows the plan which "Run plan" would carry out. */
  get planTurn(): Turn | undefined {
    const plan = this.coder?.latestPlan;
    return plan ? this.turns.findLast(({ mode, result }) => mode === "plan" && result?.text === plan) : undefined;
  }

  /** Whether this is that session already, or a saved copy of it as it stands. */
  holds(other: Session | SavedSession | null): boolean {
    if (other === null) return this.turns.length === 0;
    return isLive(other) ? other === this.session : JSON.stringify(other) === JSON.stringify(this.session);
  }

  /** Never rejects: a failure is a part of the turn. */
  async run(turn: Turn, settings: ChatSettings, options: ChatRunOptions, onEvent: (event: ChatEvent) => void) {
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.turns = [...this.turns, turn].slice(-MAX_TURNS);
    this.onChange();
    try {
      for await (const event of this.#stream(turn, settings, { ...options, signal })) {
        turn.apply(event);
        this.onChange();
        onEvent(event);
      }
    } catch (error) {
      turn.end(signal.aborted ? "stopped" : "failed", error);
    }
    // A run that `clear` stopped has just added its turn to the session.
    if (!this.turns.includes(turn)) this.session?.clear();
    this.#running = undefined;
    this.onChange();
  }

  stop(): void {
    this.#running?.abort();
  }

  clear(): void {
    this.stop();
    this.turns = [];
    this.session?.clear();
    this.#codingSession = undefined;
    if (this.coder) this.coder.latestPlan = undefined;
    this.onChange();
  }

  #stream({ prompt, mode }: Turn, settings: ChatSettings, options: ChatRunOptions): AsyncIterable<ChatEvent> {
    const { coder, session } = this;
    if (!coder) return (session as Session).stream(prompt, options as RunOptions);
    this.#codingSession ??= coder.session();
    const { write, noLimit, maxSteps } = settings;
    const chosen = {
      session: this.#codingSession,
      ...(options as CodingRunOptions),
      write,
      maxSteps: noLimit ? 0 : maxSteps,
    };
    return mode === "run-plan" ? coder.streamPlan(chosen) : coder.stream(prompt, { ...chosen, plan: mode === "plan" });
  }
}

function isLive(session: unknown): session is Session {
  return typeof (session as Session | undefined)?.stream === "function";
}
