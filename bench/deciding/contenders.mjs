// Who answers. Each takes an app and gives the `begin` that `play` needs.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/process.mjs";

/** A model's answer is cut short to save time, so only its start is checked for truth. */
export const ANSWER_TOKENS = 16;

export async function importPipit(folder = root) {
  const load = (path) => import(pathToFileURL(join(folder, "dist/bindings", path)));
  return { ...(await load("index.js")), ...(await load("local/index.js")) };
}

function toolsOf({ tools, execute }, more = () => ({})) {
  const define = (tool) => ({
    description: tool.description,
    inputSchema: tool.parameters,
    execute: (args) => execute(tool.name, args),
    ...more(tool),
  });
  return Object.fromEntries(tools.map((tool) => [tool.name, define(tool)]));
}

/** For those that have no `now` and no `records`: the same facts, as text. The date is last, as it changes most. */
export function factsOf({ now, records }) {
  const day = new Date(`${now}Z`).toLocaleDateString("en", { weekday: "long", timeZone: "UTC" });
  const line = ({ value, label, detail }) => `${value}: ${label}${detail ? ` (${detail})` : ""}`;
  const lists = Object.entries(records).map(([name, list]) => `${name}:\n${list.map(line).join("\n")}`);
  return [...lists, `It is now ${day}, ${now}.`].join("\n");
}

/**
 * The facts as an exchange of their own, which follows the tools so that a cache keeps those. In the system prompt, or in
 * one message with the request, Granite more often copies a record in place of what was asked.
 */
export const briefingOf = (world) => [
  { role: "user", content: factsOf(world) },
  { role: "assistant", content: "Noted. What would you like me to do?" },
];

/** This checkout, with default settings. It is not told which tools change things. */
export const current =
  ({ Agent }, options) =>
  (world) => {
    const records = (tool) =>
      Object.fromEntries(Object.entries(tool.records ?? {}).map(([name, list]) => [name, () => world.records[list]]));
    const tools = toolsOf(world, (tool) => ({ records: records(tool) }));
    const session = new Agent({
      tools,
      instructions: world.instructions,
      maxTokens: ANSWER_TOKENS,
      ...options,
    }).session();
    return async (message) => {
      const events = [];
      for await (const event of session.stream(message, { now: world.now, timeZone: "UTC" })) events.push(event);
      return { ...events.at(-1).result, evidence: events.filter(({ type }) => type === "evidence") };
    };
  };

export const released =
  ({ Agent }, options) =>
  (world) => {
    const { instructions } = world;
    const session = new Agent({ tools: toolsOf(world), instructions, maxTokens: ANSWER_TOKENS, ...options }).session();
    // It refuses a prompt that does not fit, which is no call.
    return (message) => session.run(message, { context: factsOf(world) }).catch(() => {});
  };

/** The model as its makers intend: all tools in its own template, and each call that it writes runs if it is valid. */
export const plain =
  ({ parseReply }, { model }) =>
  (world) => {
    const tools = world.tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
    const messages = world.instructions ? [{ role: "system", content: world.instructions }] : [];
    messages.push(...briefingOf(world));
    return async (message) => {
      messages.push({ role: "user", content: message });
      let said = "";
      const onText = (piece) => {
        said += piece;
        return said.includes("<tool_call>") || said.length < 5 * ANSWER_TOKENS;
      };
      const { text } = await model.generate({ messages, tools, maxTokens: 256 }, { onText });
      messages.push({ role: "assistant", content: text });
      const reply = await parseReply(text, tools);
      for (const { tool, args } of reply.calls) {
        messages.push({ role: "tool", content: JSON.stringify(world.execute(tool, args)) });
      }
      return { text: reply.state === "chat" ? reply.text : "" };
    };
  };
