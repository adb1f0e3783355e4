// The run that every played provider is put through: two calls at once, a third, and an answer. Then its session is
// saved, opened with a new model, and goes on.
import assert from "node:assert/strict";
import { Agent } from "pipit-agent";
import { mockServer } from "../mock-server.mjs";

/** Marks what must go back to the provider and must never be shown. */
export const SEALED = "SEALED";

const weather = (city) => ({ id: `id_${city}`, name: "weather", args: { city } });
export const MOVES = [
  { calls: [weather("Oslo"), weather("Rome")] },
  { calls: [{ id: "id_note", name: "note", args: { text: "Pack a coat" } }], text: "Noting that." },
  { calls: [], text: "Oslo is colder." },
  { calls: [], text: "You are welcome." },
].map((move, step) => ({ text: "", ...move, step, thought: `Thought ${step}.`, seal: `${SEALED}${step}` }));

/** The move that a model would make next, judged by what the request has been told. */
export function moveFor(body) {
  const told = JSON.stringify(body);
  return MOVES[["degrees", "saved", "Thanks"].findLastIndex((word) => told.includes(word)) + 1];
}

export const halves = (text) => [text.slice(0, text.length / 2), text.slice(text.length / 2)];

export function errandAgent(model, options) {
  const ran = [];
  const tool = (name, output) => ({
    inputSchema: {
      type: "object",
      properties: { [name]: { type: "string" }, unit: { type: "string" } },
      required: [name],
    },
    execute: (args) => ran.push(args[name]) && output,
  });
  const tools = { weather: tool("city", "4 degrees"), note: tool("text", "saved") };
  return { ran, agent: new Agent({ model, tools, maxSteps: 6, ...options }) };
}

/** A server that plays a provider, and the status of each of its answers. */
export async function playedServer(context, provider) {
  const statuses = [];
  const server = await mockServer(context, (response, body) => {
    provider(response, body);
    statuses.push(response.statusCode);
  });
  return { ...server, statuses };
}

/** Resolves with the first run's result, the server's requests, and how many of them it refused. */
export async function runErrand(context, provider, modelAt, options) {
  const { baseURL, requests, statuses } = await playedServer(context, provider);
  const { agent, ran } = errandAgent(modelAt(baseURL), options);
  const session = agent.session();
  const events = [];
  for await (const event of session.stream("Is Oslo or Rome colder?")) events.push(event);
  const { result } = events.at(-1);
  assert.deepEqual([result.stop, result.text, ran], ["answer", MOVES[2].text, ["Oslo", "Rome", "Pack a coat"]]);
  assert.ok(!JSON.stringify(events).includes(SEALED));

  const later = errandAgent(modelAt(baseURL), options).agent.session(JSON.parse(JSON.stringify(session)));
  const { text, warnings } = await later.run("Thanks");
  assert.deepEqual([text, warnings], [MOVES[3].text, result.warnings]);
  return { result, requests, refused: statuses.filter((status) => status !== 200).length };
}
