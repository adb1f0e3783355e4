import type { Args, Origin } from "./result.js";

/** Why one request of a message was acted on, asked about or declined. A model that has the last word gives none. */
export interface Explanation {
  /** The words that were weighed, with those of earlier messages if the request goes on from them. */
  request: string;
  /** What each part of it was read as. */
  parts: { text: string; kind: PartKind; probability: number }[];
  /** The words that a call has to account for. */
  mentions: { text: string; kind: MentionKind }[];
  /** The likeliest tools, best first, each with the probability that the request is for it. */
  alternatives: { tool: string; probability: number }[];
  /** What would have run, or did. It is absent when no tool came near, and when a yes confirmed an earlier draft. */
  draft?: ExplainedDraft;
  choice: "act" | "ask" | "decline";
}

export interface ExplainedDraft {
  tool: string;
  /** The arguments of each call. */
  args: Args[];
  origins: Record<string, Origin>;
  /** The mentions that the calls leave out. */
  unused: string[];
  /** The probability that these exact calls are wanted. It is absent while a value is missing or wrong. */
  confidence?: number;
  /** The confidence that this tool needs. */
  bar: number;
  /** The check that it failed, if any, and the parameter that this is about. */
  doubt?: "missing" | "lacks-time" | "ambiguous" | "out-of-range" | "invalid" | "too-many" | "unused";
  parameter?: string;
}

export type PartKind =
  | "order"
  | "question"
  | "supposition"
  | "prohibition"
  | "remark"
  | "report"
  | "detail"
  | "correction"
  | "follow-up"
  | "yes"
  | "no"
  | "chat";

export type MentionKind = "thing" | "moment" | "amount" | "text" | "exception" | "reference" | "all" | "condition";
