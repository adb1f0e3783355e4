import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { Memory } from "pipit-agent";
import { note, promptsIn, tokenEmbedder, wordEmbedder } from "./support.mjs";

const open = (embedder = wordEmbedder()) => Memory.open({ persist: false, embedder });
const dim = (level, prompt = "dim the kitchen") => ({ prompt, tool: "dim", args: { room: "kitchen", level } });

test("recall gives the five nearest at or above the threshold, and an exact match scores 1", async () => {
  const memory = await open();
  await memory.add(["a", "b", "c", "d", "e", "f", "g"].map((word) => note(`buy milk ${word}`)));
  await memory.add({ prompt: "hello there" });

  const { examples } = await memory.recall("note buy milk c");
  assert.equal(examples.length, 5);
  assert.deepEqual(examples[0], { ...note("buy milk c"), score: 1 });
  assert.ok(examples.every(({ score }, i) => score >= 0.5 && score <= (examples[i - 1]?.score ?? 1)));
  assert.equal((await memory.recall({ prompt: "note buy milk c", threshold: 1 })).examples.length, 1);
  assert.deepEqual((await memory.recall("hello there")).examples, [
    { prompt: "hello there", tool: null, args: null, score: 1 },
  ]);
  assert.deepEqual((await memory.recall("unrelated words")).examples, []);
});

test("an empty memory still measures how each tool fits, and embeds a description once", async () => {
  const embedder = wordEmbedder();
  const memory = await open(embedder);
  const tools = [{ name: "get_weather", description: "Forecast for a city." }, { name: "sendMail" }];
  const { fits, proposals } = await memory.recall({ prompt: "send mail", tools });
  assert.ok(fits[0] < 0.3);
  assert.equal(fits[1], 1);
  assert.deepEqual(
    proposals.map(({ tool, examples }) => [tool, examples]),
    [
      ["sendMail", 0],
      ["get_weather", 0],
    ],
  );
  assert.equal(memory.embedder, embedder);

  embedder.texts.length = 0;
  assert.deepEqual((await memory.recall({ prompt: "send mail", tools: tools.toReversed() })).fits, fits.toReversed());
  assert.deepEqual(embedder.texts, []);
});

test("a near duplicate is skipped only when its call is the same, also within a batch", async () => {
  const memory = await open();
  const reordered = { prompt: "Dim the kitchen!", tool: "dim", args: { level: 20, room: "kitchen" } };
  assert.deepEqual(await memory.add([dim(20), reordered]), { added: 1, replaced: 0, skipped: 1 });
  assert.deepEqual(await memory.add(dim(30, "DIM the kitchen")), { added: 1, replaced: 0, skipped: 0 });
  assert.equal(memory.size, 2);
});

test("the same prompt with a new call replaces the old one, and the last word stays", async () => {
  const memory = await open();
  await memory.add(dim(20));
  assert.deepEqual(await memory.add(dim(30)), { added: 0, replaced: 1, skipped: 0 });
  await memory.add([dim(40), dim(30)]);
  assert.deepEqual(await memory.list(), [dim(30)]);
  await Promise.all([memory.add(dim(50)), memory.add(dim(30))]);
  assert.deepEqual(await memory.list(), [dim(30)]);
});

test("adding what is already stored embeds nothing", async () => {
  const embedder = wordEmbedder();
  const memory = await Memory.open({ embedder, snapshot: await filled([dim(20), note("x")]) });
  assert.deepEqual(await memory.add([dim(20), note("x")]), { added: 0, replaced: 0, skipped: 2 });
  assert.deepEqual(embedder.texts, []);
});

async function filled(examples) {
  const memory = await open();
  await memory.add(examples);
  return memory.snapshot();
}

test("a learned example never replaces a taught one, and a taught one replaces it", async () => {
  const memory = await open();
  await memory.learn(dim(10));
  assert.deepEqual(await memory.list(), [{ ...dim(10), learned: true }]);
  await memory.add(dim(10));
  await memory.learn(dim(99));
  assert.deepEqual(await memory.list(), [dim(10)]);
});

