import assert from "node:assert/strict";
import { test } from "node:test";
import { localModel } from "pipit-agent/local";
import { seededRandom, tinyModel } from "./tiny-model.mjs";

async function open(t, architecture, options) {
  const model = await localModel(tinyModel(architecture), { threads: 1, ...options });
  t.after(() => model.dispose());
  return model;
}

const random = seededRandom(11);
const below = (count) => Math.floor(random() * count);
const pick = (items) => items[below(items.length)];
const words = (count) => Array.from({ length: count }, () => pick(["ab", "the", "a", "x", "ba"])).join(" ");
const ask = (content) => [{ role: "user", content }];

for (const architecture of ["llama", "mamba"]) {
  test(`${architecture}: each sample is the reply that its seed gives alone`, async (t) => {
    // Sixteen long samples do not fit this context together, so some must wait.
    const together = await open(t, architecture, { contextSize: 256 });
    const alone = await open(t, architecture, { contextSize: 256 });
    let [compared, parted] = [0, 0];
    for (let round = 0; round < 24; round++) {
      const request = {
        messages: ask(words(1 + below(40))),
        prefill: pick(["", "th"]),
        grammar: pick([undefined, 'root ::= [a-z ]{2,5} ", the a" [a-z]* "."']),
        stop: pick([[], ["e"]]),
        drafts: [words(8)],
        temperature: pick([0, 0.1, 1]),
        maxTokens: pick([1, 12, 40]),
        seed: below(1000),
      };
      const count = pick([2, 8, 16]);
      const { text, finish, samples } = await together.generate({ ...request, samples: count });
      assert.equal(samples.length, count);
      assert.deepEqual(samples[0], { text, finish });
      for (const [index, sample] of samples.entries()) {
        const own = await alone.generate({ ...request, seed: request.seed + index, drafting: false, cache: false });
        compared++;
        if (own.text === sample.text) assert.equal(sample.finish, own.finish);
        else parted++;
      }
    }
    // Rounding depends on the batch, and so moves a draw that falls on the edge between two tokens.
    assert.ok(parted <= compared / 20, `${parted} of ${compared} differ`);
  });
}

test("samples differ, repeat with their seed, and only the first is streamed", async (t) => {
  const model = await open(t, "llama");
  const request = { messages: ask("a"), grammar: "root ::= [a-z]{12}", temperature: 1, seed: 3, samples: 8 };
  const pieces = [];
  const onText = (piece) => pieces.push(piece) > 0;
  const { samples, usage } = await model.generate(request, { onText });
  assert.equal(new Set(samples.map(({ text }) => text)).size, 8);
  assert.equal(pieces.join(""), samples[0].text);
  assert.ok(usage.newTokens > 8 * 4);
  assert.deepEqual((await model.generate(request)).samples, samples);
  assert.equal(model.traits().samples, true);
  assert.equal((await model.generate({ ...request, samples: undefined })).samples, undefined);
});

test("a number of samples outside 1 to 16 is refused", async (t) => {
  const model = await open(t, "llama");
  for (const samples of [0, 17, 2.5, "4"]) {
    await assert.rejects(model.generate({ messages: ask("a"), samples }), {
      code: "invalid-option",
      message: /samples/,
    });
  }
});
