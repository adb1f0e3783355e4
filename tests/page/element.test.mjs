// <pipit-chat> with each kind of agent. The models are scripted; the rest is real.
import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, call, ended, input, lastReply, mount, page, say } from "./chat.mjs";
import { button, seriousProblems } from "./controls.mjs";

const MARKUP = '<img src="/tracker.png" onerror="alert(1)"><b>bold</b>';
const finish = (answer) => call("finish", { answer });
const EDIT = call("edit_file", { path: "a.txt", old: "one", new: "two" });
const PLAN = "1. Open a.txt\n2. Change the word";

const runs = () => page.evaluate(() => runs);
const fileText = () => page.evaluate(async () => new TextDecoder().decode(await chat.agent.workspace.read("a.txt")));
const chips = () => page.locator("[part=chip]").evaluateAll((all) => all.map((chip) => chip.ariaPressed));

test("Enter asks the agent, which only reads, and may simply answer", async () => {
  await mount("coding", ["Hello **there**"]);
  await say("Hi");
  assert.equal(await lastReply().locator("strong").textContent(), "there");
  assert.deepEqual([(await runs()).map(({ write }) => write), await input().inputValue()], [[false], ""]);
});

for (const key of ["Control+Enter", "Meta+Enter"]) {
  test(`${key} sends one message to the agent, which only reads, and leaves the chips alone`, async () => {
    await mount("coding", [call("read_file", { path: "a.txt" }), finish("It says one."), "Chat again"]);
    await say("What is in a.txt?", key);
    assert.equal(await page.locator(".status").textContent(), "[agent | 2 steps]");
    assert.deepEqual(await runs(), [{ task: "What is in a.txt?", write: false, plan: false, maxSteps: 15 }]);
    await say("Thanks");
    assert.match(await page.evaluate(() => chat.agent.model.prompts[2]), /It says one/);
    assert.deepEqual(await chips(), ["false", "false"]);
  });
}

test("Shift+Enter is a new line, and neither a blank message nor an IME's Enter sends anything", async () => {
  await mount("coding", []);
  await say("  ");
  await say("one", "Shift+Enter");
  const devtools = await browser.context.newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "ni", selectionStart: 2, selectionEnd: 2 });
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 13 });
  await devtools.send("Input.insertText", { text: "你" });
  assert.deepEqual([await input().inputValue(), await page.locator(".prompt").count()], ["one\n你", 0]);
});

test("Agent: files sends every message to the agent with leave to write, and a status line follows", async () => {
  await mount("coding", [EDIT, finish("Changed a.txt."), finish("Nothing more.")], { tests: true });
  await button(page, "Agent: files").click();
  await say("Change the word");
  assert.equal(await fileText(), "two\n");
  assert.equal(await page.locator(".status").textContent(), "[agent | 2 steps | tests passed]");
  assert.equal(await page.locator("pipit-diff ins").textContent(), "+two");
  await say("Anything else?");
  assert.deepEqual(
    [(await runs()).map(({ write }) => write), await chips()],
    [
      [true, true],
      ["true", "false"],
    ],
  );
});

test("Plan only reads, and Run plan stands under the latest plan until it is carried out", async () => {
  await mount("coding", [finish("1. Think"), finish(PLAN), EDIT, finish("Changed a.txt.")]);
  await button(page, "Plan").click();
  await button(page, "Agent: files").click();
  await say("Plan a change");
  await say("Be specific");
  assert.equal(await lastReply().locator("ol li").count(), 2);
  assert.equal(await page.locator(".reply + .actions").count(), 1);
  assert.equal(await fileText(), "one\n");
  await page.locator(".log > .actions:last-child").getByRole("button", { name: "▶ Run plan" }).click();
  await ended();
  assert.deepEqual((await runs()).at(-1), {
    task: `Implement the plan: ${PLAN}`,
    write: true,
    plan: false,
    maxSteps: 15,
  });
  assert.deepEqual([await fileText(), await button(page, "▶ Run plan").count()], ["two\n", 0]);
});

