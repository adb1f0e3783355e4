import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { openPage } from "../support/browser.mjs";
import { defaultEmbedder, testModel } from "../support/models.mjs";
import { tinyModel } from "./tiny-model.mjs";

const folder = mkdtempSync(join(tmpdir(), "pipit-local-"));
after(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, "tiny.gguf"), Buffer.from(await tinyModel("llama").arrayBuffer()));
const files = {
  "/chat.gguf": await testModel(),
  "/embedder.gguf": await defaultEmbedder(),
  "/tiny.gguf": join(folder, "tiny.gguf"),
};

async function open(t, options) {
  const opened = await openPage({ files, ...options });
  t.after(() => opened.close());
  return opened;
}

async function tinyReply(options) {
  const { localModel } = await import("/dist/bindings/local/index.js");
  const model = await localModel("/tiny.gguf", options);
  const messages = [
    { role: "system", content: "be brief ".repeat(10) },
    { role: "user", content: "a" },
  ];
  const { text, usage } = await model.generate({ messages, grammar: "root ::= [0-9]{8}" });
  model.dispose();
  return { threads: model.threads, text, cached: usage.cachedTokens };
}

test("a page that is not isolated, and allows no eval, runs models on one thread without being blocked", async (t) => {
  const { page } = await open(t, { headers: { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" } });
  const seen = await page.evaluate(async () => {
    const { localEmbedder, localModel } = await import("/dist/bindings/local/index.js");
    const model = await localModel("/chat.gguf", { threads: 4 });
    const aborted = await model
      .complete("one two ".repeat(1500), { signal: AbortSignal.timeout(50) })
      .catch((error) => error.name);
    const probe = await model.complete("one two ".repeat(150), { maxTokens: 0 });

    let ticks = 0;
    const timer = setInterval(() => ticks++);
    const ticksAtText = [];
    const onText = () => ticksAtText.push(ticks) > 0;
    const messages = [{ role: "user", content: "What is the capital of France?" }];
    const { text } = await model.generate({ messages, maxTokens: 8 }, { onText });
    clearInterval(timer);

    const [vector] = await (await localEmbedder("/embedder.gguf")).embed(["hello"]);
    return {
      threads: model.threads,
      aborted,
      cached: probe.usage.cachedTokens,
      text,
      ticksInPrefill: ticksAtText[0],
      size: vector.length,
    };
  });
  assert.match(seen.text, /Paris/);
  assert.deepEqual([seen.threads, seen.aborted, seen.size], [1, "TimeoutError", 384]);
  assert.ok(seen.cached < 290, "the aborted prompt was left unread");
  assert.ok(seen.ticksInPrefill > 1, "the page's timers ran while the model read its prompt");
});

test("an isolated page gets threads in as much shared memory as it is given, or else one thread", async (t) => {
  const { page, context } = await open(t, { isolated: true });
  const threaded = await page.evaluate(tinyReply, { threads: 2 });
  assert.equal(threaded.threads, 2);

  let mostBytes;
  await context.route("**/local/instance.js", async (route) => {
    const asOnPhones = `WebAssembly.Memory = class extends WebAssembly.Memory {
      constructor(limits) {
        if (limits.shared && limits.maximum * 2 ** 16 > ${mostBytes}) throw new RangeError("Out of memory");
        super(limits);
      }
    };`;
    const response = await route.fetch();
    await route.fulfill({ response, body: asOnPhones + (await response.text()) });
  });
  mostBytes = 3e8;
  assert.deepEqual(await page.evaluate(tinyReply, { threads: 2 }), threaded);
  assert.equal((await page.evaluate(tinyReply, { threads: 2, contextSize: 600_000 })).threads, 1);
  mostBytes = 0;
  assert.deepEqual(await page.evaluate(tinyReply, { threads: 2 }), { ...threaded, threads: 1 });
});

test("a saved system prompt outlives a reload, and a misplaced module is named", async (t) => {
  const { page } = await open(t);
  const first = await page.evaluate(tinyReply, { savePrompts: true });
  await page.reload();
  const second = await page.evaluate(tinyReply, { savePrompts: true });
  assert.equal(second.text, first.text);
  assert.ok(first.cached === 0 && second.cached > 50);

  await page.evaluate(async () => (await import("/dist/bindings/wasm.js")).setWasmSources({ engine: "/moved.wasm" }));
  await assert.rejects(page.evaluate(tinyReply, {}), /moved\.wasm.*404/);
});

test("a page takes the relaxed build, or the plain one when only that has been moved, and they agree", async (t) => {
  const { page, context } = await open(t);
  const fetched = [];
  context.on("request", (request) => fetched.push(...(request.url().match(/engine[\w-]*\.wasm$/) ?? [])));
  const cosine = await page.evaluate(async () => {
    const { localEmbedder } = await import("/dist/bindings/local/index.js");
    const embed = async () => (await (await localEmbedder("/embedder.gguf")).embed(["dim the kitchen to thirty"]))[0];
    const relaxed = await embed();
    (await import("/dist/bindings/wasm.js")).setWasmSources({ engine: "/dist/wasm/engine.wasm" });
    return (await embed()).reduce((sum, value, i) => sum + value * relaxed[i], 0);
  });
  assert.deepEqual(fetched, ["engine-relaxed.wasm", "engine.wasm"]);
  assert.ok(cosine > 0.999, `the cosine is ${cosine}`);
});

test("a page fetches only its own reader, on first use, and goes without when the engine was moved and it was not", async (t) => {
  const { page, context } = await open(t, { isolated: true });
  const fetched = [];
  context.on("request", (request) => fetched.push(...(request.url().match(/reader-\w+\.gguf$/) ?? [])));
  const use = (method) =>
    page.evaluate(async (name) => {
      const { localEmbedder } = await import("/dist/bindings/local/index.js");
      const embedder = await localEmbedder("/embedder.gguf", { threads: 2 });
      return embedder[name](["lights on"]).finally(() => embedder.dispose());
    }, method);
  await use("embed");
  assert.deepEqual(fetched, []);
  assert.deepEqual((await use("read"))[0].spans, [0, 6, 7, 9]);
  assert.deepEqual(fetched, ["reader-english.gguf"]);

  await context.route("**/reader-*.gguf", (route) => route.fulfill({ status: 404 }));
  await assert.rejects(use("read"), /reader-english\.gguf.*404/);
  await page.evaluate(async () =>
    (await import("/dist/bindings/wasm.js")).setWasmSources({ engine: "/dist/wasm/engine.wasm" }),
  );
  assert.equal(await use("read"), undefined);
});
