// The demo's Coding view. The model is a scripted endpoint; storage, git, the editor and pytest are real.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, dirname } from "node:path";
import { after, test } from "node:test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { serveDemo } from "../../demo/lib/server.mjs";
import { defaultEmbedder, testModel } from "../support/models.mjs";
import { button, limitStorage, seriousProblems } from "./controls.mjs";
import { chooseEndpoint, chooseModel, editorText, modelIsReady, openCodingView, say, visit } from "./demo.mjs";

const { demo, endpoint, browser, page, close } = await openCodingView();
after(close);

const line = (text, within = page) => within.locator(".cm-line", { hasText: text }).waitFor();
const saved = (within = page) => within.getByText("Saved", { exact: true }).waitFor();

async function dismiss(pattern, within = page) {
  await button(within.locator(".notice", { hasText: pattern }), "Dismiss").click();
}

async function typeAtEnd(text, within = page) {
  await within.locator(".cm-content").click();
  await within.keyboard.press("Control+End");
  await within.keyboard.insertText(text);
}

function importZip(name, files) {
  const entries = Object.entries(files).map(([path, text]) => [path, strToU8(text)]);
  const buffer = Buffer.from(zipSync(Object.fromEntries(entries)));
  return page.locator("[type=file]").setInputFiles({ name, mimeType: "application/zip", buffer });
}

async function exportZip() {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export zip").click()]);
  return unzipSync(readFileSync(await download.path()));
}

test("the agent fixes the sample's test, pytest passes, the diff shows, and Roll back restores it after a reload", async () => {
  await line("total += price");
  const original = await editorText(page);
  endpoint.script.push(
    { tool: "edit_file", args: { path: "cart.py", old: "total += price", new: "total += price * quantity" } },
    { tool: "finish", args: { answer: "Fixed cart.py." } },
  );
  await button(page, "Agent: files").click();
  const reply = await say(page, "Fix the failing test");
  assert.equal(await reply.locator(".status").textContent(), "[agent | 2 steps | tests passed]");
  await line("price * quantity");
  assert.match(await page.locator(".run ins").innerText(), /^\+ +total \+= price \* quantity$/);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    assert.deepEqual(await seriousProblems(page), []);
  }
  await button(page, /^Tests/).click();
  assert.match(await page.locator(".output").innerText(), /4 passed/);

  await page.reload();
  await button(page, "Roll back").click();
  await dismiss(/Rolled back\.\s+Restored: cart\.py/);
  await line(/total \+= price$/);
  assert.equal(await editorText(page), original);
});

test("changing a test is asked about, and a rollback that meets the person's edit says so and can be forced", async () => {
  endpoint.script.push(
    { tool: "edit_file", args: { path: "tests/test_cart.py", old: "== 1600", new: "!= 1600" } },
    { tool: "edit_file", args: { path: "cart.py", old: "total += price", new: "total += price + 0" } },
    { tool: "finish", args: { answer: "Done." } },
  );
  const original = await editorText(page);
  await button(page, "Agent: files").click();
  const refused = say(page, "Update the tests");
  await page.locator(".approval ins", { hasText: "!= 1600" }).waitFor();
  await button(page, "Deny").click();
  await refused;

  await say(page, "Tidy the cart");
  await line("price + 0");
  await page.locator(".cm-content").fill("# mine");
  await button(page, /^Changes/).click();
  await button(page, "Roll back").click();
  await dismiss(/^\s*Not rolled back\.\s+Kept.*cart\.py/);
  await button(page, "Replace my edits with the original").click();
  await dismiss(/Rolled back\.\s+Restored: cart\.py/);
  await line(/total \+= price$/);
  assert.equal(await editorText(page), original);
});

test("the JavaScript sample fails until it is fixed in the editor, and endless tests can be stopped", async () => {
  await page.getByLabel("Project", { exact: true }).selectOption("words");
  await line("export function slug");
  await button(page, "Run tests").click();
  assert.match(await page.locator(".output").innerText(), /not ok 2 - slug is in lower case/);
  await page
    .locator(".cm-content")
    .fill('export const slug = (title) => title.toLowerCase().match(/\\w+/g).join("-");');
  await button(page, "Run tests").click();
  await button(page, "Tests passed").waitFor();
  await typeAtEnd("\nfor (;;);");
  await button(page, "Tests outdated").waitFor();
  await button(page, "Run tests").click();
  await button(page, "Stop tests").click();
  await button(page, "Tests stopped").waitFor();
});

test("the Project panel indexes, and initialises git, commits and switches it off", async () => {
  await defaultEmbedder();
  await button(page, "Index").click();
  assert.match(await page.getByRole("dialog").innerText(), /small model of \d+ MB/);
  await button(page.getByRole("dialog"), "Download").click();
  await dismiss(/Indexed 6 files/);
  await button(page, "Initialise").click();
  await button(page, "Commit 6 files").click();
  await page.getByRole("dialog").getByLabel("Message").fill("Start");
  await page.keyboard.press("Enter");
  await page.getByText("On. Nothing to commit.").waitFor();
  await button(page, "Switch off").click();
  await button(page, "Switch on").waitFor();
  assert.equal(strFromU8((await exportZip())["words/.git/HEAD"]), "ref: refs/heads/main\n");
});