test("without Agent: files, Run plan says that it cannot write, and does not", async () => {
  await mount("coding", [finish(PLAN), EDIT, finish("I cannot."), finish("I cannot.")]);
  await button(page, "Plan").click();
  await say("Plan a change");
  assert.match(await page.locator(".log > .actions").textContent(), /Turn on “Agent: files”/);
  await button(page, "▶ Run plan").click();
  await ended();
  assert.deepEqual([(await runs()).at(-1).write, await fileText()], [false, "one\n"]);
});

test("the settings hold the step limit to 1 to 50, or lift it", async () => {
  await mount("coding", [call("list_files"), finish("Done."), finish("Done.")]);
  await button(page, "Chat settings").click();
  const steps = page.getByLabel("Maximum steps");
  assert.equal(await steps.inputValue(), "15");
  for (const [typed, kept] of [
    ["99", "50"],
    ["", "50"],
    ["0", "1"],
  ]) {
    await steps.fill(typed);
    await steps.press("Tab");
    assert.equal(await steps.inputValue(), kept);
  }
  await say("Look around", "Control+Enter");
  assert.match(await page.locator(".status").textContent(), /^\[agent \| 1 step\b/);
  await page.getByLabel("No limit").check();
  assert.equal(await steps.isDisabled(), true);
  await page.keyboard.press("Escape");
  assert.equal(
    await button(page, "Chat settings").evaluate((node) => node.matches(":focus[aria-expanded=false]")),
    true,
  );
  await say("Again", "Control+Enter");
  assert.deepEqual(
    (await runs()).map(({ maxSteps }) => maxSteps),
    [1, 0],
  );
});

test("the settings initialise git, and switch it off and on", async () => {
  await mount("coding", [], { opfs: true });
  const state = () => page.evaluate(() => chat.agent.gitState());
  await button(page, "Chat settings").click();
  await button(page, "Initialise git").click();
  await page.getByLabel("Use git").uncheck();
  assert.equal(await state(), "off");
  await page.getByLabel("Use git").check();
  assert.equal(await state(), "on");
});

test("thoughts and calls appear as they happen, Stop interrupts, and the next message works", async () => {
  const first = 'I will read it first. [ACTION: read_file, ARGS: {"path": "a.txt"}]';
  await mount("coding", [first, { hang: true }, "Still here."]);
  await input().fill("Look at a.txt");
  await input().press("Control+Enter");
  await page.locator(".call .check").waitFor();
  assert.equal(await page.locator(".thought").textContent(), "I will read it first.");
  await page.waitForFunction(() => chat.agent.model.requests.length === 2);
  await input().fill("Are you there?");
  await input().press("Enter");
  assert.deepEqual([await page.locator(".prompt").count(), await input().inputValue()], [1, "Are you there?"]);

  await button(page, "Stop").click();
  await ended();
  assert.match(await lastReply().innerText(), /read_file[\s\S]*Stopped\./);
  await button(page, "Send").click();
  await ended();
  assert.equal(await page.getByRole("status").textContent(), "Still here.");
});

test("an app's assistant has no chips, shows its call and keeps the conversation", async () => {
  await mount("assistant", [call("echo", { text: "first" }), "You said first."]);
  await say("Repeat first");
  assert.match(await lastReply().innerText(), /echo\s+first\s+first/);
  await say("What did I say?");
  assert.match(await page.evaluate(() => chat.agent.model.prompts[1]), /Repeat first/);
  assert.deepEqual([await chips(), await button(page, "Chat settings").count()], [[], 0]);
  await button(page, "Clear the chat").click();
  assert.deepEqual([await page.locator(".prompt").count(), await page.evaluate(() => chat.session.turns)], [0, []]);
});

test("a failure is named, and can be tried again", async () => {
  await mount("assistant", [{ error: "The server is down." }, "Back again."]);
  await say("Hello");
  assert.match(await page.locator(".error").textContent(), /The server is down/);
  await button(page, "Try again").click();
  await ended();
  assert.equal((await lastReply().innerText()).trim(), "Back again.");
});

test("markup in a message, reply, file name, file or tool result is text, and no image loads", async () => {
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  const path = "<img src=x onerror=alert(1)>.txt";
  const links = "![cat](/cat.png) [run](javascript:alert(1)) [site](https://example.com/)";
  const answer = `${MARKUP}\n\n<pre><script>alert(1)</script></pre>\n\n${links}`;
  await mount("coding", [
    call("write_file", { path, content: MARKUP }),
    call("grep", { pattern: "bold" }),
    finish(answer),
  ]);
  await button(page, "Agent: files").click();
  await say(MARKUP);
  for (const place of [".prompt", ".answer", "pipit-diff ins", ".details >> nth=1"]) {
    assert.ok((await page.locator(place).textContent()).includes(MARKUP), place);
  }
  assert.equal(await page.locator("pipit-diff .path").textContent(), path);
  assert.equal(await page.locator("pipit-chat").locator("img, script, .answer b").count(), 0);
  const hrefs = await page
    .locator(".answer a[href]")
    .evaluateAll((all) => all.map(({ href, rel }) => `${href} ${rel}`));
  assert.deepEqual(hrefs, ["https://example.com/ noopener noreferrer"]);
  assert.deepEqual(
    requested.filter((url) => /png$|\/x$/.test(url)),
    [],
  );
});

test("a huge or deeply nested reply is still shown", async () => {
  const replies = [`${">".repeat(9000)} deep`, `${"*a".repeat(20_000)} long`];
  await mount("assistant", replies);
  for (const word of ["deep", "long"]) {
    await say("Go");
    assert.match(await lastReply().textContent(), new RegExp(word));
  }
});

test("labels and the status line follow the language", async () => {
  await mount("coding", [EDIT, finish("Changed a.txt.")], { tests: true });
  await button(page, "Agent: files").click();
  await say("Change the word");
  const expected = {
    ru: ["Агент: файлы", "[агент | 2 шага | тесты пройдены]"],
    es: ["Agente: archivos", "[agente | 2 pasos | pruebas superadas]"],
    "de-AT": ["Agent: Dateien", "[Agent | 2 Schritte | Tests bestanden]"],
    fr: ["Agent : fichiers", "[agent | 2 étapes | tests réussis]"],
    "zh-CN": ["智能体：文件", "[智能体 | 2 步 | 测试通过]"],
  };
  for (const [language, [chip, status]] of Object.entries(expected)) {
    await page.evaluate((language) => Object.assign(chat, { lang: language }).updateComplete, language);
    assert.deepEqual([await button(page, chip).count(), await page.locator(".status").textContent()], [1, status]);
  }
});

test("it takes a theme, fits a phone, follows new text, and passes axe in light and dark", async () => {
  const long = `${"word".repeat(60)}\n\n\`\`\`\n${"code ".repeat(60)}\n\`\`\`\n\n${"line\n\n".repeat(30)}`;
  await mount("coding", [EDIT, finish(long)], { tests: true });
  await page.setViewportSize({ width: 320, height: 600 });
  await button(page, "Agent: files").click();
  await say("Change the word");
  await page.waitForFunction(() => {
    const log = chat.shadowRoot.querySelector(".log");
    return log.scrollTop > 0 && log.scrollHeight - log.scrollTop - log.clientHeight < 2;
  });
  const overflow = ({ scrollWidth, clientWidth }) => scrollWidth - clientWidth;
  assert.deepEqual(
    [await page.locator("html").evaluate(overflow), await page.locator(".log").evaluate(overflow)],
    [0, 0],
  );
  await button(page, "Chat settings").click();
  for (const scheme of ["light", "dark"]) {
    await page.evaluate((colorScheme) => Object.assign(document.documentElement.style, { colorScheme }), scheme);
    assert.deepEqual(await seriousProblems(page), []);
  }
  await page.evaluate(() => document.body.style.setProperty("--pipit-accent", "rgb(1, 2, 3)"));
  assert.equal(await button(page, "Send").evaluate((node) => getComputedStyle(node).backgroundColor), "rgb(1, 2, 3)");
});
