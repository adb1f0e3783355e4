import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Memory } from "pipit-agent";
import { bestOf, note, promptsIn, storePath, wordEmbedder } from "./support.mjs";

const WRITER = fileURLToPath(new URL("writer.mjs", import.meta.url));
const HEADER_BYTES = 40;
const open = (path, embedder = wordEmbedder()) => Memory.open({ path, embedder });
const notes = (count) => Array.from({ length: count }, (_, i) => note(`w${i} x${i % 7}`));
const tools = [{ name: "save_note", parameters: { type: "object", properties: { text: { type: "string" } } } }];

test("a store opens as it was left, without embedding or changing anything", async (t) => {
  const path = storePath(t);
  const first = await open(path);
  assert.equal(fs.existsSync(path), false);
  await first.add(notes(1500));
  await first.remove("note w3 x3");
  const saved = fs.readFileSync(path);

  const embedder = wordEmbedder();
  const second = await open(path, embedder);
  assert.deepEqual(embedder.texts, []);
  assert.deepEqual(await second.list(), await first.list());
  const query = { prompt: "note w77 x4", tools };
  assert.deepEqual(await second.recall(query), await first.recall(query));
  assert.deepEqual(await bestOf(second, "note w77 x5", tools), ["save_note", { text: "w77 x5" }]);
  assert.ok(fs.readFileSync(path).equals(saved));
});

test("the default store is in the working folder, and private", async (t) => {
  const [folder, before] = [dirname(storePath(t)), process.cwd()];
  process.chdir(folder);
  const memory = await Memory.open({ embedder: wordEmbedder() }).finally(() => process.chdir(before));
  await memory.add(note("a"));
  assert.equal(fs.statSync(join(folder, ".pipit/default.memory")).mode & 0o077, 0);
});

test("adding one example appends a little, and leaves the rest as it is", async (t) => {
  const path = storePath(t);
  const memory = await open(path);
  await memory.add(notes(1500));
  const before = fs.readFileSync(path);
  await memory.add(note("w1501 x3"));
  const after = fs.readFileSync(path);
  assert.ok(after.subarray(HEADER_BYTES, before.length).equals(before.subarray(HEADER_BYTES)));
  assert.ok(after.length - before.length < 4096, `it grew by ${after.length - before.length} bytes`);
});

test("a store that is mostly out of date is written anew, through a link, and others follow", async (t) => {
  const path = storePath(t);
  const memory = await open(path);
  const bulky = Array.from({ length: 80 }, (_, i) => ({ ...note(i), args: { text: "secret".repeat(10_000) } }));
  await memory.add([note("kept"), ...bulky]);
  fs.symlinkSync(path, `${path}.link`);
  await (await open(`${path}.link`)).remove(bulky);
  assert.ok(!fs.readFileSync(path).includes("secret"));
  assert.ok(fs.lstatSync(`${path}.link`).isSymbolicLink());
  assert.deepEqual(await promptsIn(memory), ["note kept"]);
  await memory.clear();
  assert.equal(fs.statSync(path).size, HEADER_BYTES);
});

test("another embedder embeds the store again, once", async (t) => {
  const path = storePath(t);
  const first = await open(path);
  await first.add(notes(5));
  await first.learn(note("learned"));
  const other = () => wordEmbedder({ id: "other", size: 101 });
  const second = await open(path, other());
  assert.deepEqual(await second.list(), await first.list());
  assert.equal((await second.recall("note w2 x2")).examples[0].score, 1);

  const embedder = other();
  await open(path, embedder);
  assert.deepEqual(embedder.texts, []);
  await second.add(note("from second"));
  await first.add(note("from first"));
  assert.deepEqual((await promptsIn(second)).slice(-2), ["note from second", "note from first"]);
});

test("an embedder that fails while embedding again leaves the store untouched", async (t) => {
  const path = storePath(t);
  await (await open(path)).add(notes(3));
  const saved = fs.readFileSync(path);
  await assert.rejects(open(path, { id: "down", embed: () => Promise.reject(new Error("offline")) }), /offline/);
  assert.ok(fs.readFileSync(path).equals(saved));
});

