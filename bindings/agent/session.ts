import { unlessAborted } from "../abort.js";
import type { DriveOptions } from "../drive.js";
import { PipitError } from "../error.js";
import { type Action, listContextExamples, runAction } from "./action.js";
import { streamRun } from "./events.js";
import type { ContextExample, ExampleOptions, RunOptions } from "./options.js";
import type { RunEvent, RunResult, SessionTurn } from "./result.js";

export interface SavedSession {
  version: number;
  turns: SessionTurn[];
}

const VERSION = 1;
const MAX_TURNS = 100;

/** One conversation. Its runs take turns, and each sees the latest ones before it. */
export class Session {
  readonly #action: (prompt: string, options: RunOptions) => Action;
  #turns: SessionTurn[];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(action: (prompt: string, options: RunOptions) => Action, saved?: SavedSession) {
    this.#action = action;
    this.#turns = saved === undefined ? [] : turnsOf(saved);
  }

  get turns(): readonly SessionTurn[] {
    return this.#turns;
  }

  run(prompt: string, options: RunOptions = {}): Promise<RunResult> {
    return this.#enqueue(prompt, options, { signal: options.signal });
  }

  stream(prompt: string, options: RunOptions = {}): AsyncGenerator<RunEvent, void> {
    return streamRun<RunResult, RunEvent>((listening) => this.#enqueue(prompt, options, listening), options.signal);
  }

  async contextExamples(prompt: string, options: ExampleOptions = {}): Promise<ContextExample[]> {
    return listContextExamples({ ...this.#action(prompt, options), turns: this.#turns });
  }

  /** Forgets the conversation so far. */
  clear(): void {
    this.#turns = [];
  }

  toJSON(): SavedSession {
    return { version: VERSION, turns: structuredClone(this.#turns) };
  }

  #enqueue(prompt: string, options: RunOptions, listening: DriveOptions<RunEvent>): Promise<RunResult> {
    const earlier = this.#queue;
    const running = unlessAborted(earlier, listening.signal).then(async () => {
      let latest: SessionTurn | undefined;
      const action = { ...this.#action(prompt, options), turns: this.#turns };
      try {
        return await runAction({ ...action, onTurn: (turn) => (latest = turn) }, listening);
      } finally {
        if (latest) this.#turns = [...this.#turns, latest].slice(-MAX_TURNS);
      }
    });
    this.#queue = Promise.allSettled([earlier, running]).then(() => {});
    return running;
  }
}

function turnsOf(saved: SavedSession): SessionTurn[] {
  if (saved?.version > VERSION) {
    throw new PipitError("store-too-new", "This session was saved by a later version of Pipit. Update the package.");
  }
  const isTurn = (turn: SessionTurn) => typeof turn?.prompt === "string" && Array.isArray(turn.calls);
  if (saved?.version !== VERSION || !Array.isArray(saved.turns) || !saved.turns.every(isTurn)) {
    throw new PipitError("invalid-option", "This is not a saved session. Pass the object that toJSON() gave.");
  }
  return structuredClone(saved.turns);
}
