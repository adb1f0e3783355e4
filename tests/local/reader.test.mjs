import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import * as fc from "fast-check";
import { setWasmSources } from "pipit-agent";
import { localEmbedder } from "pipit-agent/local";
import { bert, filesOf, newFolder, save } from "../models/checkpoints.mjs";
import { readGguf } from "../models/gguf.mjs";
import { defaultEmbedder, multilingualEmbedder } from "../support/models.mjs";

const english = await localEmbedder(await defaultEmbedder(), { threads: 1 });
const multilingual = await localEmbedder(await multilingualEmbedder(), { threads: 1 });
after(() => [english, multilingual].map((embedder) => embedder.dispose()));

const KINDS = "do get how dont say log give fix also yes no chat tool".split(" ");
const EFFECTS = "add remove set up down on off send done other read".split(" ");
const MARKS = "none thing when amount text except back all condition".split(" ");
const [START, BEGINS, FOREIGN, KIND, EFFECT, MARK, PAST] = [0, 1, 2, 3, 16, 27, 36];

const mean = (numbers) => numbers.reduce((a, b) => a + b) / numbers.length;
const pooled = (rows) => rows[0].map((_, column) => mean(rows.map((row) => row[column])));
const packaged = (name) => new URL(import.meta.resolve(`pipit-agent/wasm/${name}`));

function best(row, first, names) {
  const logits = row.slice(first, first + names.length);
  return names[logits.indexOf(Math.max(...logits))];
}

/** A text in the notation of the training data, with each mark's name in place of its sign. */
async function labelled(embedder, text) {
  const [{ spans, scores }] = await embedder.read([text]);
  const slice = (first, last) => Buffer.from(text).toString("utf8", spans[2 * first], spans[2 * last - 1]);
  const starts = [...scores.keys()].filter((index) => index === 0 || scores[index][START] > 0);
  const parts = starts.map((first, number) => {
    const last = starts[number + 1] ?? scores.length;
    const row = pooled(scores.slice(first, last));
    const kind = best(row, KIND, KINDS);
    return `${kind}${kind.startsWith("do") ? `/${best(row, EFFECT, EFFECTS)}` : ""} ${slice(first, last)}`;
  });
  const marks = scores.map((row) => best(row, MARK, MARKS));
  const begins = (index) => marks[index] !== marks[index - 1] || scores[index][BEGINS] > 0;
  const runs = [...scores.keys()].filter(begins);
  const marked = runs.flatMap((first, number) =>
    marks[first] === "none" ? [] : `${marks[first]} ${slice(first, runs[number + 1] ?? scores.length)}`,
  );
  return { parts, marked };
}

function withSources(t, sources) {
  setWasmSources(sources);
  t.after(() => setWasmSources(Object.fromEntries(Object.keys(sources).map((name) => [name, undefined]))));
}

async function opened(t, source, options) {
  const embedder = await localEmbedder(source, { threads: 1, ...options });
  t.after(() => embedder.dispose());
  return embedder;
}

