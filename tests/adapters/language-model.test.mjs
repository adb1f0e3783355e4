import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { generateText, Output, stepCountIs, streamText, tool } from "ai";
import { toLanguageModel } from "pipit-agent/adapters";
import { localModel } from "pipit-agent/local";
import { scriptedModel } from "pipit-agent/testing";
import { z } from "zod";
import { examples } from "../remote/lights.mjs";
import { testModel } from "../support/models.mjs";

globalThis.AI_SDK_LOG_WARNINGS = false;

const inputSchema = z.object({ room: z.enum(["den", "hall", "attic"]) });
const tools = {
  dim: tool({ description: "Dim a room's light.", inputSchema, execute: ({ room }) => `${room} at 20%` }),
};

let local;
before(async () => {
  local = await localModel(await testModel(), { threads: 1 });
});
after(() => local?.dispose());

/** A model that gives these replies in pieces, and keeps the requests. */
function scripted(...replies) {
  const model = scriptedModel(replies);
  return { requests: model.requests, model: toLanguageModel(model) };
}

test("the local model calls the SDK's tool", async () => {
  const model = toLanguageModel(local, { examples });
  const { toolResults, finishReason } = await generateText({
    model,
    tools,
    toolChoice: "required",
    prompt: "dim the hall",
  });
  assert.deepEqual([toolResults.map(({ output }) => output), finishReason], [["hall at 20%"], "tool-calls"]);
});

test("the local model's JSON output has the schema's shape", async () => {
  const output = Output.object({ schema: z.object({ city: z.enum(["Paris", "Rome"]), large: z.boolean() }) });
  const result = await generateText({ model: toLanguageModel(local), output, prompt: "The capital of France?" });
  assert.deepEqual(Object.keys(result.output), ["city", "large"]);
  assert.ok(result.usage.inputTokens > 5 && result.usage.outputTokens > 0);
});

test("the local model streams text up to the token limit, and can be aborted", async () => {
  const call = { model: toLanguageModel(local), prompt: "Tell a long story.", maxOutputTokens: 5, temperature: 0 };
  const controller = new AbortController();
  const aborted = streamText({ ...call, maxOutputTokens: 500, abortSignal: controller.signal });
  const types = [];
  for await (const { type } of aborted.fullStream) {
    types.push(type);
    if (type === "text-delta") controller.abort();
  }
  assert.equal(types.at(-1), "abort");

  const result = streamText(call);
  const pieces = [];
  for await (const piece of result.textStream) pieces.push(piece);
  assert.ok(pieces.length > 1);
  assert.deepEqual([pieces.join(""), await result.finishReason], [(await generateText(call)).text, "length"]);
});

test("in a loop, a broken call is healed and the result goes back, with no call shown as text", async () => {
  const { model, requests } = scripted(
    '[ACTION: dim, ARGS: {"room": "roof"}]',
    "[ACTION: dim ARGS: {room: 'den'}]",
    "It is dim.",
  );
  const messages = [
    { role: "user", content: "Hello" },
    { role: "assistant", content: "Good day" },
    { role: "user", content: "dim the den" },
  ];
  const result = streamText({ model, tools, system: "Be brief.", messages, stopWhen: stepCountIs(3) });
  let text = "";
  for await (const piece of result.textStream) text += piece;
  assert.deepEqual([text, (await result.steps).length], ["It is dim.", 2]);
  const shown = requests[2].messages.map(({ content }) => content).join("\n");
  assert.match(shown, /Be brief[\s\S]*Hello\nGood day\ndim the den[\s\S]*den at 20%/);
});

test("with tools and an output schema, the answer is JSON", async () => {
  const { model } = scripted('[ACTION: dim, ARGS: {"room": "den"}]', "Done.", '{"level": 20}');
  const output = Output.object({ schema: z.object({ level: z.number() }) });
  const result = await generateText({ model, tools, output, prompt: "dim the den", stopWhen: stepCountIs(3) });
  assert.deepEqual(result.output, { level: 20 });
});

test("with no tool on offer, text that looks like a call is just text", async () => {
  const { model } = scripted("[ACTION: dim]");
  const { text, warnings } = await generateText({ model, tools, toolChoice: "none", prompt: "Show a call", topK: 3 });
  assert.deepEqual([text, warnings], ["[ACTION: dim]", [{ type: "unsupported", feature: "topK" }]]);
});

test("a call that never heals, and an image, are errors", async () => {
  const { model } = scripted(...Array(3).fill("[ACTION: wipe]"));
  await assert.rejects(generateText({ model, tools, prompt: "wipe" }), { code: "model-failed", message: /wipe/ });
  const content = [{ type: "image", image: new Uint8Array(4), mediaType: "image/png" }];
  await assert.rejects(generateText({ model, messages: [{ role: "user", content }] }), { code: "unsupported" });
});
