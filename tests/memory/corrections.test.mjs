import assert from "node:assert/strict";
import { test } from "node:test";
import { Memory } from "pipit-agent";
import { storePath, wordEmbedder } from "./support.mjs";

const night = (tool, prompt = "night light") => ({ prompt, tool, args: {} });

/** Opens the store as an app does at each start, and adds its seeds. */
async function start(path, seeds, embedder = wordEmbedder()) {
  const memory = await Memory.open({ path, embedder });
  await memory.add(seeds);
  return memory;
}

test("seeds that are added again do not undo a correction, nor a second one", async (t) => {
  const path = storePath(t);
  for (const tool of ["night_mode", "dim"]) {
    const memory = await start(path, [night("lamp_on")]);
    await memory.add(night(tool));
    assert.deepEqual(await memory.add([night("lamp_on")]), { added: 0, replaced: 0, skipped: 1 });
    await memory.import(JSON.stringify(night("lamp_on")));
    assert.deepEqual(await (await start(path, [night("lamp_on")])).list(), [night(tool)]);
  }
});

test("a person can correct back to the seed's call", async (t) => {
  const path = storePath(t);
  await (await start(path, [night("lamp_on")])).add(night("night_mode"));
  await (await start(path, [night("lamp_on")])).add(night("lamp_on"));
  assert.deepEqual(await (await start(path, [])).list(), [night("lamp_on")]);
});

test("a changed seed takes effect, over a correction too, and can be changed back", async (t) => {
  const path = storePath(t);
  await (await start(path, [night("lamp_on")])).add(night("night_mode"));
  for (const tool of ["dim", "lamp_on"])
    assert.deepEqual(await (await start(path, [night(tool)])).list(), [night(tool)]);
});

test("a list that contradicts the seeds of this start is a correction too", async (t) => {
  const path = storePath(t);
  await (await start(path, [night("lamp_on")])).add([night("night_mode")]);
  const memory = await start(path, [night("lamp_on")]);
  assert.deepEqual(await memory.list(), [night("night_mode")]);
  for (const tool of ["dim", "lamp_on"]) {
    await memory.add([night(tool)]);
    assert.deepEqual(await memory.list(), [night(tool)]);
  }
});

test("a correction stands against a near duplicate of its seed, another embedder, and export and import", async (t) => {
  const [path, copy] = [storePath(t), storePath(t)];
  const seeds = [night("lamp_on"), night("lamp_on", "Night light!")];
  await (await start(path, seeds)).add(night("night_mode"));
  const memory = await start(path, seeds, wordEmbedder({ id: "other" }));
  assert.deepEqual(await memory.list(), [night("night_mode")]);
  await (await start(copy, [])).import(await memory.export());
  assert.deepEqual(await (await start(copy, seeds)).list(), [night("night_mode")]);
});

test("only the latest example repeats a request, and a sign is not punctuation", async () => {
  const memory = await Memory.open({ persist: false, embedder: wordEmbedder() });
  await memory.add([night("lamp_on"), night("set", "set 5"), { prompt: "hello there" }]);
  await memory.add(night("night_mode", "Night light."));
  const tools = ["lamp_on", "night_mode", "set"].map((name) => ({ name }));
  const repeating = async (prompt) => {
    const { proposals, none } = await memory.recall({ prompt, tools });
    return [...proposals, { tool: null, ...none }].filter(({ repeats }) => repeats).map(({ tool }) => tool);
  };
  assert.deepEqual(await repeating("NIGHT LIGHT!"), ["night_mode"]);
  assert.deepEqual(await repeating("Hello, there"), [null]);
  assert.deepEqual(await repeating("Set 5."), ["set"]);
  for (const prompt of ["set -5", "set .5", "set 5%"]) assert.deepEqual(await repeating(prompt), [], prompt);
});
