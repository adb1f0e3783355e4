import assert from "node:assert/strict";
import { test } from "node:test";
import { Agent, PipitError, tool } from "pipit-agent";
import { z } from "zod";
import { callback, dim, home } from "./home.mjs";

test("an agent starts empty, and takes its tools and model later", async () => {
  const agent = new Agent();
  await assert.rejects(agent.run("hi"), { name: "PipitError", code: "no-model" });
  agent.addTool("ping", "Ping the server.", () => "pong");
  const result = await agent.run("ping it", { model: () => "[ACTION: ping]" });
  assert.deepEqual([result.ok, result.stop, result.value], [true, "action", "pong"]);
  agent.model = () => "Hello!";
  const chat = await agent.run("hi");
  assert.deepEqual([chat.ok, chat.stop, chat.text, chat.steps], [true, "answer", "Hello!", []]);
});

test("a step reports its call, and the tool's own value", async () => {
  const when = new Date(0);
  const { agent } = home(["Checking. [ACTION: now]"], { tools: { now: tool({ execute: () => when }) } });
  const { steps, value, usage } = await agent.run("time?");
  assert.equal(value, when);
  assert.deepEqual(steps, [
    { thought: "Checking.", tool: "now", args: {}, output: when, repairs: [], attempts: [], source: "model" },
  ]);
  assert.equal(usage.modelCalls, 1);
});

test("several calls run in order while steps remain, and the rest are skipped", async () => {
  const calls = [dim("a", 1), dim("b", 2), dim("c", 3)];
  const reply = calls.map(({ args }) => `[ACTION: set_light, ARGS: ${JSON.stringify(args)}]`).join("\n");
  for (const [maxSteps, stop] of [
    [1, "action"],
    [2, "max-steps"],
  ]) {
    const { agent, ran } = home([reply], { maxSteps });
    const result = await agent.run("all three");
    assert.deepEqual([result.stop, ran, result.skipped], [stop, calls.slice(0, maxSteps), calls.slice(maxSteps)]);
  }
});

test("a call with one reading is repaired without the model, unless repair is off", async () => {
  const broken = "I will run it: [ACTION: get_status ARGS: {}";
  const repaired = await home([broken]).agent.run("status?");
  assert.equal(repaired.stop, "action");
  assert.ok(repaired.steps[0].repairs.length > 0);

  const strict = await home([broken, "[ACTION: get_status]"], { repair: false }).agent.run("status?");
  assert.deepEqual([strict.usage.modelCalls, strict.steps[0].attempts[0].text], [2, broken]);
});

