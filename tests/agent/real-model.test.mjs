import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { Agent } from "pipit-agent";
import { localModel } from "pipit-agent/local";
import { openPage } from "../support/browser.mjs";
import { defaultEmbedder, testModel } from "../support/models.mjs";

const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const TOOLS = {
  water_plant: {
    description: "Water a plant.",
    inputSchema: object({ plant: { type: "string" }, millilitres: { type: "integer" } }),
  },
  get_weather: { description: "Get the weather for a city.", inputSchema: object({ city: { type: "string" } }) },
  set_alarm: { description: "Turn the burglar alarm on or off.", inputSchema: object({ on: { type: "boolean" } }) },
};

let model;
before(async () => {
  model = await localModel();
});
after(() => model.dispose());

function garden(options) {
  const tools = Object.entries(TOOLS).map(([name, tool]) => [name, { ...tool, execute: () => "ok" }]);
  return new Agent({ model, tools: Object.fromEntries(tools), maxTokens: 24, ...options });
}

const callsOf = ({ steps }) => steps.map(({ tool, args }) => [tool, args]);

test("the default model calls tools that it has never seen", async () => {
  for (const [request, call] of [
    ["give the fern 250 ml of water", ["water_plant", { plant: "fern", millilitres: 250 }]],
    ["will it rain in Lisbon?", ["get_weather", { city: "Lisbon" }]],
    ["turn the alarm off", ["set_alarm", { on: false }]],
  ]) {
    assert.deepEqual(callsOf(await garden().run(request)), [call]);
  }
});

test("a greeting, another subject and a refusal each get words", async () => {
  for (const request of ["Hello!", "who painted the Mona Lisa?", "don't turn the alarm off"]) {
    const { stop, text, steps } = await garden().run(request);
    assert.deepEqual([stop, steps], ["answer", []], request);
    assert.match(text, /\w/);
  }
});

test("a missing value is asked for, and a session that was saved in between takes the answer", async () => {
  const session = garden().session();
  const { ok, stop, question } = await session.run("water the fern");
  assert.deepEqual([ok, stop, question.kind, question.parameter], [true, "question", "missing", "millilitres"]);
  const { steps } = await garden()
    .session(JSON.parse(JSON.stringify(session)))
    .run("half a litre");
  assert.deepEqual(steps[0].args, { plant: "fern", millilitres: 500 });
  assert.deepEqual(steps[0].origins, { plant: "open-call", millilitres: "message" });
});

test("a yes runs the call that was offered, once", async () => {
  const session = garden({ minConfidence: 1 }).session();
  assert.equal((await session.run("turn the alarm off")).question.kind, "confirm");
  assert.deepEqual(callsOf(await session.run("yes please")), [["set_alarm", { on: false }]]);
  assert.deepEqual(callsOf(await session.run("yes please")), []);
});

test("a session of 0.1.0 goes on, and a pinned example settles its own request", async () => {
  const saved = JSON.parse(readFileSync(new URL("../data/session-0.1.0.json", import.meta.url)));
  const session = garden().session(saved);
  assert.deepEqual(callsOf(await session.run("and in Oslo?")), [["get_weather", { city: "Oslo" }]]);
  assert.deepEqual(session.turns.slice(0, -1), saved.turns);

  const examples = [{ prompt: "Bedtime!", tool: "set_alarm", args: { on: true } }];
  const { steps } = await garden({ examples }).run("bedtime");
  assert.deepEqual([steps[0].args, steps[0].origins], [{ on: true }, { on: "example" }]);
});

test("a follow-up takes its tool from the turn before", async () => {
  const session = garden().session();
  await session.run("what's the weather in Lisbon?");
  assert.deepEqual(callsOf(await session.run("and in Oslo?")), [["get_weather", { city: "Oslo" }]]);
});

test("with several steps allowed, a request with two parts takes two steps, then gets an answer", async () => {
  const result = await garden({ maxSteps: 4 }).run("give the fern 250 ml of water and check the weather in Lisbon");
  assert.deepEqual(
    [result.stop, Object.fromEntries(callsOf(result))],
    ["answer", { water_plant: { plant: "fern", millilitres: 250 }, get_weather: { city: "Lisbon" } }],
  );
});

test("the same agent acts in a Chromium page, which stays responsive", async (context) => {
  const files = { "/chat.gguf": await testModel(), "/embedder.gguf": await defaultEmbedder() };
  const { page, close } = await openPage({ files });
  context.after(close);
  const { args, ticks } = await page.evaluate(async (definition) => {
    const { Agent } = await import("/dist/bindings/index.js");
    const { localEmbedder, localModel } = await import("/dist/bindings/local/index.js");
    const model = await localModel("/chat.gguf", { embedder: await localEmbedder("/embedder.gguf") });
    const agent = new Agent({ model, tools: { get_weather: { ...definition, execute: (args) => args } } });
    let ticks = 0;
    setInterval(() => ticks++, 10);
    return { args: (await agent.run("What's the weather in Lisbon?")).value, ticks };
  }, TOOLS.get_weather);
  assert.deepEqual(args, { city: "Lisbon" });
  assert.ok(ticks > 10);
});
