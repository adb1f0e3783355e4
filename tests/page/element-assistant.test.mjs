// <pipit-chat> in front of an app's visitors: loading, questions, data, approvals and sessions.
import assert from "node:assert/strict";
import { test } from "node:test";
import { call, ended, input, lastReply, mount, page, say, type } from "./chat.mjs";
import { button, seriousProblems } from "./controls.mjs";

const prompts = () => page.locator(".prompt").evaluateAll((all) => all.map((prompt) => prompt.lastChild.data));
const focused = () =>
  page.evaluate(() =>
    chat.shadowRoot.activeElement?.matches("textarea") ? "input" : chat.shadowRoot.activeElement?.className,
  );
const answer = () => lastReply().locator(".answer");

test("a loader shows its progress and its failure, is tried again, and loses no message", async () => {
  await page.evaluate(() => {
    window.tries = [];
    return show({
      agent: ({ onProgress }) => new Promise((resolve, reject) => tries.push({ onProgress, resolve, reject })),
    });
  });
  await page.evaluate(() => tries[0].onProgress({ phase: "download", name: "owner/tiny", loaded: 1e8, total: 4e8 }));
  await type("Hello");
  assert.match(
    await page.locator(".notice").innerText(),
    /Downloading tiny…\s+100 \/ 400 MB\s+Your message will be sent/,
  );
  assert.equal(await page.getByRole("progressbar").evaluate((bar) => bar.position), 0.25);
  assert.deepEqual(await seriousProblems(page), []);

  await page.evaluate(() => tries[0].reject(new Error("The server answered 404.")));
  assert.match(await page.getByRole("alert").innerText(), /could not be loaded\.\s+The server answered 404\./);
  await button(page, "Try again").press("Enter");
  assert.deepEqual([await focused(), await input().inputValue()], ["input", "Hello"]);
  await page.evaluate(() => tries[1].resolve(assistant(["Hi there."])));
  await answer().getByText("Hi there.").waitFor();
  assert.deepEqual(
    [await prompts(), await input().inputValue(), await page.locator(".notice").count()],
    [["Hello"], "", 0],
  );
});

test("send waits for a promise, and one that a later agent has replaced changes nothing", async () => {
  const texts = await page.evaluate(async () => {
    const slow = Promise.withResolvers();
    await show({ agent: slow.promise });
    chat.agent = Promise.resolve(assistant(["Second.", "Second again."]));
    const first = await chat.send("Hello");
    slow.resolve(assistant(["First."]));
    await new Promise((resolve) => setTimeout(resolve));
    return [first.result.text, (await chat.send("Hello")).result.text];
  });
  assert.deepEqual(texts, ["Second.", "Second again."]);
});

test("a rejected promise, or something that is no agent, is named", async () => {
  await page.evaluate(() => show({ agent: Promise.reject(new Error("No such model.")) }));
  assert.match(await page.locator(".notice").innerText(), /No such model\.\s+Reload the page/);
  await page.evaluate(() => show({ agent: "[object Object]" }));
  await page.getByText("must be an Agent or a CodingAgent").waitFor();
});

test("a question's options are buttons, and one of them completes the call", async () => {
  await page.evaluate(() => mountTasks());
  await say("finish a task");
  const options = page.locator("[part=option]");
  assert.deepEqual(await options.allTextContents(), ["Call Ana home", "Call Ana work", "<b>Pay</b> rent "]);
  assert.deepEqual(await seriousProblems(page), []);
  await options.nth(1).press("Enter");
  await ended();
  assert.deepEqual([(await prompts()).at(-1), await focused()], ["Call Ana (work)", "input"]);
  if ((await options.count()) > 0) await button(page, "Yes").click().then(ended);
  assert.deepEqual([await answer().innerText(), await options.count()], ["Finished t2.", 0]);
});

test("lists and objects are drawn as text, and a call's details hold the data itself", async () => {
  const orders = [
    { name: "<b>Mug</b>", inStock: true },
    { name: "[Teapot](https://example.com/)", unit_price: 12 },
  ];
  const many = Array.from({ length: 130 }, (_, index) => `n${index}`);
  await mount(
    "assistant",
    [orders, { city: "Oslo", orders }, many].map((value) => call("give", { value })),
  );
  const shown = (selector) => answer().locator(selector).allTextContents();
  const output = (selector) => lastReply().locator(".details > :last-child").locator(selector).allTextContents();
  const lines = ["<b>Mug</b> (in stock: yes)", "[Teapot](https://example.com/) (unit price: 12)"];
  await say("Orders");
  assert.deepEqual([await shown("li"), await output("th")], [lines, ["name", "in stock", "unit price"]]);
  assert.deepEqual((await output("td")).slice(0, 3), ["<b>Mug</b>", "Yes", "–"]);
  await say("Everything");
  assert.deepEqual([(await shown("li"))[0], await shown("li li")], ["City: Oslo", lines]);
  await say("Many");
  assert.deepEqual([(await output("li")).length, await output(".note")], [100, ["… +30"]]);
});

test("the runtime replies in the element's language, even when the page misspells its tag", async () => {
  await mount("assistant", [call("wipe"), call("wipe")]);
  for (const [lang, deny, reply] of [
    ["zh", "拒绝", /批准/],
    ["de_DE", "Ablehnen", /nicht genehmigt/],
  ]) {
    await page.evaluate((lang) => Object.assign(chat, { lang }).updateComplete, lang);
    await type("wipe");
    await button(page, deny).click();
    await ended();
    assert.match(await answer().innerText(), reply);
  }
});

