import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Agent, Memory, tool } from "pipit-agent";
import { localEmbedder, localModel } from "pipit-agent/local";
import { scriptedModel } from "pipit-agent/testing";
import { defaultEmbedder, testModel } from "../support/models.mjs";
import { tools as definitions, examples } from "./home.mjs";

const embedder = await localEmbedder(await defaultEmbedder(), { threads: 1 });
const model = await localModel(await testModel(), { threads: 1 });
after(() => [embedder, model].map((it) => it.dispose()));

const memory = await Memory.open({ persist: false, embedder });
await memory.add(examples);
const tools = Object.fromEntries(
  definitions.map(({ name, description, parameters }) => [
    name,
    tool({ description, inputSchema: parameters, execute: () => "done" }),
  ]),
);
const callsOf = ({ steps }) => steps.map(({ tool, args, source }) => ({ tool, args, source }));
const HALL_OFF = { tool: "switch_light", args: { room: "hall", on: false } };

test("memory settles a call without the local model, and a follow-up too", async () => {
  const session = new Agent({ model, memory, tools }).session();
  const first = await session.run("please switch the hall lamp off");
  assert.deepEqual(callsOf(first), [{ ...HALL_OFF, source: "memory" }]);
  assert.equal(first.usage.promptTokens, 0);
  const second = await session.run("and the office too");
  assert.deepEqual(second.steps[0].args, { room: "office", on: false });
});

test("a forbidden or unrelated request gets words from the local model, and no call", async () => {
  const agent = new Agent({ model, memory, tools, maxTokens: 8 });
  for (const prompt of ["please don't switch the hall lamp off", "what is the capital of Peru?"]) {
    const { stop, steps, text } = await agent.run(prompt);
    assert.deepEqual({ stop, steps }, { stop: "answer", steps: [] }, prompt);
    assert.notEqual(text, "");
  }
});

test("a settled call still needs approval", async () => {
  const guarded = { ...tools, switch_light: { ...tools.switch_light, needsApproval: true } };
  const result = await new Agent({ model, memory, tools: guarded }).run("please switch the hall lamp off");
  assert.equal(result.stop, "denied");
});

test("a tool that is not active is not stood in for by its opposite", async () => {
  const active = definitions.filter(({ name }) => name !== "unlock_door");
  const { advice } = await memory.recall({ prompt: "please unlock the back door now", tools: active });
  assert.ok(!advice?.tools.includes("lock_door"));
});

test("between opposite tools, the model must be sure, or the user is asked", async () => {
  const run = (unlock, lock) => {
    const judge = scriptedModel(["Lock it or unlock it?"], { local: true, grammar: true });
    judge.score = async ({ candidates }) => ({
      logprobs: candidates.map((it) => [it.startsWith("unlock") ? unlock : lock]),
    });
    return new Agent({ model: judge, memory, tools }).run("the back door, please");
  };
  assert.deepEqual(callsOf(await run(-1, -12)), [{ tool: "unlock_door", args: { door: "back" }, source: "model" }]);
  assert.equal((await run(-2, -2)).text, "Lock it or unlock it?");
});

test("a callback sees memory's draft, and has the last word", async () => {
  let seen;
  const callback = (prompt) => {
    seen = prompt;
    return '[ACTION: lock_door, ARGS: {"door": "side"}]';
  };
  const result = await new Agent({ model: callback, memory, tools }).run("please switch the hall lamp off");
  assert.match(seen, /suggest starting with switch_light and \{"room": "hall", "on": false\}/);
  assert.deepEqual(callsOf(result), [{ tool: "lock_door", args: { door: "side" }, source: "model" }]);
});

test("a server that takes a grammar is offered one tool, and shown the draft as an example", async () => {
  const server = scriptedModel([JSON.stringify({ tool: HALL_OFF.tool, ...HALL_OFF.args })], { grammar: true });
  const result = await new Agent({ model: server, memory, tools }).run("please switch the hall lamp off");
  const [{ grammar, messages }] = server.requests;
  assert.ok(grammar.includes("switch_light") && !grammar.includes("lock_door"));
  assert.match(messages.at(-2).content, /"room": "hall", "on": false/);
  assert.deepEqual(callsOf(result), [{ ...HALL_OFF, source: "model" }]);
});

test("learn stores an action that ran, and only when it is on", async () => {
  const own = await Memory.open({ persist: false, embedder });
  const agent = new Agent({ model: scriptedModel([HALL_OFF, HALL_OFF]), memory: own, tools });
  await agent.run("hall lamp off");
  assert.equal(own.size, 0);
  await agent.run("hall lamp off", { learn: true });
  assert.deepEqual(await own.list(), [{ prompt: "hall lamp off", ...HALL_OFF, learned: true }]);
});
