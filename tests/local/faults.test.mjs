import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import { localEmbedder, localModel } from "pipit-agent/local";
import { root } from "../../scripts/lib/process.mjs";
import { defaultEmbedder, testModel } from "../support/models.mjs";
import { tinyModel } from "./tiny-model.mjs";

const MEGABYTE = 2 ** 20;
const tiny = tinyModel("llama");
const messages = [{ role: "user", content: "a" }];
const digits = { grammar: "root ::= [0-9]{6}" };
const endless = { grammar: "root ::= [a-z] root", maxTokens: 60_000 };

async function open(t, source = tiny, options = {}) {
  const model = await localModel(source, { threads: 1, ...options });
  t.after(() => model.dispose());
  return model;
}

async function runScript(script, ...flags) {
  const imports = `import { localModel } from "pipit-agent/local"; import { tinyModel } from "./tests/local/tiny-model.mjs";`;
  const args = [...flags, "--input-type=module", "-e", imports + script];
  return promisify(execFile)(process.execPath, args, { cwd: root, timeout: 120_000 });
}

test("a truncated, inconsistent or wrong kind of model is refused", async (t) => {
  const invalid = (message) => ({ name: "PipitError", code: "invalid-model", message });
  for (const size of [10, 3000, tiny.size - 100])
    await assert.rejects(open(t, tiny.slice(0, size)), invalid(/Download it again/));
  for (const sizes of [{ embedding_length: 128 }, { block_count: 3 }, { block_count: 100_000 }]) {
    await assert.rejects(open(t, tinyModel("llama", { sizes })), invalid(/another model/));
  }
  await assert.rejects(open(t, await defaultEmbedder()), invalid(/localEmbedder/));
  await assert.rejects(localEmbedder(tiny, { threads: 1 }), invalid(/localModel/));
});

test("too little memory, for the weights or for the context, says so", async (t) => {
  const path = await testModel();
  const expected = { code: "out-of-memory", message: /smaller model or contextSize/ };
  await assert.rejects(open(t, path, { maxMemory: 64 * MEGABYTE }), expected);
  await assert.rejects(open(t, path, { maxMemory: statSync(path).size + MEGABYTE }), expected);
  await assert.rejects(open(t, tiny, { maxMemory: 64 * MEGABYTE, contextSize: 200_000 }), expected);
});

test("a full context gives the counts, a reply stops at its end, and the next request works", async (t) => {
  const model = await open(t, tiny, { contextSize: 64 });
  await assert.rejects(model.complete("x".repeat(100)), {
    code: "context-overflow",
    message: /has 102 tokens.*holds 64/,
  });
  await assert.rejects(model.complete("x".repeat(MEGABYTE)), { code: "context-overflow", message: /at least/ });
  await assert.rejects(model.score({ messages, candidates: ["x".repeat(100)] }), { code: "context-overflow" });
  const { finish, usage } = await model.complete("a", endless);
  assert.deepEqual([finish, usage.promptTokens + usage.newTokens], ["length", 64]);
});

test("a grammar that does not compile is rejected with the reason", async (t) => {
  const model = await open(t);
  for (const grammar of ["root ::= (", 'other ::= "a"', 'root ::= root "a"']) {
    await assert.rejects(model.generate({ messages, grammar }), { code: "schema-rejected" });
  }
  await assert.rejects(model.generate({ messages, grammar: "root ::= missing" }), /missing/);
  assert.match((await model.generate({ messages, ...digits })).text, /^\d{6}$/);
});

test("bad options are named", async (t) => {
  const invalid = (message) => ({ code: "invalid-option", message });
  await assert.rejects(open(t, tiny, { threads: 0 }), invalid(/threads/));
  await assert.rejects(open(t, tiny, { contextSize: "4096" }), invalid(/contextSize/));
  await assert.rejects(localModel({ threads: 1 }), invalid(/localModel\(undefined, options\)/));
  const model = await open(t);
  await assert.rejects(model.complete("a", { maxTokens: -1 }), invalid(/maxTokens/));
  await assert.rejects(model.complete("a", { temperature: Number.NaN }), invalid(/temperature/));
  await assert.rejects(model.complete("a", { stop: "." }), invalid(/stop/));
  await assert.rejects(model.generate({ messages: [] }), invalid(/message/));
  await assert.rejects(model.generate({ messages: [{ role: "user", content: [] }] }), invalid(/messages\[0\]/));
  await assert.rejects(model.generate({ messages, tools: [{ name: "a", execute() {} }] }), invalid(/plain data/));
});

test("a dead worker fails its own request, and the one behind it restarts the engine", async (t) => {
  const [[worker], model] = await Promise.all([once(process, "worker"), open(t, tiny, { contextSize: 65_536 })]);
  const expected = await model.complete("a", digits);
  const writing = Promise.withResolvers();
  const doomed = model.complete("b", { ...endless, onText: writing.resolve });
  writing.promise.then(() => worker.terminate());
  const next = model.complete("a", digits);
  await assert.rejects(doomed, { code: "engine-crashed" });
  assert.equal((await next).text, expected.text);
});

test("requests queue, and one that is aborted or whose callback throws leaves the rest alone", async (t) => {
  const model = await open(t);
  const controller = new AbortController();
  const say = (word, options) => model.complete("a", { grammar: `root ::= "${word}" [0-9]`, ...options });
  const onText = () => assert.fail("from the app");
  const all = Promise.allSettled([say("a"), say("b", { signal: controller.signal }), say("c", { onText }), say("d")]);
  controller.abort();
  const outcomes = (await all).map(
    ({ value, reason }) => value?.text[0] ?? (reason.name === "AbortError" || reason.code),
  );
  assert.deepEqual(outcomes, ["a", true, "callback-failed", "d"]);
});

test("dispose fails the running request and later ones", async (t) => {
  const model = await open(t, tiny, { contextSize: 65_536 });
  await assert.rejects(model.complete("a", { ...endless, onText: () => model.dispose() }), { code: "disposed" });
  await assert.rejects(model.tokenize("a"), { code: "disposed" });
});

test("loading can be aborted", async () => {
  const controller = new AbortController();
  const loading = localModel(tiny, { threads: 1, signal: controller.signal });
  setTimeout(() => controller.abort(new Error("changed my mind")));
  await assert.rejects(loading, /changed my mind/);
});

test("an idle model does not keep Node alive, and prints nothing", async () => {
  const { stdout, stderr } = await runScript(`
    const model = await localModel(tinyModel("llama"), { threads: 2 });
    await model.complete("a", { grammar: "root ::= (" }).catch(() => {});
    console.log(model.threads, (await model.complete("a", { grammar: "root ::= [a-b]" })).finish);`);
  assert.deepEqual([stdout, stderr], ["2 stop\n", ""]);
});

test("a model that nobody can reach has its worker ended", async () => {
  const { stdout } = await runScript(
    `process.once("worker", (worker) => worker.on("exit", () => { clearInterval(timer); console.log("ended"); }));
    await localModel(tinyModel("llama"), { threads: 1 }).then(() => {});
    const timer = setInterval(gc, 20);`,
    "--expose-gc",
  );
  assert.equal(stdout, "ended\n");
});