for (const chatFormat of [undefined, "gemma", "llama3", "chatml"]) {
  test(`the model sees its reply and the fault, with chatFormat ${chatFormat}`, async () => {
    const wrong = '[ACTION: set_light, ARGS: {"room": "den", "level": 900}]';
    const model = callback(wrong, '[ACTION: set_light, ARGS: {"room": "den", "level": 90}]');
    const { agent, ran } = home(model, { chatFormat });
    await agent.run("den to 90");
    assert.deepEqual(ran, [dim("den", 90)]);
    const correction = model.prompts[1].slice(model.prompts[1].indexOf(wrong));
    assert.match(correction, /\[System Observation: .*level.*100.*\[ACTION: tool_name/s);
  });
}

test("an invented tool runs nothing, and the correction lists the real ones and allows chat", async () => {
  const { agent, model, ran } = home(['{"name":"Skill","arguments":{}}', "Hello!"]);
  assert.equal((await agent.run("hello")).text, "Hello!");
  assert.deepEqual(ran, []);
  assert.match(model.requests[1].messages.at(-1).content, /set_light.*get_status.*plain words/s);
});

test("maxRetries counts every model call, and broken text is never the answer", async () => {
  const broken = '[ACTION: set_light, ARGS: {"room": "de';
  const { agent, model, ran } = home([broken, broken, broken, dim("den", 1)]);
  const result = await agent.run("dim");
  assert.deepEqual([result.ok, result.stop, model.requests.length, ran], [false, "unparsable", 3, []]);
  assert.deepEqual(
    result.attempts.map(({ text }) => text),
    [broken, broken, broken],
  );
  assert.ok(!result.text.includes("[ACTION"));
  assert.match(model.requests[1].messages.at(-1).content, /cut off/i);
});

test("a tool that throws runs once, and ends a single action", async () => {
  let runs = 0;
  const execute = () => {
    runs++;
    throw new Error("the bulb is gone");
  };
  const result = await home([{ tool: "fix" }, { tool: "fix" }], { tools: { fix: { execute } } }).agent.run("fix it");
  assert.deepEqual([result.ok, result.stop, result.steps[0].error, runs], [false, "tool-error", "the bulb is gone", 1]);
});

test("zod's own rules heal, and its defaults reach the tool", async () => {
  const inputSchema = z.object({
    code: z.string().refine((code) => code.startsWith("X"), "must start with X"),
    copies: z.number().default(2),
  });
  const script = ["A1", "X1"].map((code) => ({ tool: "order", args: { code } }));
  const { agent, model } = home(script, { tools: { order: tool({ inputSchema, execute: (args) => args }) } });
  assert.deepEqual((await agent.run("order X1")).value, { code: "X1", copies: 2 });
  assert.match(model.prompts[1], /code: must start with X/);
});

test("a tool that needs approval runs only when the callback agrees", async () => {
  for (const [approve, stop] of [
    [undefined, "denied"],
    [() => false, "denied"],
    [async ({ tool, args }) => tool === "wipe" && args.all, "action"],
  ]) {
    let wiped = false;
    const tools = { wipe: { needsApproval: true, execute: () => (wiped = true) } };
    const result = await home([{ tool: "wipe", args: { all: true } }], { tools, approve }).agent.run("wipe");
    assert.deepEqual([result.stop, wiped], [stop, stop === "action"]);
  }
});

test("summarize turns the result into words, and its failure leaves the action standing", async () => {
  const { agent, model } = home([{ tool: "get_status" }, "All is well."], { summarize: true });
  const result = await agent.run("Всё работает?");
  assert.deepEqual([result.text, result.value], ["All is well.", { up: true }]);
  assert.match(model.prompts[1], /Всё работает\?.*"up":true/s);
  assert.ok(!model.prompts[1].includes("get_status"));

  const failed = await home([{ tool: "get_status" }, new Error("down")], { summarize: true }).agent.run("up?");
  assert.deepEqual([failed.ok, failed.text, failed.value], [true, "Get status:\n- Up: yes", { up: true }]);
});

test("a failing model rejects with the steps already taken", async () => {
  const cause = new Error("socket closed");
  const error = await home([dim("den", 5), cause], { maxSteps: 3 })
    .agent.run("dim")
    .catch((thrown) => thrown);
  assert.ok(error instanceof PipitError);
  assert.deepEqual(
    [error.code, error.cause, error.steps.map(({ tool }) => tool)],
    ["model-failed", cause, ["set_light"]],
  );
});

test("bad input is refused by name, and the next run works", async () => {
  const { agent } = home(() => "Hi.");
  const refused = (options, code, message) => assert.rejects(agent.run("hi", options), { code, message });
  await refused({ chatFormat: "alpaca" }, "invalid-option", /chatFormat is "alpaca"/);
  await refused({ maxRetries: 0 }, "invalid-option", /maxRetries is 0/);
  await refused({ maxSteps: "3" }, "invalid-option", /maxSteps/);
  await refused({ activeTools: ["nope"] }, "invalid-option", /"nope"/);
  await refused({ model: Promise.resolve() }, "no-model", /await/);
  await refused({ model: () => ({ text: "hi" }) }, "model-failed", /must give a string/);
  await assert.rejects(agent.run(" "), { code: "invalid-option" });
  await assert.rejects(agent.run("x".repeat(5 << 20)), { code: "limit" });

  agent.addTool("odd", { inputSchema: { type: "object", properties: { a: { type: "strng" } } }, execute() {} });
  await refused({}, "invalid-schema", /odd.*strng/s);
  agent.removeTool("odd");
  assert.equal((await agent.run("half a pair: \ud83c")).text, "Hi.");
});

test("runs on one agent do not cross", async () => {
  const model = async (prompt) => {
    const level = Number(prompt.match(/level (\d+)\n\nAssistant:$/)[1]);
    await new Promise((resolve) => setTimeout(resolve, level % 7));
    return `[ACTION: set_light, ARGS: {"room": "den", "level": ${level}}]`;
  };
  const { agent } = home(model);
  const levels = Array.from({ length: 100 }, (_, level) => level);
  const results = await Promise.all(levels.map((level) => agent.run(`level ${level}`)));
  assert.deepEqual(
    results.map(({ steps }) => steps[0].args.level),
    levels,
  );
});
