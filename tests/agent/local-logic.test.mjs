// How local models are steered, with a stand-in whose probabilities the test sets.
import assert from "node:assert/strict";
import { test } from "node:test";
import { scriptedModel } from "pipit-agent/testing";
import { dim, home } from "./home.mjs";

const LOCAL = { local: true, grammar: true, contextSize: 4096 };
const HERMES = '{% if tools %}<tool_call>{"name": ..., "arguments": ...}</tool_call>{% endif %}';

function local(script, { logprob = () => -8, compare, ...traits } = {}) {
  const score = async ({ candidates }) => ({ logprobs: candidates.map((text) => [logprob(text)]) });
  return Object.assign(scriptedModel(script, { ...LOCAL, ...traits }), { score, compare });
}

const suits = (name, cosine) => async (_, others) => others.map((text) => (text.startsWith(name) ? cosine : 0));

test("a model that was trained on tools is held to a call only when it would begin one", async () => {
  const call = '<tool_call>\n{"name": "set_light", "arguments": {"room": "den", "level": 5}}\n</tool_call>';
  const willing = local([call], { chatTemplate: HERMES, logprob: () => -0.1 });
  const { agent, ran } = home(willing);
  await agent.run("den to 5");
  assert.deepEqual(ran, [dim("den", 5)]);
  assert.match(willing.requests[0].grammar, /<tool_call>/);
  assert.equal(willing.requests[0].tools.length, 2);

  const unwilling = local(["Hello."], { chatTemplate: HERMES, logprob: () => -3 });
  assert.equal((await home(unwilling).agent.run("hi")).text, "Hello.");
  assert.equal(unwilling.requests[0].grammar, undefined);
});

test("a value that was never said gives way to one that was", async () => {
  const { agent, ran } = home(
    local([' "den",', " 50}"], { compare: suits("set light", 0.5), logprob: (text) => (text === " null" ? -8 : -1) }),
  );
  await agent.run("den light to 15");
  assert.deepEqual(ran, [dim("den", 15)]);
});

test("an invented value becomes a question, and the reply to it completes the request", async () => {
  const model = local([' "den",', " 50}", "How bright?", ' "den",', " 15}"], {
    compare: (text, others) => suits("set light", text.includes("light") ? 0.5 : 0)(text, others),
  });
  const { agent, ran } = home(model);
  const session = agent.session();
  assert.equal((await session.run("change the den light")).text, "How bright?");
  assert.match(model.prompts[2], /need to know the level/);
  await session.run("15");
  assert.deepEqual(ran, [dim("den", 15)]);
});

test("a call that breaks a rule of its schema heals as any reply does", async () => {
  const script = [' "den",', " 150}", '{"tool": "set_light", "room": "den", "level": 100}'];
  const { agent, model, ran } = home(local(script, { compare: suits("set light", 0.5) }));
  const { steps } = await agent.run("den light to 150");
  assert.deepEqual([ran, steps[0].attempts.length], [[dim("den", 100)], 1]);
  assert.match(model.prompts[2], /System Observation: .*100/);
});

test("a pinned example settles its own request", async () => {
  const { agent, ran } = home(local([]), { examples: [{ prompt: "Movie time", ...dim("den", 10) }] });
  await agent.run("movie time");
  assert.deepEqual(ran, [dim("den", 10)]);
});

test("of hundreds of tools, a model is offered only those whose descriptions fit", async () => {
  const filler = (n) => [`report_${n}`, { description: `Print sales report ${n}.`, execute() {} }];
  const tools = {
    ...Object.fromEntries(Array.from({ length: 400 }, (_, n) => filler(n))),
    feed_fish: { description: "Feed the fish.", execute: () => "fed" },
  };
  const { agent, model } = home([{ tool: "feed_fish" }], { tools, traits: { nativeTools: true } });
  assert.equal((await agent.run("the fish look hungry")).value, "fed");
  assert.equal(model.requests[0].tools.length, 96);
});
