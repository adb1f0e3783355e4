import assert from "node:assert/strict";
import { after, test } from "node:test";
import { localEmbedder } from "pipit-agent/local";
import { defaultEmbedder, multilingualEmbedder } from "../support/models.mjs";

const english = await localEmbedder(await defaultEmbedder(), { threads: 1 });
const multilingual = await localEmbedder(await multilingualEmbedder(), { threads: 1 });
after(() => [english, multilingual].map((embedder) => embedder.dispose()));

const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);

async function tokensOf(embedder, text) {
  const [{ spans, vectors }] = await embedder.embedTokens([text]);
  assert.equal(vectors.length, (spans.length / 2) * embedder.dimensions);
  const bytes = Buffer.from(text);
  return Array.from({ length: spans.length / 2 }, (_, index) =>
    bytes.toString("utf8", spans[2 * index], spans[2 * index + 1]),
  );
}

test("texts that mean the same are close, across languages for the multilingual model", async () => {
  const [light, lamp, weather] = await english.embed(["turn on the light", "switch the lamp on", "will it rain"]);
  assert.equal(light.length, 384);
  assert.ok(Math.abs(dot(light, light) - 1) < 1e-4);
  assert.ok(dot(light, lamp) > 0.6 && dot(light, weather) < 0.3);
  const [on, chinese, rain] = await multilingual.embed(["turn on the light", "把灯打开", "будет ли дождь"]);
  assert.ok(dot(on, chinese) > 0.8 && dot(on, rain) < 0.3);
  assert.notEqual(english.id, multilingual.id);
});

test("a text's vector is the same alone, among others, and with its tokens", async () => {
  const texts = Array.from({ length: 70 }, (_, index) =>
    index === 3 ? "" : `alarm ${"at noon ".repeat(index % 4)}${index}`,
  );
  const together = await english.embed(texts);
  assert.equal(together.length, 70);
  for (const index of [0, 3, 33, 69]) {
    const [{ vector }] = await english.embedTokens([texts[index]]);
    assert.ok(dot(vector, together[index]) > 0.9999);
  }
  assert.deepEqual(await english.embed([]), []);
});

test("a long text loses its end, as in sentence-transformers", async () => {
  assert.deepEqual([english.maxTokens, multilingual.maxTokens], [256, 128]);
  const start = "word ".repeat(254);
  const [cut, long] = await english.embed([start, start + "other ".repeat(1_000_000)]);
  assert.deepEqual(long, cut);
  assert.equal((await tokensOf(english, `${" ".repeat(10_000)}${start}more`)).length, 254);
});

test("tokens are found in the text's bytes, whatever the tokeniser does to it", async () => {
  assert.deepEqual(await tokensOf(english, "  Set Café's\tlightbulbs,\u00a0你好 🌍 [SEP]"), [
    ...["Set", "Café", "'", "s", "light", "bu", "lb", "s", ",", "你", "好", "🌍", "[", "SEP", "]"],
  ]);
  assert.deepEqual(await tokensOf(english, "cafe\u0301 ok"), ["cafe\u0301", "ok"]);
  for (const text of ["把厨房的灯打开，谢谢！", "Включи  свет в ５ часов", "ﬁle 🌍 end "]) {
    const tokens = await tokensOf(multilingual, text);
    assert.equal(tokens.join(""), text.replaceAll(" ", ""));
    assert.ok(tokens.length > 3);
  }
});

test("an abort rejects, bad input is named, and the next request works", async () => {
  const texts = Array(2000).fill("a sentence of a few words");
  await assert.rejects(english.embed(texts, { signal: AbortSignal.timeout(20) }), { name: "TimeoutError" });
  await assert.rejects(english.embed("text"), { code: "invalid-option" });
  await assert.rejects(english.embed(["a", null]), { code: "invalid-option", message: /texts\[1\]/ });
  assert.equal((await english.embed(["half a pair \ud83c"])).length, 1);
});