test("damage anywhere is reported, and the file is left untouched", async (t) => {
  const path = storePath(t);
  const memory = await open(path);
  for (const example of notes(3)) await memory.add(example);
  const good = fs.readFileSync(path);
  const flipped = (at) => good.map((byte, i) => (i === at ? byte ^ 0x10 : byte));
  const places = [0, 17, 25, 39, 40, 43, 45, ...Array.from({ length: 20 }, (_, i) => good.length - 1 - i * 97)];
  const cuts = [5, HEADER_BYTES, good.length - 1].map((length) => good.subarray(0, length));
  for (const bad of [...places.map(flipped), ...cuts, Buffer.from('{"prompt": "x"}\n')]) {
    fs.writeFileSync(path, bad);
    await assert.rejects(open(path), (error) => error.code === "store-damaged" && error.message.includes(path));
    assert.ok(fs.readFileSync(path).equals(bad));
  }
  await assert.rejects(memory.add(note("more")), { code: "store-damaged" });
  fs.writeFileSync(path, good);
  assert.equal((await memory.list()).length, 3);
});

test("a store of a newer format is refused and left untouched", async (t) => {
  const path = storePath(t);
  await (await open(path)).add(note("a"));
  const newer = fs.readFileSync(path).fill(3, 12, 13);
  fs.writeFileSync(path, newer);
  await assert.rejects(open(path), { code: "store-too-new", message: /format 3/ });
  assert.ok(fs.readFileSync(path).equals(newer));
});

test("a save that stopped at any point loses nothing saved before", async (t) => {
  const path = storePath(t);
  const memory = await open(path);
  await memory.add(note("a"));
  const before = fs.readFileSync(path);
  await memory.add(note("b"));
  const appended = fs.readFileSync(path).subarray(before.length);
  for (const length of [1, 12, 13, appended.length >> 1, appended.length]) {
    fs.writeFileSync(path, Buffer.concat([before, appended.subarray(0, length)]));
    await (await open(path)).add(note("c"));
    assert.deepEqual(await promptsIn(await open(path)), ["note a", "note c"]);
  }
});

test("a process that is killed while it saves loses nothing that it had saved", async (t) => {
  const path = storePath(t);
  const child = spawn(process.execPath, [WRITER, path, "k", "10000"], { stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  const saved = [];
  for await (const prompt of createInterface(child.stdout)) {
    if (saved.push(prompt) === 15) child.kill("SIGKILL");
  }
  await exit;
  const memory = await open(path);
  await memory.add(note("after"));
  const prompts = await promptsIn(memory);
  assert.deepEqual(prompts.slice(0, saved.length), saved);
  assert.equal(prompts.at(-1), "note after");
});

test("processes that add at once lose nothing, and an open memory sees it", async (t) => {
  const path = storePath(t);
  const memory = await open(path);
  await Promise.all(["a", "b", "c"].map((name) => promisify(execFile)(process.execPath, [WRITER, path, name, "20"])));
  assert.equal(new Set(await promptsIn(memory)).size, 60);
});

test("a save that fails adds nothing, and says why", async (t) => {
  const path = storePath(t);
  const memory = await open(path);
  await memory.add(note("a"));
  fs.mkdirSync(join(`${path}.new`, "in the way"), { recursive: true });
  await assert.rejects(memory.clear(), (error) => error.code === "storage-failed" && error.message.includes(path));
  assert.equal(memory.size, 1);
  assert.deepEqual(await promptsIn(memory), ["note a"]);
  await assert.rejects(open(dirname(path)), { code: "storage-failed" });
});

test("a snapshot opens without embedding, is also a store's file, and leaves its source usable", async (t) => {
  const path = storePath(t);
  const memory = await open(path);
  await memory.add(notes(10));
  const snapshot = await memory.snapshot();
  await memory.add(note("later"));
  assert.equal((await open(path)).size, 11);

  const embedder = wordEmbedder();
  const copy = await Memory.open({ snapshot, embedder });
  assert.equal((await copy.recall("note w2 x2")).examples[0].score, 1);
  assert.deepEqual(embedder.texts, ["note w2 x2"]);
  assert.equal((await Memory.open({ snapshot, embedder: wordEmbedder({ id: "other" }) })).size, 10);
  await assert.rejects(Memory.open({ snapshot: snapshot.subarray(0, 99), embedder }), { code: "store-damaged" });
  fs.writeFileSync(path, snapshot);
  assert.equal((await memory.list()).length, 10);
});
