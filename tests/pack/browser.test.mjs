// A pack in Chromium, by the script tag's bundle, as visits that go on from test to test.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { writePack } from "../../dist/node/pack/write.js";
import { button, PATIENCE_MS } from "../page/controls.mjs";
import { openPage } from "../support/browser.mjs";
import { testModel } from "../support/models.mjs";
import { DEFINITIONS, EXAMPLES, hostPack, light, ODD_REQUEST, scratch, TOOLS } from "./site.mjs";

const root = scratch();
let site;
let browser;
let page;

before(async () => {
  await writePack(join(root, "1"), { examples: EXAMPLES, tools: TOOLS, model: await testModel() });
  site = await hostPack(join(root, "1"));
  browser = await openPage({
    onDisk: true,
    files: { "/pipit-agent/": new URL("../../dist", import.meta.url).pathname },
  });
  page = browser.page;
  page.setDefaultTimeout(PATIENCE_MS);
});
after(async () => {
  await browser.close();
  site.close();
});

/** Returns the names of the pack's files that it fetched. */
async function visit() {
  site.requested.length = 0;
  await page.reload();
  await page.evaluate(
    async ([url, definitions]) => {
      window.pipit = await import("/pipit-agent/browser/pipit.js");
      const { memory, model } = await pipit.loadPack(url);
      const tools = definitions.map(({ name, description, parameters }) => [
        name,
        { description, inputSchema: parameters, execute() {} },
      ]);
      window.agent = new pipit.Agent({ memory, model, tools: Object.fromEntries(tools) });
      window.chat = document.body.appendChild(Object.assign(document.createElement("pipit-chat"), { agent }));
    },
    [site.url, DEFINITIONS],
  );
  return site.requested.toSorted();
}

const send = (text) => page.evaluate(async (text) => (await chat.send(text)).result, text);
const argsFor = async (text) => (await send(text)).steps[0]?.args;

test("a first visit acts with no model, and a second fetches only the manifest", async () => {
  assert.deepEqual(await visit(), ["embedder.gguf", "memory.bin", "pack.json", "reader.gguf", "vectors.json"]);
  assert.deepEqual(await argsFor("turn off the hall light"), { room: "hall", on: false });
  assert.deepEqual([await page.evaluate(() => agent.model.isLoaded), site.requested.length], [false, 5]);
  assert.deepEqual(await visit(), ["pack.json"]);
});

test("the element states the model's size, remembers a no, and takes it back", async () => {
  const replying = send(ODD_REQUEST);
  await button(page, "Download the model (145 MB)").waitFor();
  await button(page, "Go on without it").click();
  const { text } = await replying;
  await visit();
  assert.equal((await send(ODD_REQUEST)).text, text);
  assert.deepEqual(site.requested, ["pack.json"]);
  await button(page, "Download the model (145 MB)").click();
  await page.waitForFunction(() => agent.model.isLoaded);
  assert.deepEqual(site.requested, ["pack.json", "model.gguf"]);
});

test("a correction is learned in a worker, and outlives a new pack and the server", async () => {
  const worker = page.waitForEvent("worker");
  await page.evaluate((example) => agent.memory.add(example), light("good night", "hall", false));
  await worker;
  site.folder = join(root, "2");
  await writePack(site.folder, { examples: [...EXAMPLES, light("rise and shine", "bedroom", true)], tools: TOOLS });
  assert.deepEqual(await visit(), ["memory.bin", "pack.json"]);
  const kept = await page.evaluate(async () => [
    (await (await caches.open("pipit-pack")).keys()).length,
    (await pipit.listModels()).length,
  ]);
  assert.deepEqual(kept, [4, 1]);

  site.close();
  await visit();
  assert.deepEqual(await argsFor("good night"), { room: "hall", on: false });
  assert.deepEqual(await argsFor("rise and shine"), { room: "bedroom", on: true });
});
