import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { ollamaModel, openaiModel } from "pipit-agent";
import { begin, delta, ending, event, generate, mockServer, says, streams } from "./mock-server.mjs";

/** A fetch whose response arrives in pieces of exactly these sizes. */
function fetchInPieces(text, sizes, type) {
  return async (url) => {
    if (!/chat/.test(url)) return new Response("", { status: 404 });
    const bytes = new TextEncoder().encode(text);
    const start = (controller) => {
      for (let at = 0, turn = 0; at < bytes.length; at += sizes[turn++ % sizes.length]) {
        controller.enqueue(bytes.slice(at, at + sizes[turn % sizes.length]));
      }
      controller.close();
    };
    return new Response(new ReadableStream({ start }), { headers: { "content-type": type } });
  };
}

const line = (content, done = false) => `${JSON.stringify({ message: { content }, done })}\n`;

test("comments, a chunk with no choices and [DONE] give the text and the usage", async (t) => {
  const usage = { prompt_tokens: 9, completion_tokens: 2, prompt_tokens_details: { cached_tokens: 4 } };
  const text = `:\n\n${delta({ reasoning_content: "Hm." })}${delta({ content: "Hello" })}${event({ choices: [], usage })}`;
  const { baseURL } = await mockServer(t, streams(text + event("[DONE]")));
  const { opaque: _, ...reply } = await generate(openaiModel({ baseURL }));
  assert.deepEqual(reply, {
    text: "Hello",
    reasoning: "Hm.",
    finish: "stop",
    usage: { promptTokens: 9, cachedTokens: 4, newTokens: 2 },
    pieces: ["Hello"],
  });
});

test("text that arrives a byte at a time is whole, and every piece is valid Unicode", async (t) => {
  const words = ["Привет ", "你好 ", "🌍"];
  const bytes = Buffer.from(words.map((content) => delta({ content })).join("") + ending());
  const { baseURL } = await mockServer(t, async (response) => {
    begin(response);
    for (const byte of bytes) await new Promise((resolve) => response.write(Buffer.of(byte), resolve));
    response.end();
  });
  const { text, pieces } = await generate(openaiModel({ baseURL }));
  assert.equal(text, "Привет 你好 🌍");
  assert.equal(pieces.join(""), text);
  assert.ok(pieces.every((piece) => piece.isWellFormed()));
});

test("however a response is split or its lines end, the reply is the same", async () => {
  const words = fc.array(fc.string({ unit: "grapheme", maxLength: 4 }), { maxLength: 8 });
  const sizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1, maxLength: 5 });
  const check = async (pieces, split, newline, bom) => {
    const saved = (text) => (bom ? "\ufeff" : "") + text.trimEnd().replaceAll("\n", newline);
    const events = saved(pieces.map((content) => delta({ content })).join("") + ending());
    const lines = saved(pieces.map((piece) => line(piece)).join("") + line("", true));
    for (const model of [
      openaiModel({ baseURL: "http://127.0.0.1/v1", fetch: fetchInPieces(events, split, "text/event-stream") }),
      ollamaModel({ model: "m", fetch: fetchInPieces(lines, split, "application/x-ndjson") }),
    ]) {
      const reply = await generate(model);
      assert.equal(reply.text, pieces.join(""));
      assert.equal(reply.pieces.join(""), reply.text);
    }
  };
  await fc.assert(fc.asyncProperty(words, sizes, fc.constantFrom("\n", "\r\n"), fc.boolean(), check), { seed: 1 });
});

test("a server that answers in one piece is understood", async (t) => {
  const completion = { choices: [{ message: { content: "Hello" }, finish_reason: "length" }] };
  const { baseURL } = await mockServer(t, (response) =>
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(completion, null, 2)),
  );
  const { text, finish } = await generate(openaiModel({ baseURL }));
  assert.deepEqual([text, finish], ["Hello", "length"]);
});

test("when the caller has enough, an endless stream is cancelled and the text so far is the reply", async (t) => {
  const { baseURL, requests } = await mockServer(t, (response) => {
    begin(response).write(delta({ content: "{}" }));
    const timer = setInterval(() => response.write(delta({ content: "\n" })), 20);
    response.on("close", () => clearInterval(timer));
  });
  const { text, pieces } = await generate(openaiModel({ baseURL }), {}, { wantsMore: () => false });
  assert.equal(text.trim(), "{}");
  assert.deepEqual(pieces, [text]);
  await requests[0].closed;
});

test("a server that leaves the connection open after [DONE] does not hold up the reply", async (t) => {
  const { baseURL, requests } = await mockServer(t, (response) =>
    begin(response).write(delta({ content: "a" }) + ending()),
  );
  assert.equal((await generate(openaiModel({ baseURL }))).text, "a");
  await requests[0].closed;
});

test("abort rejects with its reason, closes the connection, and leaves the model usable", async (t) => {
  const { baseURL, requests } = await mockServer(
    t,
    (response) => begin(response).write(delta({ content: "a" })),
    says("b"),
  );
  const model = openaiModel({ baseURL });
  const controller = new AbortController();
  const reason = new Error("enough");
  const wantsMore = () => controller.abort(reason) ?? true;
  await assert.rejects(generate(model, {}, { signal: controller.signal, wantsMore }), (error) => error === reason);
  await requests[0].closed;
  assert.equal((await generate(model)).text, "b");
});

test("the base address keeps its query, and may be the chat route's own", async (t) => {
  const { origin, requests } = await mockServer(t, says("a"));
  const options = { apiKey: "\ufeffkey-1234\r\n", headers: { "X-Team": "red" }, body: { reasoning_effort: "low" } };
  await generate(openaiModel({ baseURL: `${origin}/deploy/chat/completions/?api-version=7`, ...options }));
  const [{ url, headers, body }] = requests;
  assert.equal(url, "/deploy/chat/completions?api-version=7");
  assert.deepEqual(
    [headers.authorization, headers["x-team"], body.reasoning_effort],
    ["Bearer key-1234", "red", "low"],
  );
});
