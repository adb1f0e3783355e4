import type { Args, LateResult, Question, RunEvent, RunResult, SessionTurn } from "../../bindings/agent/result.js";
import type { CodingEvent, CodingResult, FileDiff } from "../../bindings/coding/result.js";
import { parsed } from "./value-view.js";

export type ChatEvent = RunEvent | CodingEvent;

/** "action" is a request to an app's assistant. The others are the coding agent's. */
export type Mode = "action" | "chat" | "agent" | "plan" | "run-plan";

export interface CallItem {
  kind: "call";
  id: string;
  thought: string;
  tool: string;
  input: Args;
  /** A saved session does not say whether a call failed. */
  outcome?: { failed?: boolean; value: unknown };
}

export interface TestsItem {
  kind: "tests";
  passed?: boolean;
  failing?: string[];
}

/** Something that happened on the way to an answer. */
export type Item = CallItem | TestsItem | ({ kind: "change" } & FileDiff) | { kind: "notice"; message: string };

/** A message and all that it led to. */
export class Turn {
  state: "running" | "finished" | "stopped" | "failed" = "running";
  readonly items: Item[] = [];
  /** What the model has said, thought and coded since the last item. */
  text = "";
  reasoning = "";
  code = "";
  result?: RunResult | CodingResult;
  error?: unknown;
  /** The latest call has not started, since it has not been allowed. */
  awaitsApproval = false;
  /** How a tool ended that went on after the turn was stopped. */
  lateText?: string;
  /** Counts the changes, so that a view can skip a turn that has none. */
  version = 0;

  constructor(
    readonly prompt: string,
    readonly mode: Mode,
  ) {}

  /** A turn of a session that began elsewhere. It has no `result`. */
  static restored({ prompt, calls, answer }: SessionTurn): Turn {
    // 0.1.0 kept no answer for a single action.
    const text = String(answer || (calls.at(-1)?.result ?? ""));
    const turn = Object.assign(new Turn(prompt, "action"), { state: "finished", text });
    for (const { tool, args, result } of calls) {
      turn.items.push({
        kind: "call",
        id: "",
        thought: "",
        tool,
        input: args ?? {},
        outcome: { value: parsed(result) },
      });
    }
    return turn;
  }

  get lastCall(): CallItem | undefined {
    return this.items.findLast((item) => item.kind === "call");
  }

  /** An app's tool has started, and has not been heard from. */
  get hasToolRunning(): boolean {
    return this.mode === "action" && this.lastCall !== undefined && !this.lastCall.outcome && !this.awaitsApproval;
  }

  get question(): Question | undefined {
    return this.result && "question" in this.result ? this.result.question : undefined;
  }

  apply(event: ChatEvent): void {
    this.version++;
    switch (event.type) {
      case "text-delta":
        this.text += event.text;
        break;
      case "reasoning-delta":
        this.reasoning += event.text;
        break;
      case "code-delta":
        this.code += event.text;
        break;
      case "start-step":
      case "retry":
        this.#dropDraft();
        break;
      case "tool-call": {
        const thought = event.thought || this.reasoning || this.text;
        this.items.push({ kind: "call", id: event.toolCallId, thought, tool: event.toolName, input: event.input });
        this.#dropDraft();
        break;
      }
      case "tool-result":
        this.#settleCall(event.toolCallId, { failed: false, value: event.output });
        break;
      case "tool-error":
        this.#settleCall(event.toolCallId, { failed: true, value: event.error });
        break;
      case "file-change":
        this.items.push({ ...event, kind: "change" });
        break;
      case "tests-start":
        this.items.push({ kind: "tests" });
        break;
      case "tests-end":
        Object.assign(this.items.findLast(({ kind }) => kind === "tests") ?? {}, event);
        break;
      case "notice":
        this.items.push({ kind: "notice", message: event.message });
        break;
      case "finish":
        this.#dropDraft();
        this.result = event.result;
        this.state = "finished";
    }
  }

  end(state: "stopped" | "failed", error: unknown): void {
    this.version++;
    this.state = state;
    this.error = error;
  }

  settleLate({ toolCallId, output, error, text }: LateResult): void {
    this.version++;
    this.lateText = text;
    this.#settleCall(toolCallId, { failed: error !== undefined, value: error ?? output });
  }

  #dropDraft(): void {
    this.text = this.reasoning = this.code = "";
  }

  #settleCall(id: string, outcome: CallItem["outcome"]): void {
    const call = this.items.findLast((item): item is CallItem => item.kind === "call" && item.id === id);
    if (call) call.outcome = outcome;
  }
}
