// Deleting and moving files, under the same rules and the same rollback as an edit.
import assert from "node:assert/strict";
import { chmodSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CodingAgent, memoryWorkspace } from "pipit-agent/coding";
import { nodeWorkspace } from "pipit-agent/node";
import { scriptedModel } from "pipit-agent/testing";
import { act, call, rollBack, snapshot, textAt } from "../support/workspace-suite.mjs";
import { diskWorkspace, git, repositoryWith, writeFiles } from "./projects.mjs";

const remove = (path) => call("delete_file", { path });
const move = (path, to) => call("move_file", { path, to });

test("a move and a deletion are shown, committed and rolled back, with every byte and mode", async () => {
  const root = repositoryWith({ "run.sh": "true\r\n", "logo.bin": Buffer.from([0, 255]), "private.txt": "mine" });
  chmodSync(join(root, "run.sh"), 0o755);
  chmodSync(join(root, "private.txt"), 0o600);
  git(root, "commit", "-am", "Modes");
  const workspace = await nodeWorkspace(root);
  const before = await snapshot(workspace);
  const calls = [
    move("run.sh", "bin/"),
    move("logo.bin", "icon.bin"),
    remove("private.txt"),
    call("git_commit", { message: "Tidy" }),
  ];
  const { changedFiles } = await act(workspace, calls);
  assert.deepEqual(changedFiles, ["bin/run.sh", "run.sh", "icon.bin", "logo.bin", "private.txt"]);
  assert.equal(
    git(root, "ls-tree", "-r", "--format=%(objectmode) %(path)", "HEAD"),
    "100755 bin/run.sh\n100644 icon.bin",
  );
  const { deleted, diff } = (await new CodingAgent({ workspace }).diff()).at(-1);
  assert.deepEqual([deleted, /\+\+\+ \/dev\/null.*-mine/s.test(diff)], [true, true]);

  await rollBack(workspace);
  assert.deepEqual(await snapshot(workspace), before);
  assert.deepEqual(
    ["run.sh", "private.txt"].map((path) => statSync(join(root, path)).mode & 0o777),
    [0o755, 0o600],
  );
});

test("what may not be read or changed is not moved or deleted, and nothing is moved over", async () => {
  const files = {
    "a.py": "a",
    "b.py": "b",
    ".env": "K=1",
    ".gitignore": "*.log",
    "x.log": "x",
    "dir/c": "",
    "test_a.py": "def test_a(): pass\n",
  };
  const workspace = await diskWorkspace(files);
  symlinkSync("a.py", join(workspace.id, "link.py"));
  const before = await snapshot(workspace);
  const refusals = [
    [remove(".env"), /secrets/],
    [move("x.log", "x.txt"), /ignored/],
    [move("a.py", "b.py"), /exists/],
    [move("a.py", "../a.py"), /outside/],
    [remove("link.py"), /link/],
    [remove("dir"), /folder/],
    [remove("test_a.py"), /not allowed tests/],
    [move("test_a.py", "other.py"), /not allowed tests/],
  ];
  for (const [refused, why] of refusals) assert.match((await act(workspace, [refused])).steps[0].error, why);
  assert.deepEqual(await snapshot(workspace), before);
});

test("a move is approved for both of its paths before either changes", async () => {
  const workspace = memoryWorkspace({ "a.txt": "a" });
  const { stop, changedFiles } = await act(workspace, [move("a.txt", "b.txt")], { approve: ({ deleted }) => !deleted });
  assert.deepEqual([stop, changedFiles, await workspace.stat("b.txt")], ["denied", [], undefined]);
});

test("a file that the user has made again is a conflict, and the deleted one is kept", async () => {
  const workspace = await diskWorkspace({ "a.txt": "old" });
  await act(workspace, [remove("a.txt")]);
  writeFiles(workspace.id, { "a.txt": "new" });
  const { conflicts, copies } = await rollBack(workspace);
  assert.deepEqual(
    [conflicts, await textAt(workspace, "a.txt"), String(await workspace.storage.read(copies[0].key))],
    [["a.txt"], "new", "old"],
  );
});

test("a steered run deletes or moves a file with no model, and takes back what breaks the tests", async () => {
  const workspace = await diskWorkspace({
    "lib/old.py": "",
    "used.py": "X = 1\n",
    "notes.md": "See old.\n",
    "test_used.py": "import unittest\nclass T(unittest.TestCase):\n    def test_x(self): assert __import__('used').X\n",
  });
  const agent = new CodingAgent({ workspace, model: scriptedModel([], { grammar: true }), write: true });
  const renamed = await agent.run("Rename old.py to new.py");
  assert.deepEqual([renamed.ok, renamed.changedFiles], [true, ["lib/new.py", "lib/old.py"]]);
  assert.match(renamed.text, /may still refer to it: notes.md/);
  const { ok, text } = await agent.run("Delete the file used.py.");
  assert.deepEqual(
    [ok, await textAt(workspace, "used.py"), /undone/.test(text), /edit-tests/.test(text)],
    [false, "X = 1\n", true, false],
  );
});
