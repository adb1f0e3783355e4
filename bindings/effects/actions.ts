// Runs on an app's tools. src/actions is the core's side.
import type { ContextExample, PinnedExample, Texts } from "../agent/options.js";
import type { Args, Call, Recalled, RunUsage, SessionTurn } from "../agent/result.js";
import type { TokenLabels } from "../embedder.js";
import type { Recollection } from "../memory/types.js";
import type { ToolDefinition } from "../model.js";
import type { Written } from "../teaching.js";
import type { Clock } from "../values/clock.js";
import type { Unchecked } from "./index.js";
import type { LoopInput, LoopResult } from "./model.js";

/** A request, and what it is run with. `RunOptions` explains the app's options. */
export interface SettingInput {
  prompt: string;
  instructions?: string;
  context?: string;
  activeTools?: string[];
  threshold?: Unchecked<number>;
  maxCopies?: Unchecked<number>;
  sampleN?: Unchecked<number>;
  minConfidence?: Unchecked<number>;
  evidence?: boolean;
  clock: Clock;
  /** The app said when the request was made. */
  clockGiven: boolean;
  /** The id of the set of tools. The core asks for `tools` when it does not know it. */
  toolbox: number;
  examples: PinnedExample[];
  /** Set in a session. */
  turns?: SessionTurn[];
  memory: boolean;
  fallback: boolean;
  lang?: string;
  labels?: Unchecked<Texts>;
  phrases?: Unchecked<Texts>;
}

export interface ActionInput extends SettingInput, LoopInput {
  /** Some tool has a schema with rules of its own. */
  validates: boolean;
  summarize?: boolean;
  learn?: boolean;
  /** The call whose approval was put off, when the run only settles that. */
  resumed?: Call;
}

export interface StepInput extends SettingInput, LoopInput {
  /** Those that have run for this request. */
  calls: SessionTurn["calls"];
  mustCall: boolean;
  /** The JSON Schema of the answer. */
  output?: object;
  stop?: string[];
  seed?: number;
}

export interface StepResult {
  calls?: Call[];
  text?: string;
  cutOff?: boolean;
  unparsable?: string;
  opaque?: string;
  usage: RunUsage;
}

export interface LateInput extends SettingInput {
  late: { tool: string; description: string; value?: CallOutcome; error?: { message: string } };
}

/** `Teaching` in bindings/teaching.ts explains these. */
export interface TeachInput extends SettingInput, LoopInput {
  only: string[];
  count: Unchecked<number>;
  nearMisses: Unchecked<number>;
  known?: string[];
  /** The name of `lang`, in English. */
  language?: string;
}

/** A session hears of its turn as it grows. */
export type SessionEvents = { type: "turn"; turn: SessionTurn };

export type TeachEvents = { type: "example" } & Written;

export interface ActionPrograms {
  action(input: ActionInput): LoopResult;
  /** One step, for a loop that the AI SDK runs. */
  "one-step"(input: StepInput): StepResult;
  /** Words how a tool ended that went on after its run was aborted. */
  "late-reply"(input: LateInput): string;
  "context-examples"(input: SettingInput): ContextExample[];
  /** Each does what a first request would wait for. */
  "warm-reader"(input: SettingInput): void;
  "warm-model"(input: SettingInput & LoopInput): void;
  /** Has a model write examples, which leave as events. */
  teach(input: TeachInput): RunUsage;
}

export interface ToolDescription extends ToolDefinition {
  needsApproval?: boolean;
  repeatable?: boolean;
  readOnly?: boolean;
  /** The parameters that have records. */
  records?: string[];
}

export interface LiveRecord {
  value: string | number;
  label: string;
  detail: string;
}

export interface RecordList {
  /** A long list has one, which stays the same while its records do. */
  edition?: number;
  /** Left out when the core holds that edition. */
  records?: LiveRecord[];
}

/** An app's own memory may give only `examples`. */
export interface Remembered extends Partial<Omit<Recollection, "examples">> {
  examples: Recalled[];
}

export interface SettingEffects {
  tools(): ToolDescription[];
  /** `held` are the editions that the core still has. */
  records(input: { tool: string; parameter: string; held: number[] }): RecordList;
  recall(input: { prompt: string; toolNames: string[]; threshold: number; read?: string[] }): Remembered | undefined;
  /** One of the forests that training/ fitted, in the form that src/deciding/evidence.h describes. */
  weights(input: { forest: string }): object;
  /** Does nothing. The driver lets a page draw between any two steps. */
  pause(): void;
}

/** Each gives undefined when there is no embedder. */
export interface MeaningEffects {
  /** For each text, its cosine with each of the others. */
  compare(input: { texts: string[]; others: string[] }): number[][] | undefined;
  /** Undefined too when no reader suits the embedder. */
  read(input: { texts: string[] }): { embedder: string; labels: TokenLabels[] } | undefined;
}

export interface CallRequest extends Call {
  toolCallId: string;
  /** The call as the user reads it, in `lang`. */
  description: string;
  lang: string;
}

export interface CallOutcome {
  /** What a model is shown of the output. */
  text: string;
  /** "json" when the output was no string, and "nothing" when there was none. */
  kind: "text" | "json" | "nothing";
  /** What the tool's own `reply` gave. */
  reply?: string;
  warning?: string;
}

export interface CallEffects {
  /** Applies the rules of a tool's own schema that JSON Schema cannot state. */
  validate(input: { tool: string; args: Args }): { issues?: string[] };
  approve(request: CallRequest): { approved?: boolean; later?: boolean };
  call(request: CallRequest): CallOutcome;
}

export interface LearningEffects {
  learn(input: { prompt: string; tool: string; args: Args }): void;
}