test("a double click allows only the request that was seen, and Deny runs nothing", async () => {
  await mount("assistant", [["Ana", "Bo"].map((to) => `[ACTION: pay, ARGS: {"to": "${to}"}]`).join("\n")]);
  await type("Pay Ana and Bo");
  await button(page, "Allow").click({ clickCount: 2, delay: 60 });
  await page
    .locator(".approval")
    .getByText(/\bBo\b/)
    .waitFor();
  assert.deepEqual(await page.evaluate(() => paid), ["Ana"]);
  await button(page, "Deny").click();
  await ended();
  assert.deepEqual([await page.evaluate(() => paid), await focused()], [["Ana"], "input"]);
});

test("an approval is whole and in view on a phone, while the log is scrolled up", async (t) => {
  const to = "DE89370400440532013000".repeat(6);
  await page.setViewportSize({ width: 320, height: 560 });
  t.after(() => page.setViewportSize({ width: 1280, height: 720 }));
  await mount("assistant", ["line\n\n".repeat(60), call("pay", { to, amount: 900 })]);
  await say("Talk");
  await type("Pay");
  await page.locator(".log").evaluate((log) => log.scrollTo(0, 0));
  const request = page.locator(".request");
  assert.match(await request.innerText(), new RegExp(`(?=.*${to})(?=.*amount\\W+900)`, "s"));
  const hidden = (box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight];
  assert.deepEqual(
    [await request.evaluate(hidden), await page.locator("pipit-chat").evaluate(hidden)],
    [
      [0, 0],
      [0, 0],
    ],
  );
  await button(page, "Allow").and(page.locator("[aria-disabled=false]")).waitFor();
  assert.deepEqual([await seriousProblems(page), await focused()], [[], "request data"]);
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await ended();
  assert.deepEqual([await page.evaluate(() => paid), await focused()], [[to], "input"]);
  await button(page, "Clear the chat").press("Enter");
  assert.deepEqual([await prompts(), await focused()], [[], "input"]);
});

test("Escape during an approval runs nothing, and does not say that it might have", async () => {
  await mount("assistant", [call("pay", { to: "Ana" })]);
  await type("Pay Ana");
  await page.locator(".request").press("Escape");
  await ended();
  assert.match(await lastReply().innerText(), /Stopped\.$/);
  assert.deepEqual([await page.evaluate(() => paid), await focused()], [[], "input"]);
});

test("Stop during a tool that ignores its signal says so, and then shows its result", async () => {
  await mount("assistant", [call("dawdle")]);
  await page.evaluate(() => {
    chat.agent.onLateResult = ({ output }) => (window.late = output);
  });
  await type("Go");
  await page.waitForFunction(() => window.release);
  await button(page, "Stop").click();
  await lastReply().getByText("may still take effect").waitFor();
  await page.evaluate(() => release("The parcel is sent."));
  assert.equal(await answer().innerText(), "The parcel is sent.");
  assert.deepEqual(
    [await lastReply().locator(".check").count(), await page.evaluate(() => late)],
    [1, "The parcel is sent."],
  );
});

test("a saved session is shown and goes on, and handing it back restarts nothing", async () => {
  await mount("assistant", [call("echo", { text: "first" })]);
  await page.evaluate(() =>
    addEventListener(
      "pipit-session",
      ({ detail }) => {
        window.saved = JSON.stringify(detail);
        chat.session = JSON.parse(saved);
      },
      { once: true },
    ),
  );
  await say("Repeat first");
  assert.equal(await lastReply().locator(".check").count(), 1);
  await page.evaluate(() =>
    show({ session: JSON.parse(saved), agent: async () => (window.agent = assistant(["Yes."])) }),
  );
  assert.equal(await answer().innerText(), "first");
  await say("Did I?");
  assert.deepEqual(await prompts(), ["Repeat first", "Did I?"]);
  assert.match(await page.evaluate(() => agent.model.prompts[0]), /Repeat first/);
});

test("a session that cannot be opened is named, and nothing is sent until a new chat is started", async () => {
  await page.evaluate(() => show({ agent: assistant(["Hello."]), session: { version: 99, turns: [] } }));
  assert.match(await page.getByRole("alert").innerText(), /could not be opened.*later version/s);
  await say("Hi");
  assert.deepEqual(await prompts(), []);
  await button(page, "Start a new chat").click();
  await say("Hi");
  assert.deepEqual(await prompts(), ["Hi"]);
});

test("a new element goes on with the conversation of a removed one, unless it is another chat", async () => {
  await mount("assistant", ["One.", { hang: true }]);
  await say("First");
  await type("Second");
  const remount = (more) => page.evaluate((more) => show({ agent: chat.agent, ...more }), more);
  await remount();
  await lastReply().getByText("Stopped.").waitFor();
  assert.deepEqual(await prompts(), ["First", "Second"]);
  for (const [more, expected] of [
    [{ id: "other" }, []],
    [{}, ["First", "Second"]],
    [{ session: null }, []],
  ]) {
    await remount(more);
    assert.deepEqual(await prompts(), expected);
  }
});

test("two elements in the page never share a conversation, and Clear during a run leaves none of it", async () => {
  await mount("assistant", [call("dawdle")]);
  await page.evaluate(() => (window.release = undefined));
  await type("Go");
  await page.waitForFunction(() => window.release);
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("pipit-chat"), { agent: chat.agent })),
  );
  assert.deepEqual(await prompts(), ["Go"]);
  await page.evaluate(() => chat.clear());
  await ended();
  assert.deepEqual(await page.evaluate(() => chat.session.turns), []);
});
