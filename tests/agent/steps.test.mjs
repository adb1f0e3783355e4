import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "node:test";
import { Agent } from "pipit-agent";
import { dim, home } from "./home.mjs";

const status = { tool: "get_status" };
const times = (count, ...replies) => Array.from({ length: count }, () => replies).flat();

test("results go back to the model until it answers", async () => {
  const { agent, model } = home([status, dim("den", 5), "Both done."], { maxSteps: 5 });
  const result = await agent.run("check, then dim");
  assert.deepEqual([result.stop, result.text, result.value, result.steps.length], ["answer", "Both done.", "set", 2]);
  assert.match(model.prompts[1], /\[System Observation: \{"up":true\}\]$/);
});

test("native calls come back as tool messages with matching ids", async () => {
  const call = { toolCalls: [{ id: "x", name: "get_status", arguments: "{}" }] };
  const { agent, model } = home([call, "Up."], { maxSteps: 2, traits: { nativeTools: true } });
  await agent.run("up?");
  const [, assistant, result] = model.requests[1].messages;
  assert.deepEqual(
    [result.role, result.toolCallId, result.content],
    ["tool", assistant.toolCalls[0].id, '{"up":true}'],
  );
});

test("a repeat is not run, and four in a row end the run", async () => {
  const swapped = { tool: "set_light", args: { level: 5, room: "den" } };
  const { agent, model, ran } = home(times(5, dim("den", 5), swapped), { maxSteps: 20 });
  const result = await agent.run("dim");
  assert.deepEqual([result.stop, ran.length, result.steps.length], ["stuck", 1, 5]);
  assert.match(model.prompts[2], /already applied/);
  assert.match(result.text, /loop.*larger model/);
});

test("a cycle of two tools stops early", async () => {
  const { agent, ran } = home(times(20, status, dim("den", 5)), { maxSteps: 40 });
  assert.deepEqual([(await agent.run("go")).stop, ran.length], ["stuck", 3]);
});

test("a reading may be taken again after another call", async () => {
  const { agent, ran } = home([status, dim("den", 5), status, "Done."], { maxSteps: 5 });
  assert.deepEqual([(await agent.run("go")).stop, ran.length], ["answer", 3]);
});

test("a repeatable tool may be polled", async () => {
  const states = ["pending", "pending", "done"];
  const tools = { poll: { repeatable: true, execute: () => states.shift() } };
  const result = await home([...times(3, { tool: "poll" }), "Ready."], { tools, maxSteps: 9 }).agent.run("wait");
  assert.deepEqual([result.stop, result.value], ["answer", "done"]);
});

test("two failures earn a warning and block the tool, until another call succeeds", async () => {
  const tried = [];
  const execute = ({ n }) => {
    tried.push(n);
    throw new Error("no");
  };
  const flaky = (n) => ({ tool: "flaky", args: { n } });
  const script = [flaky(1), flaky(2), flaky(3), status, flaky(4), "I gave up."];
  const { agent, model } = home(script, { tools: { flaky: { execute } }, maxSteps: 9 });
  const { steps } = await agent.run("try");
  assert.deepEqual(tried, [1, 2, 4]);
  assert.match(model.prompts[2], /Warning: flaky has failed twice/);
  assert.match(steps[2].error, /blocked/);
});

test("no run exceeds 200 steps", async () => {
  for (const maxSteps of [0, 5000]) {
    const tools = { poll: { repeatable: true, execute: () => "pending" } };
    const result = await home(() => "[ACTION: poll]", { tools, maxSteps }).agent.run("wait");
    assert.deepEqual([result.stop, result.steps.length], ["max-steps", 200]);
  }
});

test("many runs share one listener on their signal, and leave none", async () => {
  const controller = new AbortController();
  const { signal } = controller;
  let waiting = 0;
  const model = () => new Promise(() => ++waiting === 50 && setImmediate(check));
  let listeners;
  const check = () => {
    listeners = getEventListeners(signal, "abort").length;
    controller.abort(new Error("closing"));
  };
  const agent = new Agent({ model });
  const ends = await Promise.allSettled(Array.from({ length: 50 }, () => agent.run("hello", { signal })));
  assert.ok(ends.every(({ reason }) => reason === signal.reason));
  assert.deepEqual([listeners, getEventListeners(signal, "abort").length], [1, 0]);
});

test("a model that changes the messages it is given does not change those of the next step", async () => {
  const seen = [];
  const model = {
    traits: () => ({ nativeTools: true }),
    async generate({ messages, tools }) {
      seen.push([messages.map(({ role, content }) => `${role}:${content}`).join(), tools.length]);
      messages[0].content += "!";
      messages.push(messages[0]);
      tools.pop();
      const toolCalls = seen.length < 3 ? [{ name: "count", arguments: `{"n":${seen.length}}` }] : [];
      return { text: toolCalls.length ? "" : "Done.", toolCalls, finish: "stop" };
    },
  };
  await new Agent({ model, tools: { count: { execute: ({ n }) => n } }, maxSteps: 5 }).run("go");
  assert.deepEqual(seen, [
    ["user:go", 1],
    ["user:go,assistant:,tool:1", 1],
    ["user:go,assistant:,tool:1,assistant:,tool:2", 1],
  ]);
});
