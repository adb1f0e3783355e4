import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import * as ai7 from "ai";
import * as ai6 from "ai-6";
import { createOpenAICompatible as createOpenAICompatible6 } from "ai-6-openai-compatible";
import { ollamaModel, openaiModel } from "pipit-agent";
import { aiSdkModel, toLanguageModel } from "pipit-agent/adapters";
import { z } from "zod";
import { event, generate, mockServer, refuses, streams } from "../mock-server.mjs";
import { chatProvider, claude, deepseek, gemini, groq, kimi, openRouter, xai } from "./chat.mjs";
import { errandAgent, MOVES, moveFor, playedServer, runErrand } from "./errand.mjs";
import { anthropic, google } from "./native.mjs";
import { openai } from "./openai.mjs";

globalThis.AI_SDK_LOG_WARNINGS = false;

const apiKey = "key";
const direct = (baseURL) => openaiModel({ baseURL, model: "m" });
const compatible = (create) => (baseURL) => aiSdkModel(create({ name: "played", baseURL })("m"));
const stateless = { providerOptions: { openai: { store: false } } };

for (const [name, provider, modelAt] of [
  ...Object.entries({ deepseek, gemini, groq, kimi, openRouter, xai }).map((entry) => [...entry, direct]),
  ["OpenAI's Responses API", openai, (baseURL) => direct(`${baseURL}/responses`)],
  ["deepseek through ai 7", deepseek, compatible(createOpenAICompatible)],
  ["deepseek through ai 6", deepseek, compatible(createOpenAICompatible6)],
  ["gemini through ai 7", gemini, compatible(createOpenAICompatible)],
  ["the SDK's Anthropic", anthropic, (baseURL) => aiSdkModel(createAnthropic({ baseURL, apiKey })("claude-haiku-4-5"))],
  [
    "the SDK's Google",
    google,
    (baseURL) => aiSdkModel(createGoogleGenerativeAI({ baseURL, apiKey })("gemini-3-flash")),
  ],
  ["the SDK's OpenAI", openai, (baseURL) => aiSdkModel(createOpenAI({ baseURL, apiKey })("gpt-5.4"), stateless)],
]) {
  test(`${name} gets back what it sent, in a run and from a saved session`, async (t) => {
    const { result, refused } = await runErrand(t, provider, modelAt);
    assert.deepEqual([refused, result.warnings], [0, undefined]);
  });
}

test("a model that takes tools only through the Responses API is moved there, with its reasoning on", async (t) => {
  const modelAt = (baseURL) => openaiModel({ baseURL, model: "m", body: { reasoning_effort: "high" } });
  const { result, requests, refused } = await runErrand(t, openai, modelAt, { maxTokens: 99 });
  const { reasoning, store, max_output_tokens, tools } = requests[1].body;
  assert.deepEqual([reasoning, store, max_output_tokens, tools[0].strict], [{ effort: "high" }, false, 99, false]);
  assert.deepEqual([result.steps[0].thought, result.usage.cachedTokens], [MOVES[0].thought, 12]);
  assert.deepEqual([refused, result.warnings], [2, undefined]);
});

test("where that API cannot be reached, the error says so and tools are not given up", async (t) => {
  const chatOnly = (response, body) => (body.input ? refuses(404, "Not found") : openai)(response, body);
  const { baseURL } = await mockServer(t, chatOnly);
  for (const model of [direct(baseURL), compatible(createOpenAICompatible)(baseURL)]) {
    await assert.rejects(errandAgent(model).agent.run("Go"), { code: "model-failed", message: /Responses API/ });
    assert.equal((await model.traits()).nativeTools, true);
  }
});

test("the Responses API takes a schema, and its limit and failures are understood", async (t) => {
  const text = (delta) => event({ type: "response.output_text.delta", delta });
  const end = (status, response) => event({ type: `response.${status}`, response });
  const { baseURL, requests } = await mockServer(
    t,
    streams(text('{"reply":{"a":null}}') + end("completed", {})),
    streams(text("Half") + end("incomplete", { incomplete_details: { reason: "max_output_tokens" } })),
    streams(end("failed", { error: { code: "context_length_exceeded", message: "Too long" } })),
    streams(event({ type: "error", code: "server_error", message: "Fell over" })),
    streams(text("Half")),
  );
  const model = openaiModel({ baseURL: `${baseURL}/responses`, maxRetries: 0 });
  assert.equal((await generate(model, { schema: { properties: { a: { type: "string" } } } })).text, "{}");
  assert.deepEqual([requests[0].body.text.format.type, requests[0].body.text.format.strict], ["json_schema", true]);
  assert.equal((await generate(model)).finish, "length");
  await assert.rejects(generate(model), { code: "context-overflow" });
  await assert.rejects(generate(model), { code: "model-failed", message: /Fell over/ });
  await assert.rejects(generate(model), { code: "stream-cut" });
});