for (const [name, embedder] of Object.entries({ english, multilingual })) {
  test(`${name}: the engine's scores are torch's, but for the embedder's quantisation`, async () => {
    const lines = readFileSync(new URL(`../data/reader-${name}.jsonl`, import.meta.url), "utf8");
    const samples = lines.trim().split("\n").map(JSON.parse);
    const read = await embedder.read(samples.map(({ text }) => text));
    for (const [index, { scores: expected }] of samples.entries()) {
      const { scores } = read[index];
      assert.deepEqual([scores.length, scores[0].length], [expected.length, 134]);
      const gaps = scores.flatMap((row, token) =>
        row.map((value, column) => Math.abs(value - expected[token][column])),
      );
      assert.ok(mean(gaps) < 0.08 && Math.max(...gaps) < 0.8, `${mean(gaps)}, at most ${Math.max(...gaps)}`);
    }
  });

  test(`${name}: a message's parts, kinds, effects and marks are in their columns`, async () => {
    assert.deepEqual(await labelled(embedder, "Don't delete the invoice. Send 40 euros to Nadia tomorrow"), {
      parts: ["dont/remove Don't delete the invoice.", "do/send Send 40 euros to Nadia tomorrow"],
      marked: ["thing invoice", "amount 40 euros", "thing Nadia", "when tomorrow"],
    });
  });

  test(`${name}: the words around a weekday tell whether it is past`, async () => {
    const read = await embedder.read(["I ran 5 km on Tuesday", "Reserve a court for Tuesday"]);
    const moments = read.map(({ scores }) => scores.filter((row) => best(row, MARK, MARKS) === "when"));
    const past = moments.map((rows) => pooled(rows)[PAST] > 0);
    assert.deepEqual(past, [true, false]);
  });

  test(`${name}: reading leaves the embeddings as they were`, async (t) => {
    const fresh = await opened(t, await (name === "english" ? defaultEmbedder() : multilingualEmbedder()));
    const texts = ["dim the porch light", "is it raining"];
    const before = await fresh.embedTokens(texts);
    const read = await fresh.read(texts);
    assert.deepEqual(await fresh.embedTokens(texts), before);
    assert.deepEqual(await fresh.read(texts), read);
    assert.deepEqual(JSON.parse(JSON.stringify(read)), read);
    assert.deepEqual(read[1].spans, [...before[1].spans]);
  });

  test(`${name}: any texts give a row for each token, in order and within the text`, async () => {
    const text = fc.oneof(fc.string({ unit: "grapheme", maxLength: 150, size: "max" }), fc.lorem({ maxCount: 120 }));
    const property = fc.asyncProperty(fc.array(text, { maxLength: 4 }), async (texts) => {
      const read = await embedder.read(texts);
      assert.equal(read.length, texts.length);
      for (const [index, { spans, scores }] of read.entries()) {
        assert.equal(spans.length, 2 * scores.length);
        assert.ok(scores.every((row) => row.length === 134 && row.every(Number.isFinite)));
        assert.ok(
          spans.every((place, at) => place >= (spans[at - 2] ?? 0) && place <= Buffer.byteLength(texts[index])),
        );
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 12, examples: [[["", " \n", "a", ""]], [[]]] });
  });
}

test("the English reader knows other languages from its own, and the multilingual one reads them", async () => {
  const texts = [
    "please close the window",
    "mach bitte das Fenster zu",
    "请把窗户关上",
    "proszę, zamknij okno w sypialni",
  ];
  const foreign = async (embedder) => (await embedder.read(texts)).map(({ scores }) => pooled(scores)[FOREIGN] > 0);
  assert.deepEqual(await foreign(english), [false, true, true, true]);
  assert.deepEqual(await foreign(multilingual), [false, false, false, false]);
  assert.deepEqual((await labelled(multilingual, texts[2])).parts, ["do/off 请把窗户关上"]);
});

test("a long text is read whole, whatever maxTokens is, with or without spaces", async (t) => {
  const short = await opened(t, await defaultEmbedder(), { maxTokens: 8 });
  const { marked } = await labelled(short, "Send 40 euros to Nadia tomorrow. ".repeat(70));
  assert.equal(marked.filter((mark) => mark.startsWith("amount 40")).length, 70);

  const text = "把厨房的灯打开，谢谢！".repeat(90);
  const [{ spans }] = await multilingual.read([text]);
  const tokens = spans.flatMap((start, at) => (at % 2 ? [] : Buffer.from(text).toString("utf8", start, spans[at + 1])));
  assert.equal(tokens.join(""), text);
  assert.ok(tokens.every((token) => token.length < 5));
});

test("an embedder is known by what it computes, and no reader is fetched for another", async (t) => {
  const renamed = join(newFolder(), "multilingual.gguf");
  const bytes = readFileSync(await defaultEmbedder());
  writeFileSync(renamed, bytes);
  withSources(t, { "reader-multilingual": "/no/such/file" });
  assert.deepEqual(await (await opened(t, renamed)).read(["hello"]), await english.read(["hello"]));

  const coarse = await opened(t, undefined, { quantization: "Q4_0" });
  assert.deepEqual((await labelled(coarse, "close the window")).parts, ["do/off close the window"]);

  withSources(t, { "reader-english": "/no/such/file" });
  const { tensors } = readGguf(renamed);
  const [first, second] = ["blk.2.ffn_up.weight", "blk.4.ffn_up.weight"].map((name) => tensors[name].bytes);
  second.copy(bytes, bytes.indexOf(first));
  assert.equal(await (await opened(t, new Blob([bytes]))).read(["hello"]), undefined);
  assert.equal(await (await opened(t, save(filesOf(bert())), { cacheDir: newFolder() })).read(["hello"]), undefined);
});

test("a reader that is missing, cut short or another's is named, and the next call tries again", async (t) => {
  const embedder = await opened(t, await defaultEmbedder());
  const path = join(newFolder(), "moved.gguf");
  withSources(t, { "reader-english": path });
  await assert.rejects(embedder.read(["hi"]), { code: "wasm-load-failed", message: /moved\.gguf/ });
  const whole = readFileSync(packaged("reader-english.gguf"));
  for (const bytes of [
    "",
    whole.subarray(0, 999),
    whole.subarray(0, -999),
    readFileSync(packaged("reader-multilingual.gguf")),
  ]) {
    writeFileSync(path, bytes);
    await assert.rejects(embedder.read(["hi"]), { code: "invalid-model", message: /moved\.gguf/ });
  }
  writeFileSync(path, whole);
  assert.deepEqual(await embedder.read(["hi"]), await english.read(["hi"]));
});

test("an abort rejects, bad input is named, and the next request works", async () => {
  const long = "a sentence of a few words ".repeat(9000);
  await assert.rejects(english.read([long], { signal: AbortSignal.timeout(50) }), { name: "TimeoutError" });
  await assert.rejects(english.read(["a", "é".repeat(2 ** 17 + 1)]), { code: "limit", message: /texts\[1\].*256 KiB/ });
  await assert.rejects(english.read("text"), { code: "invalid-option" });
  assert.equal((await english.read(["half a pair \ud83c"]))[0].scores.length, 3);
});
