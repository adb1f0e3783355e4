// How a local model that has the last word is asked, with a stand-in whose probabilities the test sets.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { scriptedModel } from "pipit-agent/testing";
import { sampleTemplate } from "../../dist/bindings/local/template-sample.js";
import { dim, home } from "./home.mjs";

const LOCAL = { local: true, strong: true, grammar: true, contextSize: 4096 };
const templateSample = sampleTemplate(
  readFileSync(new URL("../local/templates/smollm3.jinja", import.meta.url), "utf8"),
);

function local(script, { logprob = () => -8, ...traits } = {}) {
  const score = async ({ candidates }) => ({ logprobs: candidates.map((text) => [logprob(text)]) });
  return Object.assign(scriptedModel(script, { ...LOCAL, ...traits }), { score });
}

test("a model that was trained on tools is held to a call only when it would begin one", async () => {
  const call = '<tool_call>\n{"name": "set_light", "arguments": {"room": "den", "level": 5}}\n</tool_call>';
  const willing = local([call], { templateSample, logprob: () => -0.1 });
  const { agent, ran } = home(willing);
  await agent.run("den to 5");
  assert.deepEqual(ran, [dim("den", 5)]);
  assert.match(willing.requests[0].grammar, /<tool_call>/);
  assert.equal(willing.requests[0].tools.length, 2);

  const unwilling = local(["Hello."], { templateSample, logprob: () => -3 });
  assert.equal((await home(unwilling).agent.run("hi")).text, "Hello.");
  assert.equal(unwilling.requests[0].grammar, undefined);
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
