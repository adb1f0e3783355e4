// The demo in Firefox, without isolation.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { defaultEmbedder, testModel } from "../support/models.mjs";
import { scriptedEndpoint, startDemo } from "./demo.mjs";
import { openFirefox } from "./firefox.mjs";

let demo;
let endpoint;
let page;

before(async () => {
  [demo, endpoint] = await Promise.all([startDemo({ isolated: false }), scriptedEndpoint()]);
  page = await openFirefox(`${demo.origin}/#coding`);
});
after(async () => {
  await page?.close();
  demo?.close();
  endpoint?.close();
});

test("the agent fixes the Python sample under git, pytest passes, and Roll back restores it", async () => {
  await page.click("button", /^Initialise$/);
  await page.text("button", /^Commit 4 files$/);
  await page.click(".model");
  await page.click("dialog label", /^An endpoint/);
  await page.type("[name=baseURL]", `${endpoint.baseURL}\n`);
  await page.text(".model .ready");
  endpoint.script.push(
    { tool: "edit_file", args: { path: "cart.py", old: "total += price", new: "total += price * quantity" } },
    { tool: "finish", args: { answer: "Fixed cart.py." } },
  );
  await page.click("button", /^Agent: files$/);
  await page.type("textarea", "Fix the failing test\n");
  assert.equal(await page.text(".status, .error"), "[agent | 2 steps | tests passed]");
  await page.text(".cm-line", /price \* quantity$/);
  await page.click("button", /^Roll back$/);
  await page.text(".cm-line", /total \+= price$/);
});

test("JavaScript tests run", async () => {
  await page.fill("[aria-label=Project]", "words");
  await page.text(".cm-line", /export function slug/);
  await page.click("button", /^Run tests$/);
  assert.match(await page.text(".output"), /not ok 2 - slug is in lower case.*slug\.test\.js:10.*# pass 3/s);
});

test("with real models and memory, a typed request changes the assistant's app", async () => {
  await Promise.all([testModel(), defaultEmbedder()]);
  await page.click("nav a", /Assistant/);
  await page.click(".model", /350M/);
  await page.click("dialog label", /^SmolLM2 135M/);
  await page.click("button", /^Use this model$/);
  await page.text(".model", /135M\s+only if needed/);
  await page.text(".traces .head", /examples in memory/);
  await page.type("textarea[placeholder='Type a request']", "lock the door\n");
  await page.text(".trace dd.call");
  assert.equal(await page.text(".door .reading"), "Locked");
  await page.type("textarea[placeholder='Type a request']", "order me a pizza\n");
  await page.click("button[aria-disabled=false]", /^Download the model \(1\d\d MB\)$/);
  await page.text(".model", /135M\s+loaded/);
});
