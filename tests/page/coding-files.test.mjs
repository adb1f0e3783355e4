// The Coding view's files, zips and projects, with real git on both sides.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readlinkSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import { folderWith, git } from "../coding/projects.mjs";
import { button, seriousProblems } from "./controls.mjs";
import { openCodingView, say, visit } from "./demo.mjs";

const { endpoint, page, close } = await openCodingView();
after(close);

const projects = (within = page) => within.getByLabel("Project", { exact: true });
const row = (path) => page.locator(`.tree [title="${path}"]`);
const dismiss = (text, within = page) => button(within.locator(".notice", { hasText: text }), "Dismiss").click();

async function answer(opener, text, action) {
  await button(page, opener).click();
  if (text) await page.getByRole("dialog").getByRole("textbox").fill(text);
  await button(page.getByRole("dialog"), action).click();
}

/** As Info-ZIP does, it writes names in UTF-8 and does not say so. */
async function importZip(name, entries) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useUnicodeFileNames: false, useWebWorkers: false });
  for (const [path, text, options] of entries) await zip.add(path, new TextReader(text), options);
  const buffer = Buffer.from(await zip.close());
  await page.locator("[type=file]").setInputFiles({ name, mimeType: "application/zip", buffer });
}

/** Gives the folder that it is unpacked to. */
async function exportZip() {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export zip").click()]);
  const root = folderWith();
  const reader = new ZipReader(new Uint8ArrayReader(new Uint8Array(readFileSync(await download.path()))), {
    useWebWorkers: false,
  });
  for (const entry of await reader.getEntries()) {
    const file = join(root, entry.filename);
    mkdirSync(entry.directory ? file : dirname(file), { recursive: true });
    if (entry.directory) continue;
    const bytes = Buffer.from(await entry.getData(new Uint8ArrayWriter()));
    if (entry.symlink) symlinkSync(bytes, file);
    else writeFileSync(file, bytes, { mode: entry.unixMode & 0o777 });
  }
  return join(root, await projects().inputValue());
}

test("a name, a mode and a link outlast an import, a move, a commit and an export, and a secret stays out", async () => {
  await importZip("tool.zip", [
    ["tool/résumé.txt", "é"],
    ["tool/bin/run.sh", "true\n", { unixMode: 0o755 }],
    ["tool/latest", "résumé.txt", { unixMode: 0o120777 }],
    ["tool/.env", "KEY=1"],
    ["tool/.gitignore", "*.log\n"],
    ["tool/a.log", "logged"],
  ]);
  await row("résumé.txt").waitFor();
  await button(page, "Initialise").click();
  await button(page, /^Commit \d/).waitFor();
  assert.match(git(await exportZip(), "status", "--short"), /\?\? résumé.txt/);

  await answer("Rename or move bin/", "scripts", "Move");
  await row("scripts/run.sh").waitFor();
  await button(page, /^Commit \d/).click();
  await page.getByRole("dialog").getByLabel(".gitignore").uncheck();
  assert.deepEqual(await seriousProblems(page), []);
  await page.getByRole("dialog").getByLabel("Message").fill("Start");
  await page.keyboard.press("Enter");
  await button(page, "Commit 2 files").waitFor();
  const root = await exportZip();
  assert.equal(
    git(root, "ls-tree", "-r", "--format=%(objectmode) %(path)", "HEAD"),
    "120000 latest\n100644 résumé.txt\n100755 scripts/run.sh",
  );
  assert.equal(git(root, "status", "--short"), "?? .env\n?? .gitignore");
  assert.deepEqual(
    [readlinkSync(join(root, "latest")), statSync(join(root, "scripts/run.sh")).mode & 0o100],
    ["résumé.txt", 0o100],
  );
});

test("an ignored file is opened and deleted, a typed path is tidied, and no hidden folder blocks a name", async () => {
  await row("a.log").click();
  await page.locator(".cm-line", { hasText: "logged" }).waitFor();
  await answer("Delete this file", "", "Delete");
  await row("a.log").waitFor({ state: "detached" });

  await answer("New file", "./dir/a.py", "Create");
  await page.getByRole("heading", { name: "dir/a.py" }).waitFor();
  await answer("Rename or move this file", "latest/a.py", "Move");
  await dismiss("latest is a file");
  await answer("Rename or move this file", "dir/b.py", "Move");
  await page.getByRole("heading", { name: "dir/b.py" }).waitFor();
  await answer("Delete this file", "", "Delete");
  await row("dir/b.py").waitFor({ state: "detached" });
  await answer("New file", "dir", "Create");
  await row("dir").waitFor();
  await answer("New file", "empty/", "Create");
  await answer("Delete empty/", "", "Delete");
  await button(page, "Delete empty/").waitFor({ state: "detached" });
});

test("an encrypted zip is refused, and one that holds only src/ keeps the folder", async () => {
  await importZip("locked.zip", [["a.txt", "a", { password: "pw", zipCrypto: true }]]);
  await dismiss("locked.zip was not imported: it is encrypted");
  await importZip("src.zip", [["src/a.py", ""]]);
  await row("src/a.py").waitFor();
});

test("a question sent with Enter sees the project, and a plan waits while another project is open", async () => {
  endpoint.script.push({ tool: "list_files", args: {} }, { tool: "finish", args: { answer: "One file." } });
  assert.match(await (await say(page, "What is here?")).innerText(), /list_files.*One file/s);
  endpoint.script.push({ tool: "finish", args: { answer: "1. Fill a.py" } });
  await button(page, "Plan").click();
  await say(page, "Fill it");
  await projects().selectOption("tool");
  await row("latest").waitFor();
  assert.equal(await button(page, /Run plan/).count(), 0);
  await projects().selectOption("src");
  await button(page, /Run plan/).waitFor();
});

test("a project that another tab creates or deletes shows here", async () => {
  const other = await visit(page.context(), page.url());
  await other.locator('.tree [title="src/a.py"]').waitFor();
  await answer("Delete project", "", "Delete");
  await dismiss("“src” was deleted in another tab", other);
  await other.locator('.tree [title="cart.py"]').waitFor();
  await answer("New project", "fresh", "Create");
  await projects(other).selectOption("fresh");
  assert.equal(await projects(other).locator('option[value="src"]').count(), 0);
  await other.close();
});
