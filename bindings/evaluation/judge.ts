// What came of one turn.
import type { Call, RunResult } from "../agent/result.js";
import type { ExpectedCall, TestTurn } from "./cases.js";
import { matchesCall, wrongArguments } from "./matching.js";

/**
 * - "right": just the expected calls ran.
 * - "wrong": a call ran that was not expected.
 * - "asked", "missed": an expected call did not run, and the user was asked a question, or was not.
 */
export type Outcome = "right" | "asked" | "missed" | "wrong";

export interface JudgedCall extends Call {
  right: boolean;
  confidence?: number;
}

export interface JudgedTurn {
  /** The conversation's id, or its place from 1. */
  conversation: string;
  /** Its place in the conversation, from 1. */
  turn: number;
  say: string;
  expected: ExpectedCall[];
  outcome: Outcome;
  /** Why it is not right. */
  reason?: string;
  /** The calls that would have run. */
  calls: JudgedCall[];
  /** The calls that the user was asked to confirm. */
  offered: JudgedCall[];
  result: Partial<RunResult>;
  ms: number;
}

const json = JSON.stringify;

/** Takes the expected call that each of these is out of `left`. */
function match(calls: Omit<JudgedCall, "right">[], left: ExpectedCall[]): JudgedCall[] {
  return calls.map((call) => {
    const place = left.findIndex((expected) => matchesCall(call, expected));
    if (place >= 0) left.splice(place, 1);
    return { ...call, right: place >= 0 };
  });
}

function offersIn({ question, explanations = [] }: Partial<RunResult>) {
  if (question?.kind !== "confirm") return [];
  const draft = explanations.findLast(({ choice, draft }) => choice === "ask" && draft?.tool === question.tool)?.draft;
  return (draft?.args ?? [question.args]).map((args) => ({ tool: question.tool, args, confidence: draft?.confidence }));
}

function faultOf(call: Call, left: ExpectedCall[]): string {
  const near = left.find(({ tool }) => tool === call.tool);
  if (!near) return `${call.tool} ran with ${json(call.args)}, and should not have.`;
  const wanted = near.exactly ?? near.args ?? {};
  const each = (key: string) =>
    `${key} was ${json(call.args[key]) ?? "left out"}, not ${json(wanted[key]) ?? "left out"}`;
  return `${call.tool}: ${wrongArguments(call, near).map(each).join("; ")}.`;
}

export function judge({ calls: expected, may = [] }: TestTurn, ran: Call[], result: Partial<RunResult>) {
  const left = [...expected];
  const steps = result.steps?.filter(({ error }) => error === undefined) ?? [];
  const withConfidence = ran.map((call, place) => ({ ...call, confidence: steps[place]?.confidence }));
  const calls = match(withConfidence, left).filter(({ right, tool }) => right || !may.includes(tool));
  const judged = { expected, calls, offered: match(offersIn(result), [...left]) };
  const verdict = (outcome: Outcome, reason: string) => ({ ...judged, outcome, reason });

  const wrong = calls.filter(({ right }) => !right);
  if (wrong.length > 0) return verdict("wrong", wrong.map((call) => faultOf(call, left)).join(" "));
  if (left.length === 0) return { ...judged, outcome: "right" as const };
  const reason = `${left.map(({ tool }) => tool).join(", ")} did not run. The reply was ${json(result.text ?? "")}.`;
  return verdict(result.stop === "question" ? "asked" : "missed", reason);
}
