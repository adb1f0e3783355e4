// Plays a conversation to a contender, in a world of the app's records. `evaluate` judges each turn.
import { evaluate } from "../../dist/bindings/testing.js";
import { isUntrue } from "./truth.mjs";

/** The time of cases that give none. */
const SOME_TIME = "2027-01-06T10:00:00";

/**
 * `begin({ tools, records, now, instructions, execute })` starts a conversation, and gives the function that says a
 * message. That may return a run's result, or its `text` alone, and anything else to keep with the turn.
 *
 * Each turn has `calls` that ran and `offered` ones that waited for a yes, each with `right` and `confidence`.
 */
export async function play(app, conversation, begin) {
  const { tools = app.tools, now = SOME_TIME, instructions } = conversation;
  const records = structuredClone(conversation.records ?? app.records);
  /** What a reply may draw on, which grows as the conversation goes on. */
  const known = [tools, records, now, instructions];
  const untrue = [];
  const contender = async (_, run) => {
    let current;
    let ran;
    const execute = (tool, args) => {
      const { creates } = current.calls.find((one) => one.tool === tool) ?? {};
      if (creates) records[creates.list].push(creates.record);
      const output = run({ tool, args });
      known.push(args, output);
      ran++;
      return output;
    };
    const say = await begin({ tools, records, now, instructions, execute });
    return async (turn) => {
      [current, ran] = [turn, 0];
      const result = (await say(turn.say)) ?? {};
      const drafts = result.explanations?.map(({ draft }) => draft?.args);
      known.push(turn.say, drafts, result.skipped);
      untrue.push(isUntrue(result.text ?? "", ran, known));
      return result;
    };
  };
  const { played } = await evaluate(contender, [conversation]);
  const marked = (call) => ({ ...call, changes: tools.find(({ name }) => name === call.tool)?.changes ?? true });
  return played[0].map(({ expected, outcome, calls, offered, ms, result: { stop, text, evidence } }, place) => ({
    ...{ wanted: expected.length, right: outcome === "right", untrue: untrue[place] },
    ...{ calls: calls.map(marked), offered: offered.map(marked), ms, stop, text, evidence },
  }));
}
