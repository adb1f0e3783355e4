import type { Agent } from "../agent/agent.js";
import { RUN_OPTIONS, type RunOptions, withOverrides } from "../agent/options.js";
import type { Call, RunResult } from "../agent/result.js";
import { PipitError } from "../error.js";
import { checkOptions } from "../known-options.js";
import { checkCases, type TestConversation, type TestTurn } from "./cases.js";
import { type JudgedTurn, judge } from "./judge.js";
import { leastConfidence, type Tally, tally, tallyByTool } from "./totals.js";

type Say = (turn: TestTurn) => Promise<Partial<RunResult> | undefined>;

/** Something to measure that is no `Agent`. It starts a conversation, and gives each of its calls to `execute`. */
export type Contender = (conversation: TestConversation, execute: (call: Call) => unknown) => Say | Promise<Say>;

export interface EvaluateOptions extends Omit<RunOptions, "dryRun" | "approve" | "learn"> {
  /** The share of calls that may be wrong, for `minConfidence` in the result. The default is 0. */
  maxErrorRate?: number;
  /** Is given each turn once it is judged. */
  onTurn?: (turn: JudgedTurn) => void;
}

export interface Evaluation {
  conversations: { total: number; right: number };
  turns: Tally;
  tools: Record<string, Tally>;
  /** The share of the calls that ran which were wrong. */
  errorRate: number;
  /** The least `minConfidence` that meets `maxErrorRate` on these cases. It is absent when none does. */
  minConfidence?: number;
  failures: JudgedTurn[];
  /** Every turn, by conversation. */
  played: JudgedTurn[][];
}

/** Plays conversations to an agent, and judges the calls that it makes. No tool is executed, and nothing is learned. */
export async function evaluate(
  subject: Agent | Contender,
  conversations: TestConversation[],
  given: EvaluateOptions = {},
): Promise<Evaluation> {
  const { dryRun: _, approve: __, learn: ___, ...names } = RUN_OPTIONS;
  checkOptions("evaluate", given, { ...names, maxErrorRate: true, onTurn: true });
  const { maxErrorRate = 0, onTurn, ...options } = given;
  if (typeof maxErrorRate !== "number" || !(maxErrorRate >= 0 && maxErrorRate <= 1)) {
    throw new PipitError("invalid-option", "maxErrorRate must be a share from 0 to 1, such as 0.02.");
  }
  const contender = typeof subject === "function" ? subject : contenderOf(subject, options);
  const tools = typeof subject === "function" ? undefined : subject.tools;
  checkCases(conversations, tools);

  const played: JudgedTurn[][] = [];
  for (const conversation of conversations) {
    played.push(await play(contender, conversation, String(conversation.id ?? played.length + 1), onTurn));
  }
  const turns = played.flat();
  const ran = turns.flatMap(({ calls }) => calls);
  // A lookup has a bar of its own.
  const barred = [...ran, ...turns.flatMap(({ offered }) => offered)].filter(({ tool }) => !tools?.get(tool)?.readOnly);
  const isRight = ({ outcome }: JudgedTurn) => outcome === "right";
  return {
    conversations: { total: played.length, right: played.filter((own) => own.every(isRight)).length },
    turns: tally(turns),
    tools: tallyByTool(turns),
    errorRate: ran.filter(({ right }) => !right).length / Math.max(ran.length, 1),
    minConfidence: leastConfidence(barred, maxErrorRate),
    failures: turns.filter((turn) => !isRight(turn)),
    played,
  };
}

function contenderOf(agent: Agent, options: RunOptions): Contender {
  if (typeof agent?.session !== "function") throw new PipitError("invalid-option", "evaluate needs an Agent, awaited.");
  return ({ now, timeZone, context }, dryRun) => {
    const session = agent.session();
    const own = withOverrides(options, { now, timeZone, context, dryRun, approve: () => true, learn: false });
    return ({ say }) => session.run(say, own);
  };
}

async function play(
  contender: Contender,
  conversation: TestConversation,
  id: string,
  onTurn: EvaluateOptions["onTurn"],
) {
  let current: TestTurn | undefined;
  let ran: Call[] = [];
  const say = await contender(conversation, (call) => {
    ran.push(call);
    const { output = "ok" } = current?.calls.find(({ tool }) => tool === call.tool) ?? {};
    return output;
  });
  const judged: JudgedTurn[] = [];
  for (current of conversation.turns) {
    ran = [];
    const start = performance.now();
    const result = (await say(current)) ?? {};
    const place = { conversation: id, turn: judged.length + 1, say: current.say };
    const turn = { ...place, ...judge(current, ran, result), result, ms: performance.now() - start };
    judged.push(turn);
    onTurn?.(turn);
  }
  return judged;
}
