// What the peers with a model share: a conversation in OpenAI's form, which each puts through Granite's own template.
import { ANSWER_TOKENS, briefingOf } from "../../deciding/contenders.mjs";
import { runChecked } from "./checked.mjs";

/**
 * A reply that has not begun a call after `answer` tokens is cut there, as Pipit's is.
 * With no examples, Granite tends to follow a right call with one for each other record, so it is cut after the first.
 */
export const LIMITS = { call: 256, answer: ANSWER_TOKENS };

export const functionsOf = (tools) =>
  tools.map(({ name, description, parameters }) => ({ type: "function", function: { name, description, parameters } }));

/** The messages of a reply and of its calls' outputs. `place` makes their ids unique. */
export function exchange(place, text, calls) {
  const id = (index) => `call_${place}_${index}`;
  const written = calls.map(({ tool: name, args }, index) => ({
    ...{ id: id(index), type: "function" },
    function: { name, arguments: JSON.stringify(args) },
  }));
  return [
    { role: "assistant", content: text, ...(calls.length > 0 && { tool_calls: written }) },
    ...calls.map(({ output }, index) => ({ role: "tool", tool_call_id: id(index), content: JSON.stringify(output) })),
  ];
}

/**
 * Gives `begin`. `reply(messages)` gives `{ text, calls, ms }`, and its time is all that counts: a peer is not asked
 * for a sentence about a call's output.
 */
export const chatWith =
  (reply, earlier = []) =>
  (world) => {
    const messages = [...earlier, ...briefingOf(world)];
    return async (message) => {
      messages.push({ role: "user", content: message });
      const { text, calls, ms } = await reply(messages);
      for (const call of calls) call.output = await runChecked(world, call);
      messages.push(...exchange(messages.length, text, calls));
      return { text, ms };
    };
  };
