import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { openPage } from "../support/browser.mjs";

let browser;
before(async () => {
  browser = await openPage();
});
after(() => browser.close());

async function openTab(name, { locks = true } = {}) {
  const page = await browser.context.newPage();
  await page.goto(browser.origin);
  await page.evaluate(
    async ([name, locks]) => {
      if (!locks) delete Navigator.prototype.locks;
      const { Memory } = await import("/dist/bindings/memory/index.js");
      const { wordEmbedder } = await import("/tests/memory/word-embedder.mjs");
      globalThis.openMemory = () => Memory.open({ name, embedder: wordEmbedder() });
      globalThis.addNotes = async (prefix, count) => {
        const memory = await openMemory();
        for (let i = 0; i < count; i++) await memory.add({ prompt: `${prefix}${i}`, tool: "note", args: { i } });
      };
    },
    [name, locks],
  );
  return page;
}

for (const locks of [true, false]) {
  test(`two tabs lose none of each other's additions, ${locks ? "with" : "without"} Web Locks`, async () => {
    const tabs = [await openTab(`shared ${locks}`, { locks }), await openTab(`shared ${locks}`, { locks })];
    await Promise.all(tabs.map((tab, i) => tab.evaluate((prefix) => addNotes(prefix, 10), `tab${i}n`)));
    for (const tab of tabs) await tab.close();
    const later = await openTab(`shared ${locks}`);
    assert.equal(await later.evaluate(async () => (await openMemory()).size), 20);
  });
}

test("a damaged store is reported", async () => {
  const tab = await openTab("damaged");
  const code = await tab.evaluate(async () => {
    await addNotes("n", 2);
    const request = indexedDB.open("pipit-memory:damaged");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    request.result.transaction("bytes", "readwrite").objectStore("bytes").delete(40);
    return openMemory().catch((error) => error.code);
  });
  assert.equal(code, "store-damaged");
});

test("a store that 0.1.0 wrote opens whole, and is learned again", async () => {
  const bytes = [...readFileSync(new URL("stores/0.1.0-tokens.memory", import.meta.url))];
  const tab = await openTab("old");
  const outcome = await tab.evaluate(async (bytes) => {
    const request = indexedDB.open("pipit-memory:old");
    request.onupgradeneeded = () => {
      const records = request.result.createObjectStore("bytes");
      records.put(Uint8Array.from(bytes.slice(0, 40)), 0);
      records.put(Uint8Array.from(bytes.slice(40)), 40);
    };
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const { Memory } = await import("/dist/bindings/memory/index.js");
    const { tokenEmbedder } = await import("/tests/memory/word-embedder.mjs");
    await Memory.open({ name: "old", embedder: tokenEmbedder() });
    const embedder = tokenEmbedder();
    const memory = await Memory.open({ name: "old", embedder });
    const embedded = embedder.texts.length;
    const [{ reading }] = (await memory.recall({ prompt: "buy 7 pears please", tools: [{ name: "buy" }] })).proposals;
    return { size: memory.size, embedded, item: reading.values.find((it) => it.best && it.argument === "item").value };
  }, bytes);
  assert.deepEqual(outcome, { size: 7, embedded: 0, item: "pears" });
});

test("full storage is reported, and loses nothing", async () => {
  const own = await openPage();
  try {
    const session = await own.context.newCDPSession(own.page);
    await session.send("Storage.overrideQuotaForOrigin", { origin: own.origin, quotaSize: 500_000 });
    const outcome = await own.page.evaluate(async () => {
      const { Memory } = await import("/dist/bindings/memory/index.js");
      const { wordEmbedder } = await import("/tests/memory/word-embedder.mjs");
      const memory = await Memory.open({ embedder: wordEmbedder() });
      await memory.add({ prompt: "kept" });
      const noise = () => crypto.getRandomValues(new Uint32Array(4000)).join("");
      const bulky = Array.from({ length: 100 }, (_, i) => ({ prompt: `n${i}`, tool: "note", args: { text: noise() } }));
      const code = await memory.add(bulky).catch((error) => error.code);
      return { code, prompts: (await memory.list()).map(({ prompt }) => prompt) };
    });
    assert.deepEqual(outcome, { code: "storage-full", prompts: ["kept"] });
  } finally {
    await own.close();
  }
});
