import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { localModel } from "pipit-agent/local";
import { seededRandom, tinyModel } from "./tiny-model.mjs";

async function open(t, architecture, options) {
  const model = await localModel(tinyModel(architecture), { threads: 1, ...options });
  t.after(() => model.dispose());
  return model;
}

const random = seededRandom(7);
const below = (count) => Math.floor(random() * count);
const pick = (items) => items[below(items.length)];
const words = (count) => Array.from({ length: count }, () => pick(["ab", "the", "a", "x", "é", "ba"])).join(" ");
const conversation = (system, content) => [
  { role: "system", content: system },
  { role: "user", content },
];
const empty = (model) => model.complete("z", { maxTokens: 0, cache: false });

function assertClose(actual, expected) {
  assert.deepEqual(
    actual.map((scores) => scores.length),
    expected.map((scores) => scores.length),
  );
  const wanted = expected.flat();
  for (const [index, score] of actual.flat().entries()) assert.ok(Math.abs(score - wanted[index]) < 0.02);
}

for (const architecture of ["llama", "mamba"]) {
  test(`${architecture}: any series of requests gets the answers of cold runs`, async (t) => {
    // The context is small enough that prefixes push each other out.
    const warm = await open(t, architecture, { contextSize: 256 });
    const cold = await open(t, architecture, { contextSize: 256 });
    const systems = [words(10), words(30), words(45)];
    let request = { messages: conversation(systems[0], "a"), prefill: "" };
    for (let round = 0; round < 100; round++) {
      if (random() < 0.4) request = { messages: conversation(pick(systems), words(below(12))), prefill: "" };
      request.prefill =
        random() < 0.3 ? request.prefill.slice(0, below(6)) : request.prefill.slice(0, 12) + words(below(3));
      if (random() < 0.3) {
        const candidates = Array.from({ length: 1 + below(20) }, () => ` ${words(random() < 0.1 ? 20 : 1 + below(3))}`);
        await empty(cold);
        const expected = await cold.score({ ...request, candidates });
        const drafts = [` ${words(3)}`, words(below(30))];
        assertClose((await warm.score({ ...request, candidates, drafts })).logprobs, expected.logprobs);
      } else {
        const grammar = pick([undefined, 'root ::= [a-z ]{2,5} ", the a" [a-z]* "."']);
        const expected = await cold.generate({ ...request, grammar, maxTokens: 20, cache: false, drafting: false });
        const drafts = [expected.text.slice(0, below(20)) + words(2)];
        const outline = [expected.text.slice(0, 3), words(1), "", expected.text.slice(6, 12)];
        const reply = await warm.generate({ ...request, grammar, maxTokens: 20, drafts, outline });
        assert.equal(reply.text, expected.text);
      }
    }
  });

  test(`${architecture}: two agents that take turns each keep their system prompt`, async (t) => {
    const model = await open(t, architecture);
    const systems = [`one ${words(60)}`, `two ${words(60)}`];
    for (let round = 0; round < 24; round++) {
      const system = systems[round % 2];
      const { usage } = await model.generate({ messages: conversation(system, `${round} ${words(20)}`), maxTokens: 4 });
      // A state that cannot be rewound is saved once a second prompt shows where the two part.
      if (round >= 4) assert.ok(usage.cachedTokens >= (await model.tokenize(system)).length, `round ${round}`);
    }
  });
}

test("candidates scored together get the scores that each gets alone", async (t) => {
  const model = await open(t, "llama");
  const request = { messages: conversation("a", "b"), prefill: "x" };
  const candidates = Array.from({ length: 40 }, (_, index) => ` ${words(1 + (index % 7) ** 2)}`);
  const together = (await model.score({ ...request, candidates })).logprobs;
  for (const [index, candidate] of candidates.entries()) {
    await empty(model);
    assertClose((await model.score({ ...request, candidates: [candidate] })).logprobs, [together[index]]);
  }
});

function temporaryCache(t) {
  const cacheDir = mkdtempSync(join(tmpdir(), "pipit-prompts-"));
  t.after(() => rmSync(cacheDir, { recursive: true }));
  const folder = join(cacheDir, "models");
  mkdirSync(folder);
  return { cacheDir, folder };
}

test("savePrompts keeps a system prompt across loads, and survives a damaged file", async (t) => {
  const { cacheDir, folder } = temporaryCache(t);
  const request = { messages: conversation(words(60), "the secret"), maxTokens: 8 };
  const visit = async (savePrompts) => (await open(t, "llama", { cacheDir, savePrompts })).generate(request);

  const plain = await visit(undefined);
  assert.deepEqual(readdirSync(folder), []);
  assert.equal((await visit(true)).usage.cachedTokens, 0);
  const restored = await visit(true);
  assert.equal(restored.text, plain.text);
  assert.ok(restored.usage.cachedTokens > 60);
  assert.ok(restored.usage.promptTokens - restored.usage.cachedTokens > 6, "the user's words are not saved");

  const [file] = readdirSync(folder).map((name) => join(folder, name));
  writeFileSync(file, readFileSync(file).fill(7, 5000, 5100));
  const damaged = await visit(true);
  assert.deepEqual([damaged.text, damaged.usage.cachedTokens], [plain.text, 0]);
  assert.equal((await visit(true)).usage.cachedTokens, restored.usage.cachedTokens);
});

test("by default, a page saves only the system prompts that a request asks it to", async (t) => {
  const { cacheDir, folder } = temporaryCache(t);
  globalThis.document = {};
  const [model, nextVisit] = await Promise.all([0, 1].map(() => open(t, "llama", { cacheDir })));
  delete globalThis.document;
  const request = () => ({ messages: conversation(words(60), "a"), candidates: ["a"] });
  const [shipped, personal] = [request(), request()];
  await model.score(personal);
  assert.deepEqual(readdirSync(folder), []);
  await model.score({ ...shipped, savePrompt: true });
  assert.ok((await nextVisit.score(shipped)).usage.cachedTokens > 60);
});

test("savePrompts keeps the latest eight, and leaves a newer version's files", async (t) => {
  const { cacheDir, folder } = temporaryCache(t);
  writeFileSync(join(folder, "prompt-v2-0.kv"), "");
  const model = await open(t, "llama", { cacheDir, savePrompts: true });
  for (let index = 0; index < 10; index++) {
    await model.generate({ messages: conversation(`${index} ${words(40)}`, "a"), maxTokens: 1 });
  }
  assert.equal(readdirSync(folder).length, 9);
  assert.ok(readdirSync(folder).includes("prompt-v2-0.kv"));
});
