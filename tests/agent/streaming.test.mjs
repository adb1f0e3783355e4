import assert from "node:assert/strict";
import { test } from "node:test";
import { dim, eventsOf, home, textOf } from "./home.mjs";

const inPieces = (text) =>
  async function* () {
    yield* text;
  };

test("a stream reports each part of a run, and never shows a call as text", async () => {
  const { agent } = home([dim("den", 5), "It is dim now."], { maxSteps: 2 });
  const events = await eventsOf(agent.stream("dim"));
  assert.deepEqual(
    events.map(({ type }) => type).filter((type) => type !== "text-delta"),
    ["start", "start-step", "tool-call", "tool-result", "finish-step", "start-step", "finish"],
  );
  assert.deepEqual([events[2].toolName, events[2].input, events[3].output], ["set_light", dim("den", 5).args, "set"]);
  assert.equal(textOf(events), events.at(-1).result.text);
  assert.ok(events.filter(({ type }) => type === "text-delta").length > 1);
});

test("an answer inside a call streams as plain text", async () => {
  const answer = 'Привет, "you" 🌍\nBye \\ now.';
  const escaped = JSON.stringify(answer).replace("🌍", "\\ud83c\\udf0d");
  const { agent } = home(inPieces(` answer, ARGS: {"text": ${escaped}}]`), { chatFormat: "chatml" });
  const events = await eventsOf(agent.stream("hi"));
  assert.deepEqual([textOf(events), events.at(-1).result.text], [answer, answer]);
  assert.ok(events.length > 10);
});

test("a constrained reply is cancelled after its last brace", async () => {
  let newlines = 0;
  const generate = async (_, { onText }) => {
    const text = '{"tool": "get_status"}';
    for (let more = onText(text); more && newlines < 100; newlines++) more = onText("\n");
    return { text, finish: "stop" };
  };
  const { agent, ran } = home({ traits: () => ({ schema: true }), generate });
  await agent.run("up?");
  assert.deepEqual([ran.length, newlines], [1, 1]);
});

test("abort rejects with its reason during the model or a tool, and the agent goes on working", async () => {
  const reason = new Error("the user left");
  for (const stage of ["model", "tool"]) {
    const controller = new AbortController();
    let told;
    const hang = (_, { signal }) => {
      told = signal;
      setTimeout(() => controller.abort(reason));
      return new Promise(() => {});
    };
    const { agent } = home(stage === "model" ? hang : () => "[ACTION: hang]", { tools: { hang: { execute: hang } } });
    await assert.rejects(agent.run("go", { signal: controller.signal }), (error) => error === reason);
    assert.ok(told.aborted);
    assert.equal((await agent.run("hi", { model: () => "Hi." })).text, "Hi.");
  }
});

test("leaving a stream stops the run before its next tool", async () => {
  const later = () => new Promise((resolve) => setTimeout(resolve, 5, dim("hall", 1)));
  const { agent, ran } = home([dim("den", 5), later], { maxSteps: 3 });
  for await (const event of agent.stream("dim both")) if (event.type === "tool-result") break;
  await new Promise((resolve) => setTimeout(resolve, 30));
  assert.deepEqual(ran, [dim("den", 5)]);
});

test("a stream throws what its run would, after the events so far", async () => {
  const { agent } = home([dim("den", 5), new Error("down")], { maxSteps: 2 });
  const types = [];
  const read = async () => {
    for await (const { type } of agent.stream("dim")) types.push(type);
  };
  await assert.rejects(read, { code: "model-failed" });
  assert.ok(types.includes("tool-result"));
});
