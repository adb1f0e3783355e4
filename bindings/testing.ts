import type { Call } from "./agent/result.js";
import { PipitError } from "./error.js";
import type { GenerateReply, GenerateRequest, Model, ModelTraits } from "./model.js";

export type { ExpectedCall, TestConversation, TestTurn } from "./evaluation/cases.js";
export { type Contender, type EvaluateOptions, type Evaluation, evaluate } from "./evaluation/evaluate.js";
export type { JudgedCall, JudgedTurn, Outcome } from "./evaluation/judge.js";
export type { Tally } from "./evaluation/totals.js";

/** A reply's text, a call, a whole reply, or an error for the model to fail with. */
export type ScriptedReply = string | (Partial<Call> & { tool: string }) | Partial<GenerateReply> | Error;

export type Script = (ScriptedReply | ((request: GenerateRequest) => ScriptedReply | Promise<ScriptedReply>))[];

export interface ScriptedModel extends Model {
  /** Every request so far. */
  readonly requests: GenerateRequest[];
  /** The same, each as the text of its messages. */
  readonly prompts: string[];
}

/** A model that gives these replies in order, word by word, and fails when it is asked for more. */
export function scriptedModel(script: Script, traits: ModelTraits = {}): ScriptedModel {
  const requests: GenerateRequest[] = [];
  return {
    requests,
    get prompts() {
      return requests.map(({ messages }) => messages.map(({ content }) => content).join("\n\n"));
    },
    traits: () => traits,
    async generate(request, { onText }) {
      const line = script[requests.push(request) - 1];
      if (line === undefined) {
        const message = `The scripted model was asked for reply ${requests.length}, and has ${script.length}.`;
        throw new PipitError("model-failed", `${message} Add a reply to its script.`);
      }
      const reply = replyOf(typeof line === "function" ? await line(request) : line);
      let text = "";
      for (const word of reply.text.split(/(?<=\s)/)) {
        text += word;
        if (onText?.(word) === false) break;
      }
      return { ...reply, text };
    },
  };
}

function replyOf(line: ScriptedReply): GenerateReply {
  if (line instanceof Error) throw line;
  if (typeof line === "string") return { text: line, finish: "stop" };
  if ("tool" in line) return replyOf(`[ACTION: ${line.tool}, ARGS: ${JSON.stringify(line.args ?? {})}]`);
  return { text: "", finish: "stop", ...line };
}
