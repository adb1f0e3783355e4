import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { nodeWorkspace } from "pipit-agent/node";
import { act, edit, rollBack, snapshot, textAt } from "../support/workspace-suite.mjs";
import { git, repositoryWith, writeFiles } from "./projects.mjs";

const DYING_RUN = fileURLToPath(new URL("dying-run.mjs", import.meta.url));

test("a kill at any point of a checkpoint, a write or a rollback loses nothing", async () => {
  const root = repositoryWith({ "a.txt": "one\r\n" });
  const nested = repositoryWith({ "inner.txt": "inner" }, join(root, "nested"));
  const workspace = await nodeWorkspace(writeFiles(root, { "draft.txt": "mine" }));
  const before = [await snapshot(workspace), git(root, "status", "--porcelain"), ""];
  let fatal = 1;
  for (; ; fatal++) {
    const { signal, status, stderr } = spawnSync(process.execPath, [DYING_RUN, root, fatal], { encoding: "utf8" });
    if (signal === null) {
      assert.equal(status, 0, stderr);
      break;
    }
    assert.match(await textAt(workspace, "a.txt"), /^(one|two|three)\r\n$/);
    // The dead process's lock would expire by itself in ten seconds.
    utimesSync(join(workspace.storage.folder, "project.lock"), 0, 0);
    assert.deepEqual((await rollBack(workspace)).conflicts, []);
    const after = [await snapshot(workspace), git(root, "status", "--porcelain"), git(nested, "status", "--porcelain")];
    assert.deepEqual(after, before, `killed at change ${fatal}`);
  }
  assert.ok(fatal > 15);
  git(root, "fsck");
  assert.deepEqual(
    readdirSync(join(root, ".git"), { recursive: true }).filter((name) => name.endsWith(".lock")),
    [],
  );
});

test("a run waits for another process's lock", async () => {
  const root = repositoryWith({ "a.txt": "1" });
  const [other, workspace] = [await nodeWorkspace(root), await nodeWorkspace(root)];
  const unlock = await other.lock({ signal: new AbortController().signal });
  const run = act(workspace, [edit("a.txt", "1", "2")]);
  await sleep(300);
  assert.equal(await textAt(workspace, "a.txt"), "1");
  await unlock();
  assert.deepEqual((await run).changedFiles, ["a.txt"]);
  assert.ok(!existsSync(join(workspace.storage.folder, "project.lock")));
});
