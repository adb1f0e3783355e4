// Records, the time, several calls and cut-off answers, with a model that has the last word.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Agent } from "pipit-agent";
import { scriptedModel } from "pipit-agent/testing";
import { dim, home } from "./home.mjs";

const finish = (id) => ({ tool: "finish_task", args: { id } });

function planner(script, records) {
  const ran = [];
  const inputSchema = { type: "object", properties: { id: { type: "string" } }, required: ["id"] };
  const model = scriptedModel(script);
  const tools = { finish_task: { inputSchema, records: { id: records }, execute: ({ id }) => ran.push(id) } };
  return { agent: new Agent({ model, tools }), model, ran };
}

test("the model is shown the user's records and the time, and an id that does not exist is healed", async () => {
  const records = ({ data }) => [{ value: `${data}-1`, label: "Dentist" }];
  const { agent, model, ran } = planner([finish("7"), finish("ada-1")], records);
  await agent.run("finish the dentist one", { data: "ada", now: "2027-01-06T10:00:00Z", timeZone: "Asia/Tokyo" });
  assert.deepEqual(ran, ["ada-1"]);
  assert.match(model.prompts[0], /2027-01-06T19:00 in Asia\/Tokyo.*"value":"ada-1","label":"Dentist"/s);
  assert.match(model.prompts[1], /There is no id "7"/);
});

test("of thousands of records, the model sees those that the request may mean", async () => {
  const records = () => [...Array.from({ length: 5000 }, (_, i) => `chore ${i}`), { value: "d", label: "Dentist" }];
  const { agent, model } = planner([finish("d")], records);
  await agent.run("finish the dentist one");
  assert.match(model.prompts[0], /Dentist/);
  assert.ok(model.prompts[0].length < 5000);
});

test("records that throw or are malformed, and a bad time, each name their cause and run nothing", async () => {
  const fine = () => ["a"];
  for (const [records, options, code, message] of [
    [() => Promise.reject(new Error("no database")), {}, "callback-failed", /finish_task\.id.*no database/],
    [() => ({}), {}, "invalid-tool", /finish_task\.id are no array/],
    [() => [{ label: "Dentist" }], {}, "invalid-tool", /Record 0/],
    [() => Array(100_001).fill("a"), {}, "limit", /100,000/],
    [fine, { now: "next week" }, "invalid-option", /now/],
    [fine, { timeZone: "Mars/Olympus" }, "invalid-option", /timeZone/],
    [fine, { minConfidence: 90 }, "invalid-option", /minConfidence/],
  ]) {
    const { agent, ran } = planner([finish("a")], records);
    await assert.rejects(agent.run("finish it", options), { code, message });
    assert.deepEqual(ran, []);
  }
  const tools = { typo: { records: { idd: fine }, execute() {} } };
  await assert.rejects(new Agent({ model: () => "", tools }).run("go"), { code: "invalid-tool", message: /"idd"/ });
});

test("every call of a reply runs, unless the app allows only one", async () => {
  const reply = '[ACTION: set_light, ARGS: {"room": "den", "level": 1}] [ACTION: get_status]';
  const all = home([reply]);
  assert.deepEqual([(await all.agent.run("both")).stop, all.ran.length], ["action", 2]);

  const one = home([reply], { maxSteps: 1 });
  const { skipped, text } = await one.agent.run("both");
  assert.deepEqual([one.ran, skipped], [[dim("den", 1)], [{ tool: "get_status", args: {} }]]);
  assert.match(text, /not done this: “get status”/);
});

test("a session keeps a call that ran before the model failed", async () => {
  const session = home([dim("den", 5), new Error("503")], { maxSteps: 5 }).agent.session();
  await assert.rejects(session.run("dim the den"), { code: "model-failed" });
  assert.deepEqual(session.turns[0].calls, [{ ...dim("den", 5), result: "set" }]);
});

test("an answer that stopped at the token limit is marked", async () => {
  const cutOff = async (finish) => (await home([{ text: "Take no more than", finish }]).agent.run("how much?")).cutOff;
  assert.deepEqual([await cutOff("length"), await cutOff("stop")], [true, undefined]);
});
