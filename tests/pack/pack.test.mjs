// `pipit pack` and `loadPack` on Node, with the real embedder.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { Agent, Memory } from "pipit-agent";
import { loadPack, localEmbedder } from "pipit-agent/local";
import { VERSION } from "../../dist/bindings/version.js";
import { openApp } from "../../dist/node/cli/app.js";
import { shrinkEmbedder, writePack } from "../../dist/node/pack/write.js";
import { pipit } from "../cli/pipit.mjs";
import { wordEmbedder } from "../memory/word-embedder.mjs";
import { multilingualEmbedder } from "../support/models.mjs";
import { callsOf, DEFINITIONS, EXAMPLES, hostPack, light, manifestIn, scratch, TOOLS } from "./site.mjs";

const root = scratch();
const first = join(root, "first");
const lines = (examples, end = "\n") => examples.map((example) => JSON.stringify(example) + end).join("");
let printed;

before(async () => {
  mkdirSync(join(root, "app"));
  writeFileSync(join(root, "app/tools.json"), JSON.stringify(DEFINITIONS));
  const overheard = { ...light("light up the hall for Ada Lovelace", "hall", true), learned: true };
  writeFileSync(join(root, "app/examples.jsonl"), lines([...EXAMPLES, overheard]));
  printed = await pipit({ after() {} }, root, ["pack", "app", "--out", "first"]);
});

function altered(change) {
  const folder = scratch();
  cpSync(first, folder, { recursive: true });
  const manifest = manifestIn(folder);
  change(manifest, (part) => join(folder, manifest[part].file));
  writeFileSync(join(folder, "pack.json"), JSON.stringify(manifest));
  return folder;
}

test("the version that a pack names is the package's", () => {
  assert.equal(VERSION, JSON.parse(readFileSync(new URL("../../package.json", import.meta.url))).version);
});

test("a pack acts with no model, and holds nothing that a user said", async (t) => {
  assert.equal(printed.code, 0, printed.stderr);
  assert.match(printed.stdout, /Packed 9 examples/);
  assert.match(printed.stderr, /Left out: 1 learned example/);
  assert.ok(!readFileSync(join(first, manifestIn(first).memory.file)).includes("Lovelace"));
  const path = join(scratch(), "own.memory");
  const { memory, model, dispose } = await loadPack(join(first, "pack.json"), { path });
  t.after(dispose);
  const result = await new Agent({ tools: TOOLS, memory, model }).run("turn off the hall light");
  assert.deepEqual(callsOf(result), [{ tool: "switch_light", args: { room: "hall", on: false } }]);
  assert.deepEqual([model, memory.size, existsSync(path)], [undefined, 9, false]);
});

