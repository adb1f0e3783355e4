import type { Usage } from "../model.js";
import type { Explanation } from "./explanation.js";
import type { Pending } from "./pending.js";
import type { ArgsOf, OutputOf, ToolSet } from "./tool.js";

export type Args = Record<string, unknown>;

export interface Call {
  tool: string;
  args: Args;
}

/** A reply that could not be used, and what the model was told about it. */
export interface Attempt {
  text: string;
  hint: string;
}

/** One action, refused ones included. Testing `tool` narrows `args` and `output`. */
// Plain `keyof Tools` would keep an agent with known tools from being an `Agent`, so it is taken through `infer`.
export type Step<Tools extends ToolSet = ToolSet> = Tools extends infer Known
  ? { [Name in keyof Known]: StepOf<Name & string, ArgsOf<Known[Name]>, OutputOf<Known[Name]>> }[keyof Known]
  : never;

export interface StepOf<Name, Input, Output> {
  tool: Name;
  args: Input;
  thought: string;
  /** What the tool returned. */
  output?: Output;
  /** Why the tool failed or was not run. */
  error?: string;
  /** What was fixed in the reply without asking again. */
  repairs: string[];
  /** The broken replies that came before this call. */
  attempts: Attempt[];
  /**
   * Who chose the call. "reader" is a request so clear that neither a model nor examples were needed. "runtime" is a
   * resumed call, or a step that the coding agent takes without asking the model.
   */
  source: "model" | "memory" | "reader" | "runtime" | "fallback";
  /** The probability that this exact call was wanted. A model that has the last word gives none. */
  confidence?: number;
  /** For each argument, where it came from. It is there when `confidence` is. */
  origins?: Record<string, Origin>;
}

/**
 * - "message": this message says it.
 * - "open-call": an earlier message of the same request said it.
 * - "previous-call": it is kept from the call that this one follows up.
 * - "record": it is one of the tool's `records`.
 * - "context", "result": the run's `context` holds it, or the result that the message points to.
 * - "default": the schema's.
 * - "example": the app taught it for this very request.
 * - "implied": the message means it without saying it, as "taxi" means `transport`.
 */
export type Origin =
  "message" | "open-call" | "previous-call" | "record" | "context" | "result" | "default" | "example" | "implied";

/** What the user is asked. In a session, their next message answers it. */
export interface Question {
  /** A value is missing or cannot be used; several records or options fit; or the call needs a yes. */
  kind: "missing" | "choice" | "confirm";
  tool: string;
  parameter?: string;
  /** The values to choose from, when they are known and few. */
  options: { value: string | number | boolean; label: string; detail?: string }[];
  /** The arguments so far. */
  args: Args;
}

export type Stop =
  | "action"
  | "answer"
  | "question"
  | "unparsable"
  | "tool-error"
  | "denied"
  | "pending"
  | "stuck"
  | "max-steps"
  | "tests-failed";

export interface RunUsage extends Usage {
  modelCalls: number;
}

export interface RunResult<Tools extends ToolSet = ToolSet> {
  /** True when `stop` is "action", "answer" or "question". */
  ok: boolean;
  stop: Stop;
  /** For the user: what was done, the answer or question, and what was not done. */
  text: string;
  /** When `stop` is "question". */
  question?: Question;
  /** One for each request in the message, when a local model or a memory was asked. */
  explanations?: Explanation[];
  /** When `stop` is "pending". */
  pending?: Pending;
  /** The request was sent to the `fallback`. With `error`, that failed, and the run ended as it would have without it. */
  fallback?: { error?: string };
  /** The answer stopped at the token limit. */
  cutOff?: true;
  /** What the last tool that ran returned. */
  value: Tools extends infer Known ? OutputOf<Known[keyof Known]> | undefined : never;
  steps: Step<Tools>[];
  /** Calls of the last reply for which no step was left. */
  skipped: Call[];
  /** The broken replies after the last step: all that the model said, when `stop` is "unparsable". */
  attempts: Attempt[];
  /** What the model or its server could not do as asked. It is left out when there is nothing. */
  warnings?: string[];
  usage: RunUsage;
}

/** How a tool ended that went on after its run was aborted. */
export interface LateResult extends Call {
  toolCallId: string;
  output?: unknown;
  error?: string;
  /** That, for the user. */
  text: string;
}

/** An example that memory found for a request. */
export interface Recalled {
  prompt: string;
  tool: string | null;
  args: Args | null;
  score: number;
}

/** What `stream` yields. Names and fields are the AI SDK's, where it has such an event. */
export type RunEvent<Result extends { steps: unknown[] } = RunResult> =
  | { type: "start" }
  | { type: "recall"; examples: Recalled[] }
  /** Only with the `evidence` option. training/README.md describes it. */
  | { type: "evidence"; stage: "tools" | "draft"; request: string; weighed: unknown }
  | { type: "decision"; explanation: Explanation }
  /** The request goes to the `fallback`. A second one, with `error`, says that it failed. */
  | { type: "fallback"; error?: string }
  /** A lazy model has been loaded, and the request is decided afresh. Drop the decisions so far. */
  | { type: "model-loaded" }
  | { type: "start-step" }
  | { type: "text-delta"; text: string }
  | { type: "reasoning-delta"; text: string }
  /** A reply was broken and the model is asked again. Drop the text shown since the step began. */
  | { type: "retry"; attempt: Attempt }
  | { type: "warning"; message: string }
  | { type: "tool-call"; toolCallId: string; toolName: string; input: Args; thought: string }
  | { type: "tool-result"; toolCallId: string; toolName: string; input: Args; output: unknown }
  | { type: "tool-error"; toolCallId: string; toolName: string; input: Args; error: string }
  | { type: "finish-step"; toolCallId: string; step: Result["steps"][number] }
  | { type: "finish"; result: Result };

/** A request, the calls that it led to, and the answer. Broken replies are never kept. */
export interface SessionTurn {
  prompt: string;
  /** Of the calls that came in one reply, the first has its `opaque`, and the others `sameReply`. */
  calls: (Call & { result: string; opaque?: string; sameReply?: true })[];
  answer: string;
  /** What the provider wants back with the answer. It is not text to show. */
  opaque?: string;
  /** The request that is still waiting for a value or a yes. Its form is Pipit's own. */
  open?: object;
}
