// The conversations that an agent is measured on.
import type { Args } from "../agent/result.js";
import { PipitError } from "../error.js";

export interface ExpectedCall {
  tool: string;
  /** For each argument its value, or a list of accepted ones, with "" among them if it may be left out. */
  args?: Args;
  /** In place of `args`: just these, letter case included. */
  exactly?: Args;
  /** What the tool is taken to have returned. The default is "ok". */
  output?: unknown;
}

export interface TestTurn {
  say: string;
  /** What must run, in any order. With none, nothing may. */
  calls: ExpectedCall[];
  /** Tools that do no harm here, and are not counted. */
  may?: string[];
}

export interface TestConversation {
  id?: string;
  now?: string;
  timeZone?: string;
  context?: string;
  turns: TestTurn[];
}

/** `tools` are the agent's, when it is known. */
export function checkCases(conversations: TestConversation[], tools?: ReadonlyMap<string, unknown>): void {
  if (!Array.isArray(conversations) || conversations.length === 0) {
    throw new PipitError("invalid-example", "There are no conversations. Give a list of { turns: [{ say, calls }] }.");
  }
  for (const [place, conversation] of conversations.entries()) {
    const fault = faultIn(conversation, tools);
    if (fault) throw new PipitError("invalid-example", `Conversation ${conversation?.id ?? place + 1} ${fault}.`);
  }
}

function faultIn(conversation: TestConversation, tools?: ReadonlyMap<string, unknown>): string | undefined {
  if (!Array.isArray(conversation?.turns) || conversation.turns.length === 0) return "has no `turns`";
  for (const [place, turn] of conversation.turns.entries()) {
    const where = `in turn ${place + 1}`;
    if (typeof turn?.say !== "string" || !turn.say.trim()) return `has no \`say\` ${where}`;
    if (!Array.isArray(turn.calls)) return `has no \`calls\` ${where}. Give [] when nothing may run`;
    for (const call of turn.calls) {
      if (typeof call?.tool !== "string") return `has a call without \`tool\` ${where}`;
      if (tools?.has(call.tool) === false) return `expects "${call.tool}" ${where}, and the agent has no such tool`;
    }
  }
  return undefined;
}