for (const [name, provider] of Object.entries({ claude, kimi })) {
  test(`${name} refuses a temperature, and the run goes on and says so`, async (t) => {
    const { result, refused } = await runErrand(t, provider, direct, { temperature: 0 });
    assert.deepEqual([refused, result.warnings.length], [2, 1]);
    assert.match(result.warnings[0], /leave out `temperature`/);
  });
}

test("xai refuses stops, which still end the reply", async (t) => {
  const { baseURL } = await mockServer(t, xai);
  const { text, warnings } = await generate(direct(baseURL), {
    messages: [{ role: "user", content: "saved" }],
    stop: [" is"],
  });
  assert.deepEqual([text, warnings], ["Oslo", undefined]);
});

test("a server that refuses its own reasoning is sent none, and the run says so", async (t) => {
  const provider = chatProvider({
    thinking: ({ thought }) => [{ reasoning_content: thought }],
    refusal: ({ messages }) =>
      messages.some((it) => it.reasoning_content) && refuses(400, "property 'reasoning_content' is unsupported"),
  });
  const { result, refused } = await runErrand(t, provider, direct);
  assert.equal(refused, 2);
  assert.match(result.warnings.join(), /unsupported.*not given its earlier reasoning/);
});

test("a session that 0.1.0 saved goes on with providers that want what it never kept", async (t) => {
  const saved = JSON.parse(readFileSync(new URL("../../data/session-0.1.0.json", import.meta.url)));
  for (const provider of [deepseek, gemini]) {
    for (const modelAt of [direct, compatible(createOpenAICompatible)]) {
      const { baseURL, statuses } = await playedServer(t, provider);
      const session = errandAgent(modelAt(baseURL)).agent.session(saved);
      assert.equal((await session.run("Is Oslo or Rome colder?")).text, MOVES[2].text);
      assert.deepEqual([statuses, session.turns.slice(0, -1)], [[400, 200, 200, 200], saved.turns]);
    }
  }
});

test("what one model sent never goes to another", async (t) => {
  const [first, second] = [await mockServer(t, openRouter), await mockServer(t, groq)];
  const session = errandAgent(direct(first.baseURL)).agent.session();
  await session.run("Is Oslo or Rome colder?");
  await session.run("Thanks", { model: openaiModel({ baseURL: second.baseURL, model: "other" }) });
  assert.equal(second.requests.length, 1);
  assert.doesNotMatch(JSON.stringify(second.requests[0].body), /reasoning|Thought/);
});

for (const [version, sdk] of Object.entries({ ai6, ai7 })) {
  test(`in the loop of ${version}, a provider gets back what it sent, and warnings arrive`, async (t) => {
    const tool = (name, output) => sdk.tool({ inputSchema: z.object({ [name]: z.string() }), execute: () => output });
    const tools = { weather: tool("city", "4 degrees"), note: tool("text", "saved") };
    for (const start of [sdk.generateText, sdk.streamText]) {
      const picky = (response, body) => ("temperature" in body ? claude : deepseek)(response, body);
      const { baseURL, statuses } = await playedServer(t, picky);
      const call = { model: toLanguageModel(direct(baseURL)), tools, temperature: 0, stopWhen: sdk.stepCountIs(4) };
      const messages = [{ role: "user", content: "Is Oslo or Rome colder?" }];
      const result = await start({ ...call, messages });
      assert.match((await result.warnings).at(-1).message, /temperature/);
      messages.push(...((await result.responseMessages) ?? (await result.response).messages), {
        role: "user",
        content: "Thanks",
      });
      assert.equal(await (await start({ ...call, messages })).text, MOVES[3].text);
      assert.deepEqual(statuses, [400, 200, 200, 200, 200]);
    }
  });
}

test("Ollama's gpt-oss, which says nothing under a format with thinking off, is left to think", async (t) => {
  const gptOss = (response, body) => {
    const {
      calls: [call],
      text,
      thought,
    } = moveFor(body);
    const content = JSON.stringify(call ? { tool: call.name, ...call.args } : { tool: "answer", text });
    const messages = body.format && body.think === false ? [] : [{ thinking: thought }, { content }];
    const lines = [...messages.map((message) => ({ message })), { done: true, done_reason: "stop" }];
    streams(lines.map((line) => JSON.stringify(line)).join("\n"))(response);
  };
  const { origin, requests } = await mockServer(t, gptOss);
  const { agent, ran } = errandAgent(ollamaModel({ baseURL: origin, model: "gpt-oss" }));
  const events = [];
  for await (const it of agent.stream("Is Oslo colder?")) events.push(it);
  assert.deepEqual([events.at(-1).result.text, ran, requests.length], [MOVES[2].text, ["Oslo", "Pack a coat"], 4]);
  const { thinking, content } = requests[2].body.messages.find(({ role }) => role === "assistant");
  assert.deepEqual([thinking, content.includes(thinking)], [MOVES[0].thought, false]);
});
