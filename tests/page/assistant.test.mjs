// The demo's Assistant view with the real default model and embedder, as one visit that goes on from test to test.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { newProfile } from "../support/browser.mjs";
import { defaultEmbedder, defaultModel } from "../support/models.mjs";
import { button, limitStorage, seriousProblems } from "./controls.mjs";
import { chatOf, modelIsReady, say, startDemo, visit } from "./demo.mjs";

let demo;
let profile;
let page;
const requested = [];

before(async () => {
  await Promise.all([defaultModel(), defaultEmbedder()]);
  demo = await startDemo({ isolated: false });
  profile = await newProfile();
  profile.context.on("request", (request) => request.serviceWorker() || requested.push(request.url()));
  page = await visit(profile.context, demo.origin);
});
after(async () => {
  await profile.close();
  demo.close();
});

const isLit = async (room) => (await button(page, `${room} light`).getAttribute("aria-pressed")) === "true";
const latestTrace = () => page.locator(".trace").first();

test("it states the download's size, and sends nothing until there is a model", async () => {
  await button(page, /^Download 4\d\d MB$/).waitFor();
  await chatOf(page).getByRole("textbox").fill("hello");
  await page.keyboard.press("Enter");
  assert.deepEqual(
    [await chatOf(page).getByRole("textbox").inputValue(), await page.locator(".prompt").count()],
    ["hello", 0],
  );
  assert.deepEqual(await seriousProblems(page), []);
});

test("full storage during a download is named, and trying again finishes it on one thread", async () => {
  const lift = await limitStorage(page, 60e6);
  await button(page, /^Download/).click();
  await page.getByRole("progressbar").waitFor();
  assert.match(await page.getByRole("alert").textContent(), /could not be loaded.*(room|full|space)/s);
  await lift();
  await button(page, "Try again").click();
  await button(page, /^Download 3\d\d MB$/).click();
  await modelIsReady(page);
  assert.match(await page.locator(".model").innerText(), /Granite 350M\s+1 thread/);
});

test("a typed request changes the app, and the trace shows how", async () => {
  const reply = await say(page, "Could you switch the bedroom light on?");
  assert.match(await reply.innerText(), /The bedroom light is on\./);
  assert.equal(await isLit("bedroom"), true);
  assert.ok((await latestTrace().locator(".recalled li").count()) > 0);
  assert.match(await latestTrace().innerText(), /Repairs.*switch_lights\(room: "bedroom", power: "on"\).*Timings/s);
});

test("a greeting gets words and no action", async () => {
  const reply = await say(page, "Good evening!");
  assert.equal(await reply.locator(".call").count(), 0);
  assert.match(await reply.locator(".answer").innerText(), /\w/);
});

test("a correction puts the app right, and holds after a reload with no server", async () => {
  const request = "Time to get some work done";
  await say(page, request);
  assert.equal(await isLit("study"), false);
  await button(latestTrace(), "Wrong? Correct it").click();
  await page.getByLabel("It should have called").selectOption("switch_lights");
  await page.locator("select[name=room]").selectOption("study");
  await page.locator("select[name=power]").selectOption("on");
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    assert.deepEqual(await seriousProblems(page), []);
  }
  await button(page, "Teach it").click();
  await page.getByText("Corrected by you").waitFor();
  assert.equal(await isLit("study"), true);
  await button(page, "study light").click();

  await page.evaluate(() => navigator.serviceWorker.ready);
  demo.close();
  await profile.context.setOffline(true);
  await page.reload();
  await modelIsReady(page);
  assert.deepEqual([await isLit("bedroom"), await isLit("study")], [true, false]);
  await say(page, request);
  assert.equal(await isLit("study"), true);
});

test("nothing came from another origin, and the editor, git and Pyodide never loaded", () => {
  assert.deepEqual(
    requested.filter((url) => !url.startsWith(demo.origin) || /codemirror|\/git-|\/python\//.test(url)),
    [],
  );
});

test("the downloads can be cleared", async () => {
  await button(page, /^Model:/).click();
  await page.getByRole("dialog").getByText("granite-4.0-350m").first().waitFor();
  assert.match(await page.getByRole("dialog").innerText(), /not cross-origin isolated, so models run on one thread/);
  assert.deepEqual(await seriousProblems(page), []);
  await button(page, "Clear downloads").click();
  await page.getByText("No models yet.").waitFor();
});
