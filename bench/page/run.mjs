// The demo page with real models, in Chromium: npm run bench -- page [--only size|assistant|coding] [--shots FOLDER]
import { join } from "node:path";
import { button } from "../../tests/page/controls.mjs";
import { chatOf, editorText, modelIsReady, say, startDemo, visit } from "../../tests/page/demo.mjs";
import { newProfile } from "../../tests/support/browser.mjs";
import { defaultEmbedder, defaultModel } from "../../tests/support/models.mjs";
import { suiteOptions } from "../lib/options.mjs";
import { median, printTable } from "../lib/stats.mjs";
import { elementBundle } from "./size.mjs";

const { only, shots } = suiteOptions({ only: { type: "string" }, shots: { type: "string" } });
const RUN_LIMIT_MS = 20 * 60_000;
const KEY_GAP_MS = 80;

async function timed(work) {
  const start = performance.now();
  const value = await work();
  return { value, seconds: ((performance.now() - start) / 1000).toFixed(1) };
}

/** The assistant offers its model only for a request that it is unsure of. */
async function download(page, view) {
  const asking = view === "assistant" && say(page, "order me a pizza");
  await button(page, /^Download/).click();
  await (asking || modelIsReady(page));
}

async function withModel(view, work) {
  const [demo, profile] = await Promise.all([startDemo(), newProfile()]);
  try {
    const page = await visit(profile.context, `${demo.origin}/#${view}`);
    page.setDefaultTimeout(RUN_LIMIT_MS);
    // The first message takes them away.
    const suggestions = chatOf(page).locator(".suggestions button");
    await suggestions.first().waitFor({ state: "attached" });
    const requests = await suggestions.allInnerTexts();
    const { seconds } = await timed(() => download(page, view));
    console.log(`\n${await page.locator(".model").getAttribute("aria-label")}. Ready in ${seconds} s, from loopback.`);
    await work(page, requests);
  } finally {
    await profile.close();
    demo.close();
  }
}

/** Types for as long as `isGoingOn` holds, and gives each key's time from its press to the frame that shows it. */
async function keyDelays(page, isGoingOn) {
  const input = chatOf(page).getByRole("textbox");
  await input.evaluate((field) => {
    window.delays = [];
    field.onkeydown = ({ timeStamp }) => requestAnimationFrame(() => delays.push(performance.now() - timeStamp));
  });
  for (let keys = 0; await isGoingOn(keys); keys++)
    await page.keyboard.press(keys % 2 ? "Backspace" : "a", { delay: KEY_GAP_MS });
  await input.fill("");
  const delays = (await page.evaluate(() => delays)).sort((a, b) => a - b);
  const ms = (delay) => `${delay.toFixed(0)} ms`;
  return {
    Keys: delays.length,
    Median: ms(median(delays)),
    "95th percentile": ms(delays[Math.floor(delays.length * 0.95)]),
  };
}

async function assistant(page, requests) {
  const rows = [];
  for (const request of requests) {
    await say(page, request);
    const trace = page.locator(".trace").first();
    const [Call, By = ""] = await trace.locator("dd.call > *").allInnerTexts();
    rows.push({ Request: request, Call, By, Time: await trace.locator("summary .figures").innerText() });
  }
  printTable("The page's suggestions", rows);
  if (shots) await page.screenshot({ path: join(shots, "assistant.png") });

  await chatOf(page).getByRole("textbox").focus();
  const idle = await keyDelays(page, (keys) => keys < 60);
  await chatOf(page).evaluate((chat) => void chat.send("Tell me a long story about a lighthouse."));
  const busy = await keyDelays(page, (keys) => keys < 200 && chatOf(page).evaluate((chat) => chat.busy));
  printTable("From a key to its frame", [
    { Model: "idle", ...idle },
    { Model: "answering", ...busy },
  ]);
}

/** A run takes minutes, so its steps are printed as they start. */
async function logSteps(page) {
  await page.exposeFunction("logStep", (text) => console.log(`  ${text}`));
  const listen = () =>
    addEventListener("pipit-event", ({ detail: { event } }) => {
      if (event.type === "tool-call") logStep(`${event.toolName} ${event.input.path ?? ""}`);
      if (event.type === "tests-end") logStep(event.passed ? "tests passed" : "tests failed");
    });
  await page.addInitScript(listen);
  await page.evaluate(listen);
}

async function coding(page) {
  await logSteps(page);
  const rows = [];
  for (const [sample, file] of [
    ["shop", "cart.py"],
    ["words", "src/slug.js"],
  ]) {
    const project = page.getByLabel("Project", { exact: true });
    if ((await project.inputValue()) !== sample) await project.selectOption(sample);
    await page.getByRole("heading", { name: file }).waitFor();
    await page.getByLabel(`Contents of ${file}`).waitFor();
    const original = await editorText(page);
    await button(page, "Agent: files").click();
    const { value: reply, seconds } = await timed(() => say(page, "Fix the failing test"));
    const status = await reply.locator(".status, .error").innerText();
    const row = {
      Sample: sample,
      Status: status.replaceAll("|", "·"),
      Time: `${seconds} s`,
      "Rolled back": "nothing changed",
    };
    if (status.includes("tests passed")) {
      await page.locator(".run ins").first().waitFor();
      if (shots) await page.screenshot({ path: join(shots, `${sample}.png`) });
      await button(page, "Roll back").click();
      await page.getByText(`Restored: ${file}`).waitFor();
      await page.reload();
      await page.getByLabel(`Contents of ${file}`).waitFor();
      row["Rolled back"] = (await editorText(page)) === original ? "yes" : "NO";
      await modelIsReady(page);
    }
    console.log(`${sample}: ${status} in ${seconds} s. Rolled back: ${row["Rolled back"]}.`);
    rows.push(row);
  }
  printTable("“Fix the failing test”", rows);
}

const wants = (part) => !only || only === part;
if (wants("size"))
  console.log(`pipit-agent/web, minified and gzipped: ${((await elementBundle()).gzipped / 1000).toFixed(1)} KB`);
if (wants("assistant"))
  await Promise.all([defaultModel(), defaultEmbedder()]).then(() => withModel("assistant", assistant));
if (wants("coding")) await defaultModel().then(() => withModel("coding", coding));
