import { unlessAborted } from "../abort.js";
import type { DriveOptions } from "../drive.js";
import { PipitError } from "../error.js";
import { checkOptions, type OptionNames } from "../known-options.js";
import { type Action, listContextExamples, runAction, streamAction, typed } from "./action.js";
import type { ContextExample, ExampleOptions, RunOptions } from "./options.js";
import { type Approval, checkApproval, type Pending } from "./pending.js";
import type { RunEvent, RunResult, SessionTurn } from "./result.js";
import type { ToolSet } from "./tool.js";

export interface SavedSession {
  version: number;
  turns: SessionTurn[];
  /** The approvals that were put off, each with the message that asked for its call. */
  pending?: (Pending & { prompt: string })[];
}

export interface ResumeOptions extends RunOptions, Approval {}

/** A session is saved as version 1 unless something is pending, which a reader of that version would lose. */
const VERSION = 2;
const MAX_PENDING = 100;
const MAX_TURNS = 100;
const SAVED_MEMBERS: OptionNames<SavedSession> = { version: true, turns: true, pending: true };

/** One conversation. Its runs take turns, and each sees the latest ones before it. */
export class Session<Tools extends ToolSet = ToolSet> {
  readonly #action: (prompt: string, options: RunOptions) => Action;
  #turns: SessionTurn[];
  #pending: NonNullable<SavedSession["pending"]>;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(action: (prompt: string, options: RunOptions) => Action, saved?: SavedSession) {
    this.#action = action;
    const { turns, pending = [] } = saved === undefined ? { turns: [] } : checked(saved);
    this.#turns = turns;
    this.#pending = pending;
  }

  get turns(): readonly SessionTurn[] {
    return this.#turns;
  }

  /** The calls that wait for `resume`, oldest first. */
  get pending(): Pending[] {
    return structuredClone(this.#pending).map(({ prompt: _, ...call }) => call);
  }

  run(prompt: string, options: RunOptions = {}): Promise<RunResult<Tools>> {
    return typed(this.#enqueue(() => this.#request(prompt, options), { signal: options.signal }));
  }

  stream(prompt: string, options: RunOptions = {}): AsyncGenerator<RunEvent<RunResult<Tools>>, void> {
    return streamAction((listening) => this.#enqueue(() => this.#request(prompt, options), listening), options.signal);
  }

  /** Runs or refuses a call whose approval was put off. No model is asked. Of all copies of the session, one can. */
  async resume(
    id: string,
    { approved, claim, ...options }: ResumeOptions = {} as ResumeOptions,
  ): Promise<RunResult<Tools>> {
    checkApproval({ approved, claim });
    const begin = (): Action => {
      const pending = this.#pending.find((call) => call.id === id);
      if (!pending) {
        throw new PipitError(
          "not-pending",
          "No call with this id is pending here. `session.pending` lists those that are.",
        );
      }
      const onClaimed = () => {
        this.#pending = this.#pending.filter((call) => call !== pending);
      };
      const action = this.#action(pending.prompt, { ...options, lang: options.lang ?? pending.lang });
      return { ...action, resumption: { pending, approved, claim, onClaimed } };
    };
    return typed(this.#enqueue(begin, { signal: options.signal }));
  }

  async contextExamples(prompt: string, options: ExampleOptions = {}): Promise<ContextExample[]> {
    return listContextExamples({ ...this.#action(prompt, options), turns: this.#turns });
  }

  /** Forgets the conversation so far, and what was pending. */
  clear(): void {
    this.#turns = [];
    this.#pending = [];
  }

  toJSON(): SavedSession {
    const turns = this.#turns;
    return structuredClone(
      this.#pending.length > 0 ? { version: VERSION, turns, pending: this.#pending } : { version: 1, turns },
    );
  }

  #request(prompt: string, options: RunOptions): Action {
    if (this.#pending.length < MAX_PENDING) return this.#action(prompt, options);
    throw new PipitError("limit", `This session has ${MAX_PENDING} pending calls. Resume some, or clear it.`);
  }

  #enqueue(begin: () => Action, listening: DriveOptions<RunEvent>): Promise<RunResult> {
    const earlier = this.#queue;
    const running = unlessAborted(earlier, listening.signal).then(async () => {
      let latest: SessionTurn | undefined;
      const action = { ...begin(), turns: this.#turns };
      try {
        const result = await runAction({ ...action, onTurn: (turn) => (latest = turn) }, listening);
        if (result.pending) this.#pending.push(structuredClone({ ...result.pending, prompt: action.prompt }));
        return result;
      } finally {
        if (latest) this.#turns = [...this.#turns, latest].slice(-MAX_TURNS);
      }
    });
    this.#queue = Promise.allSettled([earlier, running]).then(() => {});
    return running;
  }
}

function checked(saved: SavedSession): SavedSession {
  if (saved?.version > VERSION) {
    throw new PipitError("store-too-new", "This session was saved by a later version of Pipit. Update the package.");
  }
  const { version, turns, pending = [] } = saved ?? {};
  const isTurn = (turn: SessionTurn) => typeof turn?.prompt === "string" && Array.isArray(turn.calls);
  const isCall = (call: (typeof pending)[number]) =>
    [call?.id, call?.tool, call?.prompt].every((it) => typeof it === "string") && typeof call.args === "object";
  const isWhole = Array.isArray(turns) && turns.every(isTurn) && Array.isArray(pending) && pending.every(isCall);
  if (![1, VERSION].includes(version) || !isWhole) {
    // A whole one may have come back from a database with more members.
    if (saved?.constructor === Object) checkOptions("a session", saved, SAVED_MEMBERS);
    throw new PipitError("invalid-option", "This is not a saved session. Pass the object that toJSON() gave.");
  }
  return structuredClone(saved);
}
