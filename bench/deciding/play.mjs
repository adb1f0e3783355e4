// Plays a conversation to a contender, in a world of the app's records, and judges each turn.
import { matchesCall } from "../lib/matching.mjs";

/** The time of cases that give none. */
const SOME_TIME = "2027-01-06T10:00:00";

function judge(tools, { calls: expected, may = [] }, ran) {
  const left = [...expected];
  const calls = ran.flatMap((call) => {
    const place = left.findIndex((one) => matchesCall(call, one));
    if (place >= 0) left.splice(place, 1);
    const isHarmless = place < 0 && may.includes(call.tool);
    const changes = tools.find(({ name }) => name === call.tool)?.changes ?? true;
    return isHarmless ? [] : [{ ...call, right: place >= 0, changes }];
  });
  return { wanted: expected.length, calls, right: left.length === 0 && calls.every(({ right }) => right) };
}

/**
 * `begin({ tools, records, now, instructions, execute })` starts a conversation, and gives the function that says a
 * message. That may return `{ confidences }`, one for each call that ran, and anything else to keep with the turn.
 */
export async function play(app, conversation, begin) {
  const { tools = app.tools, now = SOME_TIME, instructions, turns } = conversation;
  const records = structuredClone(conversation.records ?? app.records);
  let current;
  let ran;
  const execute = (tool, args) => {
    ran.push({ tool, args });
    const { output = "ok", creates } = current.calls.find((one) => one.tool === tool) ?? {};
    if (creates) records[creates.list].push(creates.record);
    return output;
  };
  const say = await begin({ tools, records, now, instructions, execute });
  const judged = [];
  for (current of turns) {
    ran = [];
    const start = performance.now();
    const { confidences = [], ...kept } = (await say(current.say)) ?? {};
    const calls = ran.map((call, place) => ({ ...call, confidence: confidences[place] }));
    judged.push({ ...judge(tools, current, calls), ms: performance.now() - start, ...kept });
  }
  return judged;
}
