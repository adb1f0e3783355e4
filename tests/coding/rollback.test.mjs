// Saved bytes outlive a conflict.
import assert from "node:assert/strict";
import { chmodSync, existsSync, linkSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { CodingAgent, memoryWorkspace } from "pipit-agent/coding";
import { nodeWorkspace } from "pipit-agent/node";
import { scriptedModel } from "pipit-agent/testing";
import { act, call, edit, finish, rollBack, textAt } from "../support/workspace-suite.mjs";
import { diskWorkspace, folderWith, git, repositoryWith, writeFiles } from "./projects.mjs";

const save = (workspace, path, text) => workspace.write(path, Buffer.from(text));
const stored = async ({ storage }, { key }) => Buffer.from(await storage.read(key)).toString();

test("the run's lines are taken back from around the user's, whatever the line endings", async () => {
  const workspace = memoryWorkspace({ "a.txt": "one\r\ntwo\r\nthree\r\n" });
  await act(workspace, [edit("a.txt", "two", "2\nmore")]);
  await save(workspace, "a.txt", "mine\r\none\r\n2\r\nmore\r\nmine too\r\nthree\r\n");
  const { restored, text } = await rollBack(workspace);
  assert.deepEqual(
    [restored, text],
    [["a.txt"], "Rolled back.\nRestored: a.txt\nYour later edits were kept in: a.txt"],
  );
  assert.equal(await textAt(workspace, "a.txt"), "mine\r\none\r\ntwo\r\nmine too\r\nthree\r\n");
});

test("a conflict keeps the original and the run, and can be tried again after git stash", async () => {
  const root = writeFiles(repositoryWith({ "a.txt": "old\n\n\n\n", "b.txt": "1" }), { "a.txt": "old\n\n\n\nmine\n" });
  const workspace = await nodeWorkspace(root);
  await act(workspace, [edit("a.txt", "old", "new")]);
  git(root, "stash");
  const { conflicts, copies } = await rollBack(workspace);
  assert.deepEqual([conflicts, readFileSync(copies[0].file, "utf8")], [["a.txt"], "old\n\n\n\nmine\n"]);
  git(root, "stash", "pop");
  assert.deepEqual((await rollBack(workspace)).restored, ["a.txt"]);
  assert.equal(await textAt(workspace, "a.txt"), "old\n\n\n\nmine\n");
});

test("force keeps what it replaces, skip keeps the original, and neither touches a file that was already undone", async () => {
  for (const [option, left, holds, copy] of [
    ["force", "1", "overwritten", "mine"],
    ["skip", "mine", "original", "1"],
  ]) {
    const workspace = memoryWorkspace({ "a.txt": "1", "b.txt": "1" });
    const agent = new CodingAgent({ workspace });
    await act(workspace, [edit("a.txt", "1", "2"), edit("b.txt", "1", "2")]);
    await save(workspace, "a.txt", "mine");
    for (const _ of ["first", "again"]) assert.match((await agent.rollback()).text, /^Only partly.*may not work/);
    assert.deepEqual((await agent.history())[0].files, ["a.txt"]);
    await save(workspace, "b.txt", "2");
    const { copies } = await agent.rollback({ [option]: true });
    assert.deepEqual([await textAt(workspace, "a.txt"), await textAt(workspace, "b.txt")], [left, "2"]);
    assert.deepEqual([copies[0].holds, await stored(workspace, copies[0]), await agent.history()], [holds, copy, []]);
  }
});

test("no edit takes a file past 8 MiB, and one that the user took past it is rolled back", async () => {
  const filler = `${"x".repeat(1 << 20)}\n`;
  const workspace = memoryWorkspace({ "a.txt": `old\n${filler.repeat(7)}` });
  const { steps } = await act(workspace, [edit("a.txt", "old", filler.slice(1)), edit("a.txt", "old", "new")]);
  assert.match(steps[0].error, /8 MiB/);
  await save(workspace, "a.txt", `new\n${filler.repeat(8)}`);
  await rollBack(workspace);
  assert.ok((await textAt(workspace, "a.txt")) === `old\n${filler.repeat(8)}`);
});

test("an abort ends a commit's hook, and the commit never lands", async () => {
  const hook = ".git/hooks/pre-commit";
  const root = writeFiles(repositoryWith({ "a.txt": "1" }), { [hook]: "#!/bin/sh\ntouch .git/began; sleep 1\n" });
  chmodSync(join(root, hook), 0o755);
  const controller = new AbortController();
  const calls = [edit("a.txt", "1", "2"), call("git_commit", { message: "Agent" })];
  const run = act(await nodeWorkspace(root), calls, { signal: controller.signal });
  while (!existsSync(join(root, ".git/began"))) await sleep(10);
  controller.abort(new Error("Stopped"));
  await assert.rejects(run, /Stopped/);
  await sleep(1200);
  assert.deepEqual([git(root, "log", "--format=%s"), existsSync(join(root, ".git/index.lock"))], ["Start", false]);
});

test("a run whose lock was taken while it was paused writes no more", async () => {
  const root = folderWith({ "a.txt": "1", "b.txt": "1", "c.txt": "1" });
  const [paused, other] = [await nodeWorkspace(root), await nodeWorkspace(root)];
  const pause = async () => {
    utimesSync(join(paused.storage.folder, "project.lock"), 0, 0);
    // Another id stands in for another process, which would not wait its turn in this one.
    await act({ ...other, id: "other" }, [edit("b.txt", "1", "2")]);
    return edit("c.txt", "1", "2");
  };
  const { steps } = await act(paused, [edit("a.txt", "1", "2"), pause]);
  assert.match(steps[1].error, /took over this project/);
  assert.deepEqual([(await rollBack(other)).restored, (await rollBack(other)).restored], [["b.txt"], ["a.txt"]]);
});

test("a hard link is neither cut nor written through", async () => {
  const root = folderWith({ "a.txt": "1" });
  linkSync(join(root, "a.txt"), join(root, "b.txt"));
  assert.match((await act(await nodeWorkspace(root), [edit("a.txt", "1", "2")])).steps[0].error, /hard link/);
  assert.equal(statSync(join(root, "a.txt")).nlink, 2);
});

test("undone runs leave ten checkpoints at most", async () => {
  const workspace = await nodeWorkspace(repositoryWith({ "a.txt": "1" }));
  for (let i = 0; i < 12; i++) await act(workspace, [edit("a.txt", "1", "2")]).then(() => rollBack(workspace));
  assert.equal(git(workspace.id, "for-each-ref", "refs/pipit").split("\n").length, 10);
});

test("storage that cannot be used, or that lacks a copy, says so", async () => {
  const unusable = await diskWorkspace({}, { stateFolder: folderWith({ projects: "a file" }) });
  await assert.rejects(act(unusable, []), { name: "PipitError", code: "storage-failed" });
  const workspace = memoryWorkspace({ "a.txt": "1" });
  const { id } = await act(workspace, [edit("a.txt", "1", "2")]);
  await workspace.storage.remove(`${id}-0.after`);
  assert.match((await new CodingAgent({ workspace }).diff())[0].diff, /saved copy of this file is missing/);
});

test("a journal and an index that 0.1.0 wrote open whole", async () => {
  const { project, files, storage } = JSON.parse(readFileSync(new URL("fixtures/0.1.0.json", import.meta.url)));
  const workspace = { ...memoryWorkspace(files), id: project };
  for (const [key, text] of Object.entries(storage)) await workspace.storage.write(key, Buffer.from(text));
  const embedder = { id: "fruit", embed: (texts) => texts.map((text) => [/apples/.test(text) ? 1 : 0, 0.1]) };
  const model = scriptedModel([call("search_code", { query: "apples" }), finish()]);
  const agent = new CodingAgent({ workspace, embedder, model });
  assert.match((await agent.run("Find them")).steps[0].output, /^fruit.txt:1-1\napples/);
  assert.deepEqual(await agent.index(), { files: 3, chunks: 3, embedded: 0 });
  assert.deepEqual(
    (await agent.history()).map(({ task }) => task),
    ["Second", "First"],
  );
  assert.match((await agent.diff())[0].diff, /-три\r?\n\+3/);
  await save(workspace, "a.txt", `mine\r\n${files["a.txt"]}`);
  assert.deepEqual([(await agent.rollback()).conflicts, (await agent.rollback()).removed], [[], ["new/b.txt"]]);
  assert.equal(await textAt(workspace, "a.txt"), "mine\r\none\r\ntwo\r\nтри\r\n");
});

test("over random edits, user edits, aborts, crashes and rollbacks, no original or user's line is lost", async () => {
  const line = fc.nat(5);
  const change = fc.record({ at: line, how: fc.constantFrom("replace", "insert", "delete") });
  const scenario = fc.record({
    agent: fc.array(fc.tuple(change, fc.option(change, { freq: 2 })), { minLength: 1, maxLength: 3 }),
    user: fc.array(change, { maxLength: 2 }),
    // The number of the write at which the run is aborted, or after which nothing more reaches the disk.
    fault: fc.option(fc.tuple(fc.constantFrom("abort", "crash"), fc.nat(14)), { freq: 2 }),
    last: fc.constantFrom("force", "skip"),
  });
  const outcomes = new Set();
  const holds = async ({ agent: edits, user, fault, last }) => {
    const original = Array.from({ length: 6 }, (_, i) => `original ${i}\n`).join("");
    const workspace = memoryWorkspace({ "a.txt": original });
    let made = 0;
    const changed = async ({ at, how }, who) => {
      const lines = (await textAt(workspace, "a.txt")).split(/(?<=\n)/);
      lines.splice(
        at % lines.length,
        how === "insert" ? 0 : 1,
        ...(how === "delete" && lines.length > 1 ? [] : [`${who} ${++made}\n`]),
      );
      return lines.join("");
    };
    const controller = new AbortController();
    let writes = 0;
    const faulty = (write) => async (key, bytes) => {
      const isPast = fault !== null && ++writes > fault[1];
      if (isPast) controller.abort(new Error("Stopped"));
      if (!isPast || fault[0] === "abort") await write(key, bytes);
    };
    const storage = { ...workspace.storage, write: faulty(workspace.storage.write) };
    const failing = { ...workspace, storage, write: faulty(workspace.write) };
    const calls = edits.map(([own, users], i) => async () => {
      if (users && i > 0) await save(workspace, "a.txt", await changed(users, "user"));
      return edit("a.txt", await textAt(workspace, "a.txt"), await changed(own, "agent"));
    });
    await act(failing, calls, { signal: controller.signal }).catch((error) => assert.equal(error.message, "Stopped"));
    const wrote = (await new CodingAgent({ workspace }).history()).some(({ files }) => files.length > 0);
    for (const one of user) await save(workspace, "a.txt", await changed(one, "user"));
    const users = (await textAt(workspace, "a.txt")).match(/user \d+\n/g) ?? [];

    const agent = new CodingAgent({ workspace });
    const first = await agent.rollback();
    const { copies } = first.conflicts.length > 0 ? await agent.rollback({ [last]: true }) : first;
    const now = await textAt(workspace, "a.txt");
    const kept = [now, ...(await Promise.all([...first.copies, ...copies].map((copy) => stored(workspace, copy))))];
    outcomes.add(first.conflicts.length > 0 ? last : first.copies.length > 0 ? "merged" : "restored");
    if (wrote) assert.ok(kept.includes(original));
    for (const text of users) assert.ok(kept.some((copy) => copy.includes(text)));
    if (first.conflicts.length === 0) assert.doesNotMatch(now, /agent/);
    assert.deepEqual(await agent.history(), []);
  };
  await fc.assert(fc.asyncProperty(scenario, holds), { seed: 13, numRuns: 400 });
  assert.equal(outcomes.size, 4);
});
