import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { Agent } from "pipit-agent";
import { aiSdkModel } from "pipit-agent/adapters";
import {
  callDelta,
  calls,
  cutsAfter,
  delta,
  ending,
  event,
  generate,
  mockServer,
  refuses,
  says,
  streams,
} from "../remote/mock-server.mjs";

const KEY = "sk-0123456789abcdefghij";
const inputSchema = { type: "object", properties: { room: { type: "string" }, level: { type: "integer" } } };
const tools = { "lights.dim": { inputSchema, execute: (args) => args } };

function modelAt(baseURL, options) {
  const provider = createOpenAICompatible({ name: "test", baseURL, apiKey: KEY, supportsStructuredOutputs: true });
  return aiSdkModel(provider("m"), options);
}

test("a provider's model calls a tool, hears the result and streams its answer", async (t) => {
  const usage = event({ choices: [], usage: { prompt_tokens: 7, completion_tokens: 2 } });
  const answer = streams(delta({ content: "It is " }) + delta({ content: "dim." }, "stop") + usage);
  const { baseURL, requests } = await mockServer(t, calls("lights_dim", { room: "den" }), answer);
  const events = [];
  for await (const it of new Agent({ model: modelAt(baseURL), tools, maxSteps: 3 }).stream("dim the den"))
    events.push(it);
  const { result } = events.at(-1);
  assert.deepEqual([result.value, result.usage.promptTokens, result.usage.newTokens], [{ room: "den" }, 7, 2]);
  assert.equal(events.flatMap((it) => (it.type === "text-delta" ? it.text : [])).join(""), "It is dim.");
  assert.equal(requests[1].body.messages.at(-1).content, '{"room":"den"}');
});

test("with `structured`, the provider is given a schema that strict mode takes", async (t) => {
  const { baseURL, requests } = await mockServer(t, says('{"reply":{"tool":"lights.dim","room":"den","level":null}}'));
  const { value } = await new Agent({ model: modelAt(baseURL, { structured: true }), tools }).run("dim the den");
  assert.deepEqual(value, { room: "den" });
  assert.deepEqual(requests[0].body.response_format.json_schema.schema.required, ["reply"]);
});

test("the provider's failures are retried and named as any server's are, without the key", async (t) => {
  const limited = refuses(429, "Slow down", { "retry-after-ms": "1" });
  const overflow = refuses(400, "maximum context length is 8 tokens");
  const { baseURL } = await mockServer(t, limited, says("a"), refuses(401, `Wrong key ${KEY}`), overflow);
  const model = modelAt(baseURL);
  assert.equal((await generate(model)).text, "a");
  await assert.rejects(generate(model), (error) => error.code === "unauthorized" && !inspect(error).includes(KEY));
  await assert.rejects(generate(model), { code: "context-overflow" });
});

test("a stream that ends early or fails runs no tool", async (t) => {
  const call = callDelta("lights_dim", { room: "den" });
  for (const reply of [
    cutsAfter(call),
    streams(call),
    streams(call + event({ error: { message: "Lost" } }) + ending()),
  ]) {
    const model = modelAt((await mockServer(t, reply)).baseURL, { maxRetries: 0 });
    await assert.rejects(new Agent({ model, tools }).run("dim the den"), { name: "PipitError", steps: [] });
  }
});

test("a model's id in place of a model is refused", () => {
  assert.throws(() => aiSdkModel("openai/gpt"), { code: "invalid-option" });
});
