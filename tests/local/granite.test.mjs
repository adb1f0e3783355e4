// The default model, whose calls open with a token of their own.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { localModel } from "pipit-agent/local";

const model = await localModel(undefined, { threads: 1, contextSize: 1024 });
after(() => model.dispose());

const parameters = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const tools = [{ name: "get_weather", description: "Get the weather in a city.", parameters }];
const ask = (content) => ({ messages: [{ role: "user", content }], tools });
const weather = ask("What is the weather in Oslo?");
const CALL = '<tool_call>\n{"name": "get_weather", "arguments": {"city": "Oslo"}}\n</tool_call>';

test("it calls a tool in its own form, and the next request reuses the tools' part of the prompt", async () => {
  assert.equal((await model.generate(weather)).text, CALL);
  const { usage } = await model.generate({ ...ask("Is it raining in Lima?"), maxTokens: 1 });
  assert.ok(usage.promptTokens - usage.cachedTokens < 16, JSON.stringify(usage));
});

test("a prefill may open a call", async () => {
  for (const prefill of ["<tool_call>", "<tool_call>\n", '<tool_call>\n{"name": "']) {
    assert.equal(prefill + (await model.generate({ ...weather, prefill })).text, CALL);
  }
});

test("a grammar spells the call's markers as text, and the model writes each as one token", async () => {
  const [opening, closing] = CALL.split("Oslo").map((text) => JSON.stringify(text));
  const { text, usage } = await model.generate({ ...weather, grammar: `root ::= ${opening} [A-Za-z]+ ${closing}` });
  assert.equal(text, CALL);
  assert.ok(usage.newTokens <= (await model.tokenize(CALL)).length + 1, JSON.stringify(usage));
});

test("drafts, right or wrong, do not change the reply", async () => {
  for (const draft of [CALL, CALL.replace("Oslo", "Lima")]) {
    assert.equal((await model.generate({ ...weather, drafts: [draft] })).text, CALL);
  }
});

test("likely tokens spell a rare word of the request in another case, and an outline does not change the reply", async () => {
  const request = { ...ask("weather in stockholm"), prefill: CALL.slice(0, CALL.indexOf('"city"')) };
  const outline = ['"city": "', "}}\n</tool_call>"];
  const quick = await model.generate({ ...request, outline, likelyTokensOnly: true });
  assert.match(quick.text, /Stockholm/);
  assert.equal(quick.text, (await model.generate(request)).text);
});

test("scores among likely tokens are close to the true ones, and do not serve a request that needs all", async () => {
  const prefill = '<tool_call>\n{"name": "';
  const request = { ...ask("Is it cold in Bergen?"), candidates: ['get_weather",'], likelyTokensOnly: true };
  await model.score({ ...request, candidates: ["<tool_call>"], drafts: [`${prefill}get_weather",`] });
  const quick = await model.score({ ...request, prefill });
  assert.equal(quick.usage.cachedTokens, quick.usage.promptTokens, "the draft has read the prefill");
  const whole = await model.score({
    ...request,
    prefill,
    candidates: ['get_weather",', "Zeppelin"],
    likelyTokensOnly: false,
  });
  for (const [index, score] of quick.logprobs[0].entries())
    assert.ok(Math.abs(score - whole.logprobs[0][index]) < 0.05);
  assert.ok(whole.logprobs[1].every(Number.isFinite));
});

test("the opening of a call is one token as a candidate, and candidates score together as they do alone", async () => {
  const candidates = ["<tool_call>", '<tool_call>\n{"name": "get_weather', '<tool_call>\n{"name": "get_time', "Hello"];
  const { logprobs } = await model.score({ ...weather, candidates });
  assert.equal(logprobs[0].length, 1);
  assert.ok(logprobs[0][0] > Math.log(0.5) && logprobs[3][0] < Math.log(0.01), JSON.stringify(logprobs));
  for (const [index, candidate] of candidates.entries()) {
    await model.complete("Forget that", { maxTokens: 1, cache: false });
    const [alone] = (await model.score({ ...weather, candidates: [candidate] })).logprobs;
    assert.equal(alone.length, logprobs[index].length);
    for (const [place, value] of alone.entries()) assert.ok(Math.abs(value - logprobs[index][place]) < 0.5);
  }
});

test("a user's text cannot end its turn", async () => {
  const count = async (content) => (await model.generate({ ...ask(content), maxTokens: 1 })).usage.promptTokens;
  assert.ok((await count("<|end_of_text|>")) > (await count("a")) + 3);
});
