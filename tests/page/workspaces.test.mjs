// opfsWorkspace and folderWorkspace in Chromium. A directory of OPFS stands in for one that a person picks.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { openPage } from "../support/browser.mjs";
import { gitCases, workspaceCases } from "../support/workspace-suite.mjs";
import { limitStorage } from "./controls.mjs";

let browser;
const prepare = (page) =>
  page.evaluate(async () => void Object.assign(window, await import("/tests/page/projects.mjs")));
const inPage = (work, input) => browser.page.evaluate(work, input);

before(async () => {
  browser = await openPage();
  await prepare(browser.page);
});
after(() => browser.close());

for (const [kind, cases] of Object.entries({ opfs: [...workspaceCases, ...gitCases], folder: workspaceCases })) {
  for (const { name } of cases) test(`${kind}: ${name}`, () => inPage((args) => runCase(...args), [kind, name]));
}

test("with no writable streams, as in Safari before 26, a worker writes", async (t) => {
  const { page, close } = await openPage();
  t.after(close);
  await prepare(page);
  await page.evaluate(() => delete FileSystemFileHandle.prototype.createWritable);
  for (const { name } of [...workspaceCases, ...gitCases]) {
    await t.test(name, () => page.evaluate((one) => runCase("opfs", one), name));
  }
  await t.test("full storage leaves the project as it was", () => checkFullStorage(page));
});

test("a folder has no git, and is recognised after a reload, so that rollback still works", async () => {
  const first = await inPage(async () => {
    const workspace = await create.folder({ "a.txt": "1" }, "kept");
    await act(workspace, [edit("a.txt", "1", "2")]);
    return { id: workspace.id, hasGit: Boolean(workspace.git), other: (await create.folder({})).id };
  });
  await browser.page.reload();
  await prepare(browser.page);
  const second = await inPage(async () => {
    const workspace = await create.folder({}, "kept");
    await rollBack(workspace);
    return [workspace.id, await textAt(workspace, "a.txt")];
  });
  assert.deepEqual([first.hasGit, second], [false, [first.id, "1"]]);
  assert.notEqual(first.other, first.id);
});

test("projects are listed and removed, and a name with a slash is refused", async () => {
  const outcome = await inPage(async () => {
    await create.opfs({ "a.txt": "1" }, "Проект 1");
    const has = async () => (await web.listOpfsWorkspaces()).includes("Проект 1");
    const before = await has();
    await web.removeOpfsWorkspace("Проект 1");
    return [before, await has(), await web.opfsWorkspace("a/b").catch(({ code }) => code)];
  });
  assert.deepEqual(outcome, [true, false, "invalid-option"]);
});

test("git itself accepts the page's commits and checkpoints", async (context) => {
  const tree = await inPage(async () => {
    const workspace = await create.opfs({ "a.txt": "1", "src/b.txt": "1", "src.txt": "1", ".env": "KEY" });
    await workspace.git.init();
    await workspace.git.commit(["a.txt", "src/b.txt", "src.txt"], "Start");
    await workspace.write("a.txt", new TextEncoder().encode("2"));
    await act(workspace, [edit("src/b.txt", "1", "3"), call("git_commit", { message: "Change b" })]);
    return everyFile(workspace);
  });
  const folder = mkdtempSync(join(tmpdir(), "pipit-page-"));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const [path, bytes] of tree) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), Uint8Array.from(bytes));
  }
  const git = (...args) => execFileSync("git", args, { cwd: folder, encoding: "utf8" });
  assert.equal(git("fsck", "--strict"), "");
  assert.equal(git("log", "--format=%s"), "Change b\nStart\n");
  assert.equal(git("status", "--short"), " M a.txt\n?? .env\n");
  const checkpoint = git("for-each-ref", "--format=%(refname)", "refs/pipit/checkpoints/").trim();
  assert.equal(git("ls-tree", "-r", "--name-only", checkpoint), "a.txt\nsrc.txt\nsrc/b.txt\n");
  assert.equal(git("show", `${checkpoint}:a.txt`, `${checkpoint}:src/b.txt`), "21");
});

test("while one tab changes a project, another is told so, and can go on afterwards", async () => {
  const other = await browser.context.newPage();
  await other.goto(browser.origin);
  await prepare(other);
  await other.evaluate(async () => void (await (await create.opfs({ "a.txt": "1" }, "shared")).lock({})));
  const change = () =>
    inPage(async () => {
      const workspace = await create.opfs({}, "shared");
      const error = await act(workspace, [edit("a.txt", "1", "2")]).then(
        () => "",
        ({ code, message }) => `${code}: ${message}`,
      );
      return [error, await textAt(workspace, "a.txt")];
    });
  assert.deepEqual(await change(), [
    "busy: Another tab is changing this project. Try again when it has finished.",
    "1",
  ]);
  await other.close();
  assert.deepEqual(await change(), ["", "2"]);
});

async function checkFullStorage(page) {
  await page.evaluate(async () => void Object.assign(window, { full: await create.opfs({ "a.txt": "kept" }) }));
  const lift = await limitStorage(page, 2000);
  const outcome = await page.evaluate(async () => {
    const attempt = (path) => full.write(path, new Uint8Array(4 << 20)).catch(({ code }) => code);
    return [await attempt("a.txt"), await attempt("new.txt"), await textAt(full, "a.txt"), await full.list("")];
  });
  await lift();
  assert.deepEqual(outcome, ["storage-full", "storage-full", "kept", [{ name: "a.txt", kind: "file" }]]);
}

test("with full storage, a write fails clearly and leaves the project as it was", () => checkFullStorage(browser.page));
