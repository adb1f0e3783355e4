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
const degrees = async () => Number.parseInt(await page.locator(".heating .reading").innerText(), 10);
const listed = () => page.locator(".tile.list li").allInnerTexts();

async function openCorrection(trace, tool) {
  await button(trace, "Wrong? Correct it").click();
  await page.getByLabel("It should have called").selectOption(tool);
}

/** Submits the correction, and returns what the page says came of it. */
async function teach(trace) {
  await button(page, "Teach it").click();
  return trace.getByRole("status").innerText();
}

test("it acts with no language model, and goes on when the visitor wants none", async () => {
  await page.getByText(/examples in memory/).waitFor();
  await say(page, "Turn on the light in the kitchen");
  assert.equal(await isLit("kitchen"), true);
  await button(page, "kitchen light").click();
  const replying = say(page, "order me a pizza");
  await button(page, "Go on without it").click();
  await replying;
  // That one only asks for the size.
  assert.equal(requested.filter((url) => url.includes("/models/")).length, 1);
  assert.deepEqual(await seriousProblems(page), []);
});

test("a typed request changes the app, and the trace shows how", async () => {
  const reply = await say(page, "Could you switch the bedroom light on?");
  assert.match(await reply.innerText(), /The bedroom light is on\./);
  assert.equal(await isLit("bedroom"), true);
  assert.ok((await latestTrace().locator(".recalled li").count()) > 0);
  assert.match(
    await latestTrace().innerText(),
    /order \d+%.*Tools\s+switch_lights.*room: "bedroom" said in this message.*Act \d+% sure.*switch_lights\(room: "bedroom", power: "on"\)/s,
  );
});

test("a greeting gets words and no action", async () => {
  const reply = await say(page, "Good evening!");
  assert.equal(await reply.locator(".call").count(), 0);
  assert.match(await reply.locator(".answer").innerText(), /\w/);
});

test("the timer can be set, extended and asked about", async () => {
  await say(page, "Start a timer for half an hour");
  await say(page, "add 5 minutes to the timer");
  assert.match(await (await say(page, "how long is left on the timer?")).innerText(), /has 3[0-5] minutes/);
});

test("the list takes several items, knows its own by a near name or a button, and is cleared when allowed", async () => {
  await say(page, "add milk and eggs to the list");
  await say(page, "remove the lemon from the list");
  assert.deepEqual(await listed(), ["bread", "milk", "eggs"]);
  await say(page, "Take something off the list");
  await button(chatOf(page), "milk").click();
  await button(page, "Remove milk").waitFor({ state: "detached" });
  await button(chatOf(page), "Send").waitFor();
  const clearing = say(page, "clear the list");
  await button(page, "Allow").click();
  await clearing;
  assert.deepEqual(await listed(), []);
});

test("a relative change that is corrected to a temperature teaches no fixed one", async () => {
  await say(page, "a bit warmer");
  assert.equal(await degrees(), 20);
  await openCorrection(latestTrace(), "set_heating");
  await page.locator("input[name=degrees]").fill("22");
  assert.match(await teach(latestTrace()), /undone.*22 °C.*Nothing was learned/);
  await say(page, "set the heating to 26");
  await say(page, "a bit warmer");
  assert.equal(await degrees(), 27);
});

test("a late correction says that the action stands, a follow-up teaches nothing, and spaces are refused", async () => {
  await say(page, "kitchen light on");
  await say(page, "turn it off");
  // With no model, it may want to be sure.
  if (await isLit("kitchen")) await say(page, "yes");
  await button(page, "Cooler").click();
  await openCorrection(latestTrace(), "add_to_list");
  await page.locator("input[name=items]").fill("  ");
  await button(page, "Teach it").click();
  assert.equal(await page.locator("input[name=items]:invalid").count(), 1);
  await page.getByLabel("It should have called").selectOption("");
  assert.match(await teach(latestTrace()), /still stands\. Nothing was learned: .* the messages before/);
  assert.deepEqual([await isLit("kitchen"), await listed()], [false, []]);
});

test("on a phone, the model's name is whole and no label covers a drawing", async (t) => {
  t.after(() => page.setViewportSize({ width: 1440, height: 860 }));
  for (const width of [320, 390]) {
    await page.setViewportSize({ width, height: 700 });
    const overflow = (box) => box.scrollWidth - box.clientWidth;
    const overlap = ({ children: [drawing, label] }) =>
      drawing.getBoundingClientRect().bottom > label.getBoundingClientRect().top + 1;
    for (const box of await page.locator("html, .model .name, .tile, .room").all()) {
      assert.equal(await box.evaluate(overflow), 0);
    }
    for (const room of await page.locator(".room").all()) assert.equal(await room.evaluate(overlap), false);
  }
});

test("when unsure it states the download's size, goes on when storage is full, and can then finish it", async () => {
  await page.evaluate(() => localStorage.removeItem(Object.keys(localStorage).find((key) => key.includes("declined"))));
  const lift = await limitStorage(page, 60e6);
  const replying = say(page, "order me a pizza");
  await button(page, "Download the model (379 MB)").waitFor();
  assert.deepEqual(await seriousProblems(page), []);
  await button(page, /^Download the model/).click();
  assert.equal(await (await replying).locator(".call").count(), 0);
  await page.getByText("The model could not be loaded").waitFor();
  await lift();
  await button(page, /^Download the model/).click();
  await page.getByRole("progressbar").waitFor();
  await page.getByRole("progressbar").waitFor({ state: "detached" });
  assert.equal(await button(page, /^Download the model/).count(), 0);
});

test("a correction puts the app right, and holds after a reload with no server", async () => {
  const request = "Time to get some work done";
  await say(page, request);
  assert.equal(await isLit("study"), false);
  await openCorrection(latestTrace(), "switch_lights");
  await page.locator("select[name=room]").selectOption("study");
  await page.locator("select[name=power]").selectOption("on");
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    assert.deepEqual(await seriousProblems(page), []);
  }
  assert.match(await teach(latestTrace()), /Memory will use this/);
  assert.equal(await isLit("study"), true);
  await button(page, "study light").click();

  await page.evaluate(() => navigator.serviceWorker.ready);
  demo.close();
  await profile.context.setOffline(true);
  await page.reload();
  await modelIsReady(page);
  await page.getByText(/examples in memory/).waitFor();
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
  assert.match(await page.getByRole("dialog").innerText(), /only one processor core/);
  assert.deepEqual(await seriousProblems(page), []);
  await button(page, "Clear downloads").click();
  await page.getByText(/This frees \d{3} MB/).waitFor();
  await button(page, "Clear").click();
  await page.getByText("No models yet.").waitFor();
});
