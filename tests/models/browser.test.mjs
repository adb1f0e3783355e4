import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { localEmbedder } from "pipit-agent/local";
import { modelPath } from "../../dist/node/models/path.js";
import { launchChromium, servePackage } from "../support/browser.mjs";
import { bert, filesOf, newFolder, save } from "./checkpoints.mjs";
import { htmlPage, startHub } from "./hub.mjs";

const checkpoint = filesOf(bert());
const path = await modelPath(save(checkpoint), { cacheDir: newFolder() });
const gguf = readFileSync(path);
const repositories = { "acme/tuned": checkpoint, "acme/gguf": { "m.gguf": gguf } };

const onNode = await localEmbedder(path, { threads: 1 });
const [expected] = await onNode.embed(["cafe"]);
onNode.dispose();

const server = await servePackage({ files: { "/models/m.gguf": path } });
// A name other than localhost makes an insecure origin, which has no OPFS and no locks.
const browser = await launchChromium({ args: ["--disable-gpu", "--host-resolver-rules=MAP plain.test 127.0.0.1"] });
after(async () => {
  await browser.close();
  server.close();
});

async function openTab(context, origin = server.origin) {
  const page = await context.newPage();
  await page.goto(origin);
  return page;
}

async function setUp(t, origin) {
  const context = await browser.newContext();
  t.after(() => context.close());
  return { context, page: await openTab(context, origin), hub: await startHub(t, repositories) };
}

/** Loads an embedder in the page. Gives its vector for a word, or the error's code. */
function embedIn(page, source, hubUrl) {
  return page.evaluate(
    async ([source, hubUrl]) => {
      const { localEmbedder } = await import("/dist/bindings/local/index.js");
      const blob = source.blobOf && (await (await fetch(source.blobOf)).blob());
      try {
        const embedder = await localEmbedder(blob ?? source, { hubUrl });
        return [...(await embedder.embed(["cafe"]))[0]];
      } catch (error) {
        return error.code ?? error.message;
      }
    },
    [source, hubUrl],
  );
}

async function assertLoads(...args) {
  const vector = await embedIn(...args);
  assert.ok(Array.isArray(vector), String(vector));
  assert.ok(vector.reduce((sum, value, index) => sum + value * expected[index], 0) > 0.999);
}

const call = (page, name, ...args) =>
  page.evaluate(
    async ([name, args]) => (await import("/dist/bindings/local/files/index.js"))[name](...args),
    [name, args],
  );

test("a page imports a checkpoint into OPFS, opens it after a reload with no request, and clears it", async (t) => {
  const { page, hub } = await setUp(t);
  const status = () => call(page, "modelStatus", "acme/tuned", { hubUrl: hub.url });
  const downloadBytes = checkpoint["model.safetensors"].length + checkpoint["tokenizer.json"].length;
  assert.deepEqual(await status(), { name: "acme/tuned", cached: false, downloadBytes });
  await assertLoads(page, "acme/tuned", hub.url);
  await page.reload();
  hub.requests.length = 0;
  await assertLoads(page, "acme/tuned", hub.url);
  assert.equal((await status()).cached, true);
  assert.deepEqual(hub.requests, []);
  assert.deepEqual(
    (await call(page, "listModels")).map(({ name, complete }) => [name, complete]),
    [["acme/tuned", true]],
  );
  await call(page, "clearModels");
  assert.deepEqual(await call(page, "listModels"), []);
});

test("a page reports a drop and an HTML page, and then completes the download", async (t) => {
  const { page, hub } = await setUp(t);
  for (const fault of [{ dropAt: gguf.length >> 1 }, htmlPage]) {
    hub.fault = () => fault;
    assert.equal(await embedIn(page, "acme/gguf", hub.url), "download-failed");
    assert.equal((await call(page, "modelStatus", "acme/gguf", { hubUrl: hub.url })).cached, false);
  }
  hub.fault = () => {};
  await assertLoads(page, "acme/gguf", hub.url);
});

test("tabs that want one model download it once, and can hold it open together", async (t) => {
  const { context, page, hub } = await setUp(t);
  const tabs = [page, await openTab(context), await openTab(context)];
  await Promise.all(tabs.map((tab) => assertLoads(tab, "acme/gguf", hub.url)));
  assert.deepEqual(hub.startsOf("m.gguf"), [0]);

  const hold = (hubUrl) => {
    const script = `import { resolveModel } from "${location.origin}/dist/bindings/local/files/index.js";
      self.file = await resolveModel("acme/gguf", { hubUrl: "${hubUrl}" }).catch(postMessage);
      postMessage(file.size);`;
    globalThis.holder = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), {
      type: "module",
    });
    return new Promise((resolve) => globalThis.holder.addEventListener("message", ({ data }) => resolve(data)));
  };
  for (const tab of tabs) assert.equal(await tab.evaluate(hold, hub.url), gguf.length);
});

test("a relative address and a Blob load, also in a page without OPFS", async (t) => {
  for (const origin of [server.origin, server.origin.replace("127.0.0.1", "plain.test")]) {
    const { page } = await setUp(t, origin);
    assert.equal(await page.evaluate(() => "storage" in navigator), origin === server.origin);
    await assertLoads(page, "models/m.gguf");
    await assertLoads(page, { blobOf: "/models/m.gguf" });
    assert.equal(await embedIn(page, "./absent.gguf"), "model-not-found");
  }
});

test("a full quota is storage-full, and with room the model loads", async (t) => {
  const { context, page, hub } = await setUp(t);
  const session = await context.newCDPSession(page);
  const setQuota = (quotaSize) => session.send("Storage.overrideQuotaForOrigin", { origin: server.origin, quotaSize });
  await setQuota(gguf.length >> 1);
  assert.equal(await embedIn(page, "acme/gguf", hub.url), "storage-full");
  await setQuota(2 ** 30);
  await assertLoads(page, "acme/gguf", hub.url);
});
