import assert from "node:assert/strict";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { CodingAgent } from "pipit-agent/coding";
import { nodeWorkspace } from "pipit-agent/node";
import { scriptedModel } from "pipit-agent/testing";
import { act, call, edit, finish, rollBack, snapshot, textAt, write } from "../support/workspace-suite.mjs";
import { folderWith, git, repositoryWith, writeFiles } from "./projects.mjs";

const NAME = "мой [файл] *.txt";
const FILES = { [NAME]: "1\n", "мой [файл] other.txt": "1\n" };
const commit = call("git_commit", { message: "-m Change it\n\nПочему" });
const checkpoints = (root) => git(root, "for-each-ref", "--format=%(refname)", "refs/pipit/checkpoints/");
const indexOf = (root) => readFileSync(resolve(root, git(root, "rev-parse", "--git-path", "index")));

const LAYOUTS = {
  "a repository": () => repositoryWith(FILES),
  "a version 4 index, split": () => {
    const root = repositoryWith(FILES);
    git(root, "update-index", "--index-version", "4", "--split-index");
    return root;
  },
  "a worktree": () => {
    const tree = join(folderWith(), "tree");
    git(repositoryWith(FILES), "worktree", "add", tree);
    return tree;
  },
  "a submodule": () => {
    const outer = repositoryWith({ "top.txt": "" });
    git(outer, "submodule", "add", repositoryWith(FILES), "inner");
    return join(outer, "inner");
  },
  "a repository that holds a submodule and a nested one": () => {
    const root = repositoryWith(FILES);
    git(root, "submodule", "add", repositoryWith({ "a.txt": "" }), "module");
    git(root, "commit", "-m", "Add");
    git(root, "init", "nested");
    return root;
  },
  "a subfolder": () => {
    const root = folderWith();
    writeFiles(join(root, "под папка"), FILES);
    return join(repositoryWith({ "top.txt": "" }, root), "под папка");
  },
};

for (const [layout, create] of Object.entries(LAYOUTS)) {
  test(`checkpoint, diff, commit and rollback in ${layout}`, async () => {
    const root = writeFiles(create(), { "мой [файл] other.txt": "mine\n", "draft.txt": "draft\n" });
    const workspace = await nodeWorkspace(root);
    const before = { files: await snapshot(workspace), index: indexOf(root), head: git(root, "rev-parse", "HEAD") };

    const { steps } = await act(workspace, [edit(NAME, "1", "2"), call("git_diff")]);
    assert.match(steps[1].output, /-1\n\+2\n/);
    const saved = (path) => git(root, "show", `${checkpoints(root)}:./${path}`);
    assert.deepEqual([NAME, "мой [файл] other.txt", "draft.txt"].map(saved), ["1", "mine", "draft"]);
    assert.deepEqual([indexOf(root), git(root, "rev-parse", "HEAD")], [before.index, before.head]);

    await act(workspace, [commit]);
    assert.equal(git(root, "show", "--relative", "--name-only", "--format=%s", "HEAD"), `-m Change it\n\n${NAME}`);
    await rollBack(workspace);
    assert.deepEqual(await snapshot(workspace), before.files);
    assert.equal(git(root, "rev-parse", "HEAD~"), before.head);
    git(root, "fsck");
  });
}

test("a repository with no commit yet gets a checkpoint and its first commit", async () => {
  const root = folderWith({ "mine.txt": "mine" });
  git(root, "init");
  await act(await nodeWorkspace(root), [write("a.txt", "new"), commit]);
  assert.equal(git(root, "ls-tree", "--name-only", checkpoints(root)), "mine.txt");
  assert.equal(git(root, "ls-tree", "--name-only", "HEAD"), "a.txt");
});

test("a checkpoint holds no secret, tracked, staged or new", async () => {
  const root = repositoryWith({ "a.txt": "1", "old.pem": "old", ".env.example": "" });
  writeFiles(root, { ".env": "new", "keys/ID_RSA": "staged", "db.secret": "added", "node_modules/x.js": "" });
  git(root, "add", "keys");
  await act(await nodeWorkspace(root), [edit("a.txt", "1", "2")], { secrets: ["*.secret"] });
  assert.equal(git(root, "ls-tree", "-r", "--name-only", checkpoints(root)), ".env.example\na.txt");
});

test("a commit leaves what the user staged and deleted as it was", async () => {
  const root = repositoryWith({ "a.py": "a = 1\n", "b.py": "", "c.py": "" });
  git(writeFiles(root, { "b.py": "staged" }), "add", "b.py");
  rmSync(join(root, "c.py"));
  await act(await nodeWorkspace(root), [edit("a.py", "1", "2"), commit]);
  assert.equal(git(root, "show", "--name-only", "--format=", "HEAD"), "a.py");
  assert.equal(git(root, "status", "--porcelain"), "M  b.py\n D c.py");
});

test("a commit that a hook or the user refuses leaves the index as it was", async () => {
  const root = writeFiles(repositoryWith({ "a.txt": "" }), {
    ".git/hooks/pre-commit": "#!/bin/sh\necho Not today >&2\nexit 1\n",
  });
  chmodSync(join(root, ".git/hooks/pre-commit"), 0o755);
  const workspace = await nodeWorkspace(root);
  assert.match((await act(workspace, [write("b.txt", "new"), commit])).steps[1].error, /Not today/);
  assert.equal((await act(workspace, [commit], { approve: () => false })).stop, "denied");
  assert.equal(git(root, "status", "--porcelain"), "?? b.txt");
});

test("rollback after the user has committed moves neither HEAD nor the index", async () => {
  const root = repositoryWith({ "a.txt": "1" });
  const workspace = await nodeWorkspace(root);
  await act(workspace, [edit("a.txt", "1", "2")]);
  git(writeFiles(root, { "a.txt": "2 mine" }), "commit", "-am", "Mine");
  const before = [git(root, "rev-parse", "HEAD"), indexOf(root)];
  assert.deepEqual((await rollBack(workspace)).conflicts, ["a.txt"]);
  assert.deepEqual([git(root, "rev-parse", "HEAD"), indexOf(root)], before);
  assert.equal(await textAt(workspace, "a.txt"), "2 mine");
});

test("with git off there is no checkpoint and no git tool, and rollback still works", async () => {
  const root = repositoryWith({ "a.txt": "1" });
  const model = scriptedModel([edit("a.txt", "1", "2"), finish()]);
  const agent = new CodingAgent({ workspace: await nodeWorkspace(root), model, git: false });
  await agent.run("Change it", { write: true });
  assert.doesNotMatch(model.prompts[0], /git_/);
  assert.deepEqual([checkpoints(root), (await agent.rollback()).restored], ["", ["a.txt"]]);
});