test("an example's call may be bracket text", async () => {
  const memory = await open();
  await memory.add([
    { prompt: "dim the kitchen", call: '[ACTION: dim, ARGS: {"room": "kitchen", "level": 20}]' },
    { prompt: "is it up", call: "[ACTION: status]" },
  ]);
  assert.deepEqual(await memory.list(), [dim(20), { prompt: "is it up", tool: "status", args: {} }]);
});

test("a bad example is named, and nothing is added", async () => {
  const memory = await open();
  const faults = [
    [{ tool: "dim" }, /needs a "prompt"/],
    ["dim the kitchen", /must be an object/],
    [{ prompt: "x", toolName: "dim" }, /"toolName"/],
    [{ prompt: "x", tool: "dim", arguments: {} }, /"arguments"/],
    [{ prompt: "x", tool: "dim", args: [1] }, /"args" must be an object/],
    [{ prompt: "x", args: { a: 1 } }, /no "tool"/],
    [{ prompt: "x", tool: 5 }, /tool's name/],
    [{ prompt: "x", call: "dim it" }, /\[ACTION: name/],
    [{ prompt: "x", call: '[ACTION: dim, ARGS: {"room": "kit' }, /\[ACTION: name/],
    [{ prompt: "x".repeat(20_000) }, /16 KiB/],
  ];
  for (const [bad, message] of faults) {
    await assert.rejects(memory.add([dim(20), bad]), { code: "invalid-example", message });
    await assert.rejects(memory.add([dim(20), bad]), { message: /^Example 2 / });
  }
  await assert.rejects(memory.add({ prompt: "x", tool: "dim", args: { level: 1n } }), { code: "invalid-example" });
  assert.equal(memory.size, 0);
});

test("examples can be removed and cleared", async () => {
  const memory = await open();
  await memory.add([note("a"), note("b"), note("c")]);
  assert.equal(await memory.remove(["note a", note("c"), "never added"]), 2);
  assert.deepEqual(await promptsIn(memory), ["note b"]);
  assert.notEqual((await memory.recall("note a")).examples[0]?.prompt, "note a");
  await memory.clear();
  assert.deepEqual(await memory.list(), []);
});

test("an import may have a byte order mark, CRLF, blank lines, comments and no last newline, or be an array", async () => {
  const examples = [dim(20), { prompt: "привет 你好", tool: null, args: null }];
  const text = `\ufeff${JSON.stringify(examples[0])}\r\n\r\n  \r\n${JSON.stringify(examples[1])}`;
  const annotated = `# Lights\r${examples.map((example) => JSON.stringify(example)).join(",\r// More\r")}`;
  for (const lines of [text, Buffer.from(text), annotated, `\ufeff${JSON.stringify(examples, null, 2)}`]) {
    const memory = await open();
    await memory.import(lines);
    assert.deepEqual(await memory.list(), examples);
  }
});

test("a bad line of an import is named, and nothing is added", async () => {
  const memory = await open();
  const good = JSON.stringify(dim(20));
  await assert.rejects(memory.import(`${good}\n\n{"prompt": "cut`), { message: /^Line 3 .*not JSON/ });
  await assert.rejects(memory.import(`${good}\n{"tool": "dim"}\n`), { code: "invalid-example", message: /^Line 2 / });
  await assert.rejects(memory.import(`[\n${good},\n{"a" 1}\n]`), { message: /^Line 3 .*not JSON/ });
  await assert.rejects(memory.import(Buffer.from(good, "utf16le")), { message: /^Line 1 .*UTF-8/ });
  assert.equal(memory.size, 0);
});

test("any examples survive export and import, and any request gets sound proposals", async () => {
  const word = fc.constantFrom(
    "on",
    "off",
    "don't",
    "and",
    "it",
    "5",
    "-2.5",
    "half",
    "an",
    "hour",
    "开",
    ",",
    "🌍",
    "x_y",
  );
  const text = fc.oneof(
    fc.array(word, { minLength: 1, maxLength: 70 }).map((words) => words.join(" ")),
    fc.string({ unit: "grapheme" }).map((it) => `${it}.`),
  );
  const value = fc.oneof(word, fc.integer(), fc.boolean(), fc.constantFrom(5, null, [1], { a: "on" }, ""));
  const args = fc.dictionary(fc.constantFrom("a", "b", "c"), value, { noNullPrototype: true });
  const example = fc.record({ prompt: text, tool: fc.constantFrom("start", "stop"), args }, { noNullPrototype: true });
  const tools = [
    { name: "start" },
    { name: "stop", parameters: { type: "object", properties: { a: { enum: ["on", "off", 5] } } } },
  ];
  const property = fc.asyncProperty(
    fc.array(example, { maxLength: 12 }),
    fc.array(example),
    async (examples, requests) => {
      const [memory, copy] = [await open(), await open()];
      await memory.add(examples);
      await copy.import(await memory.export());
      assert.deepEqual(await copy.list(), await memory.list());
      for (const { prompt } of [...examples, ...requests]) {
        for (const { tool, reading } of (await memory.recall({ prompt, tools })).proposals) {
          for (const { argument, begin, end, probability, value } of reading?.values ?? []) {
            assert.ok(begin <= end && end <= Buffer.byteLength(prompt) && probability >= 0 && probability <= 1);
            if (tool === "stop") assert.ok(argument === "a" && ["on", "off", 5].includes(value));
          }
        }
      }
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 60 });
});

test("an embedder that fails or misbehaves gives a clear error, and adds nothing", async () => {
  const good = wordEmbedder();
  let embed = good.embed;
  const memory = await open({ id: "flaky", embed: (texts) => embed(texts) });
  await memory.add(note("a"));
  const faults = [
    [() => Promise.reject(new Error("offline")), /"flaky" failed: offline/],
    [() => [], /one array of finite numbers for each text/],
    [(texts) => texts.map(() => [Number.NaN]), /finite/],
    [(texts) => texts.map(() => [1, 2]), /2 numbers, where this memory takes 256/],
  ];
  for (const [i, [fault, message]] of faults.entries()) {
    embed = fault;
    await assert.rejects(memory.add(note(`b${i}`)), { code: "embedder-failed", message });
  }
  embed = good.embed;
  await memory.add(note("b3"));
  assert.deepEqual(await promptsIn(memory), ["note a", "note b3"]);
});

test("an add that fails part of the way, or while learning, keeps none of its examples", async () => {
  const many = (count) => Array.from({ length: count }, (_, i) => note(`w${i}`));
  const { embed, embedTokens } = tokenEmbedder();
  const shrinking = (texts) =>
    embed(texts).map((vector) => (texts.includes("note w299") ? vector.slice(0, 8) : vector));
  const embedders = [
    [{ id: "shrinking", embed: shrinking }, many(300)],
    [
      {
        id: "tiring",
        embed,
        embedTokens: (texts) => (texts.length > 1 ? Promise.reject(new Error("tired")) : embedTokens(texts)),
      },
      many(1100),
    ],
  ];
  for (const [embedder, examples] of embedders) {
    const memory = await open(embedder);
    await memory.add(dim(20));
    await assert.rejects(memory.add([dim(30), ...examples]), { code: "embedder-failed" });
    assert.equal(memory.size, 1);
    assert.deepEqual(await memory.list(), [dim(20)]);
  }
});

test("an abort ends the wait for an embedder, and the memory goes on", async () => {
  const controller = new AbortController();
  const { embed } = wordEmbedder();
  const hang = () => new Promise(() => controller.abort(new Error("enough")));
  const memory = await open({ id: "slow", embed: (texts) => (texts[0] === "note a" ? hang() : embed(texts)) });
  await assert.rejects(memory.add(note("a"), { signal: controller.signal }), /enough/);
  await memory.add(note("b"));
  assert.deepEqual(await promptsIn(memory), ["note b"]);
});

test("bad options and use after dispose are refused", async () => {
  const embedder = wordEmbedder();
  for (const options of [{ name: "../x" }, { name: "a", path: "b" }, { path: "b", persist: false }, { path: "" }]) {
    await assert.rejects(Memory.open({ embedder, ...options }), { code: "invalid-option" });
  }
  await assert.rejects(open({ embed: embedder.embed }), { code: "invalid-option", message: /needs an id/ });
  const memory = await open();
  memory.dispose();
  await assert.rejects(memory.recall("x"), { code: "disposed" });
  await assert.rejects(memory.add(note("a")), { code: "disposed" });
});
