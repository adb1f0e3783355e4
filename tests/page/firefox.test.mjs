// The demo in a stock Firefox, driven over WebDriver BiDi.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { firefox } from "playwright-core";
import { findProgram } from "../../scripts/lib/process.mjs";
import { testModel } from "../support/models.mjs";
import { button } from "./controls.mjs";
import { chooseModel, modelIsReady, say, scriptedEndpoint, startDemo, useEndpoint, visit } from "./demo.mjs";

let demo;
let endpoint;
let browser;
let page;

before(async () => {
  const executablePath = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");
  if (!executablePath) throw new Error("These tests need Firefox. Install it, or set FIREFOX to its path.");
  browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  [demo, endpoint] = await Promise.all([startDemo({ isolated: false }), scriptedEndpoint()]);
  page = await visit(await browser.newContext({ viewport: { width: 1400, height: 900 }, colorScheme: null }), `${demo.origin}/#coding`);
});
after(async () => {
  await browser?.close();
  demo?.close();
  endpoint?.close();
});

test("the agent fixes the Python sample under git, pytest passes, and Roll back restores it", async () => {
  await useEndpoint(page, endpoint);
  await modelIsReady(page);
  await button(page, "Initialise").click();
  await button(page, "Commit 4 files").waitFor();
  endpoint.script.push(
    { tool: "edit_file", args: { path: "cart.py", old: "total += price", new: "total += price * quantity" } },
    { tool: "finish", args: { answer: "Fixed cart.py." } },
  );
  await button(page, "Agent: files").click();
  const reply = await say(page, "Fix the failing test");
  assert.equal(await reply.locator(".status").textContent(), "[agent | 2 steps | tests passed]");
  await button(page, "Roll back").click();
  await page.locator(".cm-line", { hasText: /total \+= price$/ }).waitFor();
});

test("JavaScript tests run", async () => {
  await page.getByLabel("Project", { exact: true }).selectOption("words");
  await page.locator(".cm-line", { hasText: "export function slug" }).waitFor();
  await button(page, "Run tests").click();
  assert.match(
    await page.locator(".output").innerText(),
    /not ok 2 - slug is in lower case.*slug\.test\.js:10.*# pass 3/s,
  );
});

test("a real model is downloaded, and answers", async () => {
  await testModel();
  await chooseModel(page, "SmolLM2 135M");
  await button(page, /^Download/).click();
  await modelIsReady(page);
  const reply = await say(page, "What is the capital of France?");
  assert.match(await reply.innerText(), /Paris/);
});
