import type { ServerResponse } from "node:http";
import type { CodingAgent } from "../../bindings/coding/agent.js";
import type { CodingEvent } from "../../bindings/coding/result.js";
import { oneLine } from "../printable.js";
import { asFailure, HttpFailure } from "./failure.js";
import { type RunReply, RunReport, type StepReply } from "./report.js";
import type { RunRequest } from "./types.js";

export type RunOutcome = { reply: RunReply } | { failure: HttpFailure; progress: RunReport["progress"] };

const MAX_RUNS = 32;
const STEP_CAP = 200;

/** The runs in progress. The agent itself makes those that write take turns. */
export class Runs {
  readonly #agent: CodingAgent;
  readonly #log: (line: string) => void;
  readonly #active = new Map<AbortController, Promise<unknown>>();
  #stopping: HttpFailure | undefined;

  constructor(agent: CodingAgent, log: (line: string) => void) {
    this.#agent = agent;
    this.#log = log;
  }

  /** Throws when there is no room for one more. */
  checkRoom(): void {
    if (this.#stopping) throw this.#stopping;
    if (this.#active.size < MAX_RUNS) return;
    const message = `${MAX_RUNS} runs are in progress or waiting. Try again when one has ended.`;
    throw new HttpFailure(429, "too-many-runs", message, { "retry-after": "5" });
  }

  /** The run lasts as long as `client` stays connected. */
  start(request: RunRequest, client: ServerResponse, onStep?: (step: StepReply) => void): Promise<RunOutcome> {
    const controller = new AbortController();
    const abort = () => controller.abort(new HttpFailure(400, "aborted", "The client disconnected."));
    if (client.destroyed) abort();
    client.once("close", abort);
    const outcome = this.#run(request, controller.signal, onStep).finally(() => this.#active.delete(controller));
    this.#active.set(controller, outcome);
    return outcome;
  }

  /** Aborts every run, and resolves once none can touch the project. */
  async stop(): Promise<void> {
    this.#stopping = new HttpFailure(503, "stopping", "The server is stopping.");
    for (const controller of this.#active.keys()) controller.abort(this.#stopping);
    await Promise.allSettled(this.#active.values());
  }

  async #run(request: RunRequest, signal: AbortSignal, onStep?: (step: StepReply) => void): Promise<RunOutcome> {
    const { task, context, max_steps, allow_write: write = false, edit_tests: editTests } = request;
    const maxSteps = max_steps && Math.min(max_steps, STEP_CAP);
    const label = `${write ? "write" : "read"} "${oneLine(task, 60)}"`;
    const report = new RunReport();
    const onEvent = (event: CodingEvent) => {
      const step = report.add(event);
      if (step) onStep?.(step);
    };
    this.#log(`${label}: started`);
    try {
      const result = await this.#agent.run(task, { write, editTests, context, maxSteps, signal, onEvent });
      onEvent({ type: "finish", result });
      const changed = result.changedFiles.map((path) => ` ${oneLine(path)}`).join(",");
      this.#log(`${label}: ${result.stop} ${result.status.line}${changed}`);
      return { reply: report.reply(result) };
    } catch (error) {
      const failure = asFailure(error);
      this.#log(`${label}: ${oneLine(failure.message)}`);
      return { failure, progress: report.progress };
    }
  }
}
