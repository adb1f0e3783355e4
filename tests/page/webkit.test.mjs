// The package and the demo in WebKitGTK, which is as near to Safari as Linux gets.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { servePackage } from "../support/browser.mjs";
import { testModel } from "../support/models.mjs";
import { gitCases, workspaceCases } from "../support/workspace-suite.mjs";
import { scriptedEndpoint, startDemo } from "./demo.mjs";
import { assistantTour, codingTour } from "./tours.mjs";
import { openWebKit } from "./webkit.mjs";

const server = await servePackage({ isolated: true, files: { "/chat.gguf": await testModel() } });
const [demo, endpoint] = await Promise.all([startDemo({ isolated: false }), scriptedEndpoint()]);
after(() => {
  for (const one of [server, demo, endpoint]) one.close();
});

async function open(t, address, options) {
  const page = await openWebKit(address, options);
  t.after(() => page.close());
  return page;
}

test("a project in OPFS", async (t) => {
  const page = await open(t, server.origin, { opfs: true });
  await page.evaluate(async () => void Object.assign(window, await import(`${origin}/tests/page/projects.mjs`)));
  for (const { name } of [...workspaceCases, ...gitCases]) {
    await t.test(name, () => page.evaluate((one) => runCase("opfs", one), name));
  }
});

test("a model runs on two threads", async (t) => {
  const page = await open(t, server.origin);
  const seen = await page.evaluate(async () => {
    const { localModel } = await import(`${origin}/dist/bindings/local/index.js`);
    const model = await localModel("/chat.gguf", { threads: 2 });
    return [model.threads, (await model.complete("The capital of France is", { maxTokens: 1 })).text];
  });
  assert.deepEqual(seen, [2, " Paris"]);
});

for (const [view, tour] of Object.entries({ coding: codingTour, assistant: assistantTour })) {
  test(`the demo's ${view} view`, async (t) => {
    const page = await open(t, `${demo.origin}/#${view}`, { opfs: view === "coding" });
    for (const [name, step] of Object.entries(tour)) await t.test(name, () => step(page, endpoint));
  });
}