test("a zip is imported beside a project of its name, markup stays text, and an edit keeps a BOM and CRLF", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  await importZip("shop.zip", {
    "top/README.md": `\uFEFF${markup}\r\ntwo\r\n`,
    [`top/${markup}.txt`]: "",
    "__MACOSX/top/._a": "",
  });
  await line(markup);
  assert.deepEqual(await page.locator(".tree button").allInnerTexts(), [`${markup}.txt`, "README.md"]);
  assert.equal(await page.locator("main img").count(), 0);
  await typeAtEnd("three\n");
  const files = await exportZip();
  assert.deepEqual(files["shop 2/README.md"], strToU8(`\uFEFF${markup}\r\ntwo\r\nthree\r\n`));
});

test("a bad zip is refused by name", async () => {
  await importZip("escape.zip", { "../a.txt": "" });
  await dismiss('escape.zip was not imported: "../a.txt" leads outside the project.');
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "text.zip", mimeType: "text/plain", buffer: Buffer.from("no") });
  await dismiss("text.zip was not imported: File format is not recognized.");
  assert.equal(await page.getByLabel("Project", { exact: true }).inputValue(), "shop 2");
});

test("with full storage the editor says so and keeps the text, and a second tab's edit is not overwritten", async () => {
  const lift = await limitStorage(page);
  await typeAtEnd(`mine ${"x".repeat(2000)}\n`);
  await page
    .getByRole("alert")
    .getByText(/storage is full/)
    .waitFor();
  await page.locator(".tree button").first().click();
  await line("mine");

  const other = await visit(page.context(), page.url());
  await dismiss("also open in another tab", other);
  await line("three", other);
  await lift();
  await typeAtEnd("theirs", other);
  await other.getByText("Not saved").waitFor();
  await saved(other);

  await button(page, "Try again").click();
  await page
    .getByRole("alert")
    .getByText(/changed elsewhere/)
    .waitFor();
  assert.match(await editorText(other), /theirs/);
  await button(page, "Keep mine").click();
  await line("mine", other);
  await other.close();
});

test("another model during an answer stops it, and the dialog's problems are in a visitor's words", async () => {
  endpoint.script.push({ hang: true });
  const answering = say(page, "Tell me a story");
  await page.getByText("Let me think.").waitFor();
  await chooseEndpoint(page, { baseURL: endpoint.baseURL.replace("/v1", "/elsewhere") });
  assert.match(await (await answering).innerText(), /Stopped\.$/);
  assert.match(await page.getByRole("alert").innerText(), /^The endpoint does not work\. .* often ends in \/v1\.$/);
  await chooseModel(page, "From Hugging Face", () => page.getByLabel("Name or address").fill("granite"));
  assert.equal(await page.locator("dialog input[name=name]:invalid").count(), 1);
  await button(page, "Close").click();
});

test("a failed download is named, and a model in a file loads with threads", async (context) => {
  const server = createServer((_, response) => {
    response.writeHead(200, { "access-control-allow-origin": "*", "content-length": 5e6 });
    response.write(`GGUF${"\0".repeat(1e6)}`, () => response.end(() => response.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  server.keepAliveTimeout = 1;
  await chooseModel(page, "From Hugging Face", () =>
    page.getByLabel("Name or address").fill(`http://127.0.0.1:${server.address().port}/cut.gguf`),
  );
  await button(page, "Download 5 MB").click();
  assert.match(await page.getByRole("alert").innerText(), /^cut could not be loaded\. The download did not finish/);

  const file = await testModel();
  await chooseModel(page, "A GGUF file", () => page.getByLabel("File", { exact: true }).setInputFiles(file));
  await modelIsReady(page);
  assert.match(await page.locator(".model").innerText(), /135M.*\d threads?/s);
});

test("on a phone, each pane fits and passes axe", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const pane of ["Files", "Code", "Chat"]) {
    await button(page, pane).click();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.deepEqual(await seriousProblems(page), []);
  }
});

test("the built files work from a subfolder, and offline after the first visit", async (context) => {
  const host = await serveDemo({ site: dirname(demo.site), isolated: false });
  context.after(host.close);
  const profile = await browser.newContext();
  // With a model already chosen, the page does not ask the Hub for the default one's size.
  const choice = JSON.stringify({ kind: "endpoint", baseURL: endpoint.baseURL });
  await profile.addInitScript(
    (choice) => window === top && localStorage.setItem("pipit-demo/1/model/coding", choice),
    choice,
  );
  const visitor = await visit(profile, `${host.origin}/${basename(demo.site)}/#coding`);
  await visitor.evaluate(() => navigator.serviceWorker.ready);
  host.close();
  await visitor.reload();
  await visitor.getByLabel("Project", { exact: true }).selectOption("words");
  await line("export function slug", visitor);
  await button(visitor, "Run tests").click();
  assert.match(await visitor.locator(".output").innerText(), /# pass 3\n# fail 1/);
});