test("the same app gives the same files, and a new pack removes only the last one's", async () => {
  const folder = scratch();
  writeFileSync(join(folder, "robots.txt"), "");
  await writePack(folder, { examples: EXAMPLES.slice(0, 2) });
  await writePack(folder, { examples: EXAMPLES, tools: TOOLS });
  assert.deepEqual(readdirSync(folder).sort(), [...readdirSync(first), "robots.txt"].sort());
  writeFileSync(join(folder, "pack.json"), '{"name": "mine"}');
  await assert.rejects(writePack(folder, { examples: [] }), { code: "invalid-option", message: /is not a pack's/ });
});

test("corrections lie on top of a snapshot, outlive a new one, and cost no embedding until then", async () => {
  const snapshotOf = async (examples) => {
    const memory = await Memory.open({ persist: false, embedder: wordEmbedder() });
    await memory.add(examples);
    return memory.snapshot();
  };
  const path = join(scratch(), "own.memory");
  const open = async (examples, embedder = wordEmbedder()) =>
    Memory.open({ path, embedder, snapshot: await snapshotOf(examples) });
  const held = async (memory) => (await memory.list()).map(({ prompt, args }) => `${prompt} ${args?.room}`).sort();
  const [kept, dropped, corrected] = [
    light("one", "hall", true),
    light("two", "hall", true),
    light("three", "hall", true),
  ];

  const oldTab = await open([kept, dropped, corrected]);
  await oldTab.add(light("three", "kitchen", true));
  await oldTab.learn(light("mine", "bedroom", true));
  const embedder = wordEmbedder();
  assert.equal((await open([kept, dropped, corrected], embedder)).size, 4);
  assert.deepEqual(embedder.texts, []);

  const newer = [kept, light("three", "bedroom", true), light("four", "hall", true)];
  const newTab = await open(newer);
  assert.deepEqual(await held(newTab), ["four hall", "mine bedroom", "one hall", "three kitchen"]);
  await oldTab.add(light("late", "hall", true));
  assert.deepEqual(await held(newTab), ["four hall", "late hall", "mine bedroom", "one hall", "three kitchen"]);
  assert.equal((await newTab.list()).find(({ prompt }) => prompt === "mine").learned, true);
  await newTab.clear();
  assert.deepEqual([newTab.size, await held(newTab)], [3, ["four hall", "one hall", "three bedroom"]]);

  await newTab.add(light("alone", "hall", true));
  assert.deepEqual(await held(await open([])), ["alone hall"]);
  await assert.rejects(open([kept], { ...wordEmbedder(), id: "another" }), { code: "pack-stale", message: /embedder/ });
});

const flip = (path) => {
  const bytes = readFileSync(path);
  bytes[bytes.length - 9] ^= 1;
  writeFileSync(path, bytes);
};
const FAULTS = [
  ["pack-missing", /memory-\w+\.bin is missing/, (_, pathOf) => rmSync(pathOf("memory"))],
  ["pack-missing", /embedder-\w+\.gguf is missing/, (_, pathOf) => rmSync(pathOf("embedder"))],
  ["pack-damaged", /embedder-\w+\.gguf is damaged/, (_, pathOf) => flip(pathOf("embedder"))],
  ["pack-damaged", /reader-\w+\.gguf is damaged: its hash/, (_, pathOf) => flip(pathOf("reader"))],
  ["pack-damaged", /it has 3 bytes of/, (_, pathOf) => writeFileSync(pathOf("memory"), "cut")],
  ["pack-damaged", /pack\.json is damaged/, (manifest) => (manifest.memory.file = "../elsewhere.bin")],
  ["pack-stale", /Pipit 0\.0\.9 wrote it/, (manifest) => (manifest.pipit = "0.0.9")],
  ["pack-stale", /another embedder/, (manifest) => (manifest.embedder.id = "gguf:0")],
];

test("a missing, damaged or stale file is named, on disk and on a server", async (t) => {
  const site = await hostPack(first);
  t.after(site.close);
  const load = (address) => loadPack(address, { persist: false, cacheDir: scratch() });
  for (const [code, message, change] of FAULTS) {
    site.folder = altered(change);
    for (const address of [join(site.folder, "pack.json"), site.url])
      await assert.rejects(load(address), { code, message });
  }
  site.folder = scratch();
  await assert.rejects(load(site.url), { code: "pack-missing", message: /answered 404/ });
  site.missing = (response) => response.writeHead(200, { "content-type": "text/html" }).end("<!doctype html>");
  await assert.rejects(load(site.url), { code: "pack-missing", message: /a web page in its place/ });
});

test("a folder in place of its pack.json is named as the cause, on disk and on a server", async (t) => {
  const site = await hostPack(first);
  t.after(site.close);
  const refusal = (fault, file) => (error) =>
    error.code === "invalid-option" && error.message.endsWith(`${fault} a folder. Give it ${file}.`);
  for (const folder of [first, `${first}/`])
    await assert.rejects(loadPack(folder), refusal(`${folder} is`, join(first, "pack.json")));
  const folder = new URL(".", site.url).href;
  for (const address of [folder, folder.slice(0, -1)])
    await assert.rejects(loadPack(address), refusal(`${address} looks like`, site.url));
  site.missing = (response) => response.writeHead(200, { "content-type": "text/html" }).end("<!doctype html>");
  await assert.rejects(loadPack(folder), refusal(`${folder} looks like`, site.url));
  await assert.rejects(loadPack(join(first, "absent")), { code: "pack-missing", message: /no such file/ });
});

test("examples are read as people save them, and a bad one is named", async (t) => {
  const path = join(scratch(), "examples.txt");
  const read = async (content) => {
    writeFileSync(path, content);
    return (await openApp({ text: path, options: {} })).examples;
  };
  const plain = await read(lines(EXAMPLES));
  const array = `\ufeff${JSON.stringify(EXAMPLES, null, 2).replaceAll("\n", "\r\n")}`;
  const windows = `\ufeff${lines(EXAMPLES, "\r\n\r\n")}`;
  assert.equal(plain.length, EXAMPLES.length);
  for (const content of [array, windows, Buffer.from(windows, "utf16le")]) assert.deepEqual(await read(content), plain);
  await assert.rejects(read(`${lines(EXAMPLES)}{"prompt": `), { message: /examples\.txt cannot be read: Line 10/ });
  await assert.rejects(read(Buffer.from('{"prompt": "café"}', "latin1")), { message: /utf-8/i });

  writeFileSync(join(root, "app/examples.jsonl"), lines([{ prompt: "mow the lawn", tool: "mow", args: {} }]));
  const stray = await pipit(t, root, ["pack", "app"]);
  assert.deepEqual([stray.code, /calls mow, which is not one of the tools/.test(stray.stderr)], [2, true]);
});

test("the multilingual embedder halves, and keeps its reader and the scripts of the app's examples", async (t) => {
  const path = await multilingualEmbedder();
  const bytes = await shrinkEmbedder(path, "φως");
  assert.ok(bytes.length < 66e6, `${bytes.length} bytes`);
  const [whole, small] = await Promise.all([localEmbedder(path), localEmbedder(new Blob([bytes]))]);
  t.after(() => [whole, small].map((it) => it.dispose()));
  for (const text of ["Mach das Licht im Flur an", "включи свет на кухне", "把厨房的灯打开。", "άναψε το φως"]) {
    const [[before], [after]] = await Promise.all([whole.embed([text]), small.embed([text])]);
    assert.ok(before.reduce((sum, x, i) => sum + x * after[i], 0) > 0.98, text);
  }
  const arabic = "أشعل الضوء في المطبخ";
  assert.ok((await small.tokenize(arabic)).length > (await whole.tokenize(arabic)).length);
  assert.equal((await small.read(["Licht an"])).length, 1);
});
