import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Agent } from "pipit-agent";
import { localModel } from "pipit-agent/local";
import { scriptedModel } from "pipit-agent/testing";

const real = await localModel(undefined, { threads: 1, contextSize: 1024 });
after(() => real.dispose());

const inputSchema = { type: "object", properties: { plant: { type: "string" } }, required: ["plant"] };

/** An agent whose prompt is not cached yet, and what its model was asked to score. */
function garden(instructions, { onScore, count = 1 } = {}) {
  const scored = [];
  const called = [];
  const score = async (request, options) => {
    const entry = { request, signal: options.signal };
    scored.push(entry);
    const reply = real.score(request, options);
    onScore?.();
    entry.usage = (await reply).usage;
    return reply;
  };
  const tool = {
    description: "Water a plant.",
    inputSchema,
    records: { plant: () => called.push("records") && [{ value: "p1", label: "Basil" }] },
    execute: () => called.push("execute"),
  };
  const tools = Object.fromEntries(Array.from({ length: count }, (_, index) => [`water${"_x".repeat(index)}`, tool]));
  return { agent: new Agent({ model: { ...real, score }, instructions, tools }), scored, called };
}

test("after warm(), the first request reads only its own words, and none of the app's functions has run", async () => {
  const { agent, scored, called } = garden("You tend a garden.");
  await agent.warm();
  await agent.warm();
  assert.deepEqual([scored.length, scored[0].request.savePrompt, called], [1, true, []]);

  // Only the model reads a context, so it is asked however clear the request is.
  assert.equal((await agent.run("water the basil", { context: "Dry." })).steps[0].args.plant, "p1");
  const [warming, first, ...rest] = scored;
  assert.ok(first.usage.promptTokens - first.usage.cachedTokens < 16, JSON.stringify(first.usage));
  const blank = warming.request.messages.at(-1).content;
  assert.ok(rest.every(({ request }) => request.messages.at(-1).content !== blank));
});

test("a run that starts stops the warming, which resolves", async () => {
  const controller = new AbortController();
  let run;
  const onScore = () => {
    run ??= agent.run("water the basil", { signal: controller.signal });
  };
  const { agent, scored } = garden("You tend an orchard.", { onScore });
  await agent.warm();
  assert.deepEqual([scored[0].signal.aborted, scored[0].usage], [true, undefined]);
  controller.abort();
  await assert.rejects(run, { name: "AbortError" });
});

test("its own signal rejects it", async () => {
  const controller = new AbortController();
  const { agent } = garden("You tend a field.", { onScore: () => controller.abort() });
  await assert.rejects(agent.warm({ signal: controller.signal }), { name: "AbortError" });
});

test("it reads no prompt when the tools that are listed depend on the request", async () => {
  const { agent, scored } = garden("", { count: 21 });
  await agent.warm();
  assert.deepEqual(scored, []);
});

test("it asks nothing of a model that is not local", async () => {
  const model = { ...scriptedModel([]), traits: () => assert.fail("traits"), generate: () => assert.fail("generate") };
  await new Agent({ model, tools: { water: { inputSchema, execute: () => "ok" } } }).warm();
});

test("it leaves a lazy model unloaded", async (t) => {
  const model = await localModel(undefined, { lazy: true, embedder: false });
  t.after(() => model.dispose());
  await new Agent({ model, tools: { water: { inputSchema, execute: () => "ok" } } }).warm();
  assert.equal(model.isLoaded, false);
});
