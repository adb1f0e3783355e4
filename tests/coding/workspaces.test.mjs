import assert from "node:assert/strict";
import { chmodSync, existsSync, lstatSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import * as fc from "fast-check";
import { memoryWorkspace } from "pipit-agent/coding";
import { nodeWorkspace } from "pipit-agent/node";
import { openPage } from "../support/browser.mjs";
import {
  act,
  call,
  edit,
  gitCases,
  read,
  rollBack,
  snapshot,
  textAt,
  workspaceCases,
  write,
} from "../support/workspace-suite.mjs";
import { diskWorkspace, folderWith } from "./projects.mjs";

describe("in memory", () => {
  for (const { name, run } of workspaceCases) test(name, () => run(memoryWorkspace));
});

describe("on disk", () => {
  for (const { name, run } of [...workspaceCases, ...gitCases]) test(name, () => run(diskWorkspace));

  test("a folder that is not there is named", async () => {
    await assert.rejects(nodeWorkspace(join(folderWith(), "nope")), { code: "workspace-failed", message: /nope/ });
  });

  test("links cannot lead outside the project, to a secret or into .git", async () => {
    const outside = folderWith({ "private.txt": "needle" });
    const root = folderWith({ ".env": "needle", ".git/config": "needle" });
    const links = {
      "file.txt": join(outside, "private.txt"),
      folder: outside,
      "dangling.txt": join(outside, "new.txt"),
      "settings.txt": ".env",
      meta: ".git",
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
    const workspace = await nodeWorkspace(root);
    const paths = ["file.txt", "folder/private.txt", "folder/a/new.txt", "dangling.txt", "settings.txt", "meta/config"];
    for (const path of [...paths, join(outside, "private.txt")]) {
      const { steps } = await act(workspace, [read(path), write(path, "x"), call("grep", { pattern: "needle", path })]);
      for (const { error } of steps.slice(0, 3)) assert.match(error, /outside the project|secrets|git's own/, path);
    }
    assert.equal((await act(workspace, [call("grep", { pattern: "needle" })])).steps[0].output, "No matches.");
    assert.deepEqual(Object.keys(await snapshot(await nodeWorkspace(outside))), ["private.txt"]);
  });

  test("a write keeps the file's mode, and a link to it", async () => {
    const root = folderWith({ "run.sh": "echo 1\n" });
    chmodSync(join(root, "run.sh"), 0o751);
    symlinkSync("run.sh", join(root, "link.sh"));
    const workspace = await nodeWorkspace(root);
    const { changedFiles } = await act(workspace, [edit("link.sh", "1", "2"), edit(join(root, "run.sh"), "2", "3")]);
    assert.deepEqual(changedFiles, ["run.sh"]);
    assert.equal(readFileSync(join(root, "link.sh"), "utf8"), "echo 3\n");
    await rollBack(workspace);
    assert.equal(statSync(join(root, "run.sh")).mode & 0o777, 0o751);
    assert.ok(lstatSync(join(root, "link.sh")).isSymbolicLink());
  });

  test("rollback does not follow a link that has replaced a folder", async () => {
    const workspace = await diskWorkspace({ "src/a.txt": "1" });
    await act(workspace, [write("src/b.txt", "new")]);
    const outside = folderWith({ "b.txt": "new" });
    rmSync(join(workspace.id, "src"), { recursive: true });
    symlinkSync(outside, join(workspace.id, "src"));
    assert.deepEqual((await rollBack(workspace)).conflicts, ["src/b.txt"]);
    assert.ok(existsSync(join(outside, "b.txt")));
  });

  test("the journal outlives the process's objects, and is out of the model's reach", async () => {
    const root = folderWith({ "a.txt": "1" });
    const open = () => nodeWorkspace(root, { stateFolder: join(root, "state") });
    const calls = [edit("a.txt", "1", "2"), call("list_files"), write("state/projects/x", "x")];
    const { steps } = await act(await open(), calls);
    assert.equal(steps[1].output, "a.txt (1 byte)");
    assert.match(steps[2].error, /outside the project/);
    await rollBack(await open());
    assert.equal(await textAt(await open(), "a.txt"), "1");
  });
});

test("in memory, in a page", async (t) => {
  const { page, close } = await openPage();
  t.after(close);
  const passed = await page.evaluate(async () => {
    const { workspaceCases } = await import("/tests/support/workspace-suite.mjs");
    const { memoryWorkspace } = await import("/dist/bindings/coding/index.js");
    for (const { run } of workspaceCases) await run(memoryWorkspace);
    return workspaceCases.length;
  });
  assert.equal(passed, workspaceCases.length);
});

describe("rollback after any runs restores every byte", () => {
  const path = fc.constantFrom("a.txt", "b.txt", "d/a.txt", "d/e/f.txt", "x y/[я].txt", "a.txt/under", "d", ".env");
  const piece = fc.constantFrom("a", "b", "\n", "\r\n", "  ", "\t", "é", "# ... rest unchanged\n");
  const text = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(""));
  const marked = (mark) => text.map((content) => Buffer.concat([Buffer.from(mark), Buffer.from(content)]));
  const bytes = fc.oneof(marked([]), marked([0xef, 0xbb, 0xbf]), marked([0xe9]), fc.uint8Array({ maxLength: 8 }));
  const files = fc.record({ "a.txt": bytes, "d/a.txt": bytes, "b.txt": bytes }, { requiredKeys: ["a.txt"] });
  const step = fc.oneof(
    path.map((file) => [read(file)]),
    fc.tuple(path, text).map(([file, content]) => [read(file), write(file, content)]),
    fc.tuple(path, piece, text).map((args) => [edit(...args)]),
  );
  const runs = fc.array(fc.array(step, { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 3 });

  for (const [name, create, numRuns] of [
    ["in memory", memoryWorkspace, 300],
    ["on disk", diskWorkspace, 25],
  ]) {
    test(name, async () => {
      let undone = 0;
      const restores = async (start, scripts) => {
        const workspace = await create(start);
        const before = [];
        for (const script of scripts) {
          const state = await snapshot(workspace);
          let wrote = false;
          await act(workspace, script.flat(), { onEvent: ({ type }) => (wrote ||= type === "file-change") });
          if (wrote) before.push(state);
          else assert.deepEqual(await snapshot(workspace), state);
        }
        for (const state of before.reverse()) {
          assert.deepEqual((await rollBack(workspace)).conflicts, []);
          assert.deepEqual(await snapshot(workspace), state);
          undone++;
        }
        assert.equal((await rollBack(workspace)).task, null);
      };
      await fc.assert(fc.asyncProperty(files, runs, restores), { seed: 6, numRuns });
      assert.ok(undone > numRuns / 2);
    });
  }
});
