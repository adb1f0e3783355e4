import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { Agent, ollamaEmbedder, ollamaModel, openaiEmbedder, openaiModel } from "pipit-agent";
import { defaultEmbedder, defaultModel, testModel } from "../support/models.mjs";
import { startLlamaServer, startOllama } from "../support/servers.mjs";
import { examples, tools } from "./lights.mjs";
import { generate } from "./mock-server.mjs";

const contextSize = 1024;
const signal = new AbortController().signal;
const story = { messages: [{ role: "user", content: "Tell a long story." }], temperature: 0 };

/** What every real server must do. */
function commonTests(makeModel) {
  test("a request becomes the right call", async () => {
    const result = await new Agent({ model: makeModel(), tools, examples }).run("dim the hall");
    assert.deepEqual([result.stop, result.value], ["action", { room: "hall" }]);
    assert.ok(result.usage.promptTokens > 50 && result.usage.newTokens > 5);
  });

  test("text streams in whole characters, and ends at the token limit", async () => {
    const messages = [{ role: "user", content: "Repeat: Привет 你好 🌍" }];
    const { text, pieces, finish, usage } = await generate(makeModel(), { messages, maxTokens: 6, temperature: 0 });
    assert.equal(pieces.join(""), text);
    assert.ok(pieces.length > 0 && pieces.every((piece) => piece.isWellFormed()));
    assert.deepEqual([finish, usage.newTokens], ["length", 6]);
  });

  test("a reply can be stopped or aborted, and the next one is normal", async () => {
    const model = makeModel();
    const stopped = await generate(model, story, { wantsMore: (text) => text.length < 10 });
    assert.ok(stopped.text.length >= 10 && stopped.text === stopped.pieces.join(""));
    const controller = new AbortController();
    const abort = { signal: controller.signal, wantsMore: () => controller.abort() };
    await assert.rejects(generate(model, story, abort), { name: "AbortError" });
    assert.equal((await generate(model, { ...story, maxTokens: 2 })).finish, "length");
  });

  test("a request that cannot fit the context is an error, and is not cut", async () => {
    const run = new Agent({ model: makeModel(), tools }).run(`dim the hall ${"a b ".repeat(contextSize)}`);
    await assert.rejects(run, { name: "PipitError", code: "context-overflow" });
  });

  test("an empty schema, long limits, a pattern and a reference are all enforced or spared", async () => {
    const long = (maxLength) => ({ type: "string", maxLength });
    const properties = { a: long(1999), b: long(2000), c: long(65536), d: { type: "string", pattern: "\\d" } };
    const inputSchema = { type: "object", properties: { ...properties, e: { $ref: "#/properties/a" } } };
    const odd = { write: { inputSchema, execute() {} }, ping: { inputSchema: { properties: {} }, execute() {} } };
    const model = makeModel();
    const before = await model.traits(signal);
    const { steps, attempts, text } = await new Agent({ model, tools: odd, maxTokens: 6, maxRetries: 1 }).run("ping");
    assert.ok(steps.length > 0 || attempts[0].text.startsWith("{"), text);
    assert.deepEqual(await model.traits(signal), before);
  });
}

async function assertMeaningful(embedder) {
  const [a, b, c] = await embedder.embed(["dim the lights", "lower the lamps", "book a flight"]);
  const dot = (x, y) => x.reduce((sum, value, i) => sum + value * y[i], 0);
  assert.equal(a.length, 384);
  assert.ok(dot(a, b) > dot(a, c) + 0.2);
}

describe("llama-server", () => {
  const apiKey = "key-for-the-test";
  let server;
  before(async () => {
    server = await startLlamaServer(await testModel(), { contextSize, args: ["--api-key", apiKey] });
  });
  after(() => server?.close());
  const makeModel = () => openaiModel({ baseURL: server.baseURL, apiKey });
  commonTests(makeModel);

  test("it is recognised, with its context size", async () => {
    const traits = await makeModel().traits(signal);
    assert.deepEqual([traits.grammar, traits.contextSize], [true, contextSize]);
  });

  test("a grammar applies after the prefill", async () => {
    const { text } = await generate(makeModel(), { prefill: "Word:", grammar: 'root ::= " Привет 🌍"' });
    assert.equal(text, " Привет 🌍");
  });

  test("as a plain OpenAI server, it takes the strict form of the schema", async () => {
    const model = openaiModel({ baseURL: server.baseURL, apiKey, detect: false, structured: true });
    const schema = { anyOf: [{ properties: { tool: { const: "a" }, n: { type: "null" } }, required: ["tool"] }] };
    assert.equal((await generate(model, { schema, temperature: 0, maxTokens: 60 })).text, '{"tool":"a"}');
  });

  test("a wrong key is named as the cause", async () => {
    const model = openaiModel({ baseURL: server.baseURL, apiKey: "wrong" });
    await assert.rejects(generate(model), { code: "unauthorized", message: /Invalid API Key/ });
  });

  test("it embeds", async (t) => {
    const embedding = await startLlamaServer(await defaultEmbedder(), { contextSize: 512, args: ["--embeddings"] });
    t.after(embedding.close);
    await assertMeaningful(openaiEmbedder({ baseURL: embedding.baseURL, model: "minilm" }));
  });
});

describe("Ollama", () => {
  let server;
  before(async () => {
    const models = { smol: await testModel(), long: await defaultModel(), minilm: await defaultEmbedder() };
    server = await startOllama(models, { OLLAMA_CONTEXT_LENGTH: "10240" });
  });
  after(() => server?.close());
  const makeModel = () => ollamaModel({ baseURL: server.origin, model: "smol", contextSize });
  commonTests(makeModel);

  test("its OpenAI address is recognised, so a long prompt is not cut there either", async () => {
    const model = openaiModel({ baseURL: `${server.origin}/v1`, model: "smol", contextSize });
    assert.equal((await model.traits(signal)).schema, true);
    const messages = [{ role: "user", content: "a b ".repeat(contextSize) }];
    await assert.rejects(generate(model, { messages }), { code: "context-overflow" });
  });

  test("the server's own context size stands when it is larger than ours, and the app's stands over both", async () => {
    const sizeWith = async (options) =>
      (await ollamaModel({ baseURL: server.origin, model: "long", ...options }).traits(signal)).contextSize;
    const sizes = [await sizeWith(), await sizeWith(), await sizeWith({ body: { options: { num_ctx: 2048 } } })];
    assert.deepEqual(sizes, [10240, 10240, 2048]);
  });

  test("a model without tools is known as one, and its refusal of them is understood", async () => {
    const model = makeModel();
    assert.equal((await model.traits(signal)).nativeTools, false);
    await assert.rejects(generate(model, { tools: [{ name: "a" }] }), { code: "tools-rejected" });
  });

  test("a model that is not installed says how to get it", async () => {
    const model = ollamaModel({ baseURL: server.origin, model: "absent" });
    await assert.rejects(generate(model), { code: "model-not-found", message: /ollama pull absent/ });
  });

  test("it embeds", () => assertMeaningful(ollamaEmbedder({ baseURL: server.origin, model: "minilm" })));
});
