import assert from "node:assert/strict";
import { test } from "node:test";
import { CodingAgent, memoryWorkspace } from "pipit-agent/coding";
import { nodeWorkspace } from "pipit-agent/node";
import { scriptedModel } from "pipit-agent/testing";
import { defaultEmbedder } from "../support/models.mjs";
import { act, call, edit, finish, read, rollBack, textAt, write } from "../support/workspace-suite.mjs";
import { diskWorkspace, git, repositoryWith } from "./projects.mjs";

const numbered = (count, line = (n) => `line ${n}`) =>
  Array.from({ length: count }, (_, i) => `${line(i + 1)}\n`).join("");
const firstStep = async (files, step, options) => (await act(memoryWorkspace(files), [step], options)).steps[0];

test("list_files shows 200 entries, the top ones first, and counts the rest", async () => {
  const files = Object.fromEntries(Array.from({ length: 250 }, (_, i) => [`a/deep/${i}.txt`, ""]));
  const lines = (await firstStep({ ...files, "z.py": "12" }, call("list_files"))).output.split("\n");
  assert.deepEqual(lines.slice(199), ["z.py (2 bytes)", "[51 more files left out. Give a folder or a glob.]"]);
  assert.equal(
    (await firstStep({ "a/b.py": "", "c.js": "" }, call("list_files", { path: "*.py" }))).output,
    "a/b.py (0 bytes)",
  );
});

test("read_file pages a long file, says how to go on, and refuses binaries", async () => {
  const files = { "long.txt": numbered(5000), "image.png": new Uint8Array([137, 80, 0, 1]) };
  const { output } = await firstStep(files, read("long.txt"));
  const [, end, next] = /^long.txt \(lines 1-(\d+) of 5000\):\nline 1\n.*start_line (\d+)\.\]$/s.exec(output);
  assert.equal(Number(next), Number(end) + 1);
  const range = await firstStep(files, "Thought: go on\nAction: read_file long.txt 120-121");
  assert.equal(range.output, "long.txt (lines 120-121 of 5000):\nline 120\nline 121");
  assert.match((await firstStep(files, read("image.png"))).error, /binary/);
  assert.match((await firstStep(files, call("read_file", { path: "long.txt", start_line: 9000 }))).error, /5000 lines/);
});

test("grep stops at 50 matches, takes plain text too, and cannot be made to backtrack", async () => {
  const files = {
    "a.txt": numbered(60),
    "b.py": "\ufefftotal(items[0])\r\nПривет\r\n",
    "c.txt": `${"a".repeat(5000)}!`,
  };
  const grep = async (pattern) => (await firstStep(files, call("grep", { pattern }))).output;
  assert.match(await grep("line"), /^a.txt:1: line 1\n.*a.txt:50: line 50\n\[There are more/s);
  for (const pattern of ["total(", "items[0]", "^total.*\\)$", "(?i)TOTAL", "nothing|tot+al"]) {
    assert.equal(await grep(pattern), "b.py:1: total(items[0])", pattern);
  }
  assert.equal(await grep("(?i)привет"), "b.py:2: Привет");
  assert.equal(await grep("^(a+)+$"), "No matches.");
});

test("no tool says that there is nothing where it has not looked", async () => {
  const files = { "big.log": `needle${"\n".repeat(8 << 20)}`, "wide.txt": Buffer.from("\ufeffneedle", "utf16le") };
  for (const workspace of [memoryWorkspace(files), await diskWorkspace(files)]) {
    const { steps } = await act(workspace, [call("grep", { pattern: "needle" })]);
    assert.equal(steps[0].output, "wide.txt:1: needle\n[Not searched, being over 8 MiB or unreadable: big.log]");
  }
  const elsewhere = "raise ValueError('this is bad input')";
  assert.match(
    (await firstStep({ "a.txt": elsewhere }, edit("a.txt", "return null", elsewhere))).error,
    /not in the file/,
  );

  const root = repositoryWith({ "a.txt": "" });
  git(root, "submodule", "add", repositoryWith({ "lib.txt": "old" }), "sub");
  git(root, "commit", "-m", "Add");
  const { steps } = await act(await nodeWorkspace(root), [
    edit("sub/lib.txt", "old", "new"),
    call("git_status"),
    call("git_diff"),
  ]);
  assert.deepEqual([steps[1].output, /sub\/.*repository of its own/.test(steps[2].output)], ["modified: sub/", true]);
});

test("write_file overwrites only a file that was seen whole, and is as it was seen", async () => {
  const workspace = memoryWorkspace({ "a.txt": numbered(3) });
  const changeOnDisk = async () => {
    await workspace.write("a.txt", Buffer.from("mine\n"));
    return write("a.txt", "new\n");
  };
  const part = call("read_file", { path: "a.txt", end_line: 2 });
  const { steps } = await act(workspace, [
    ...[write("a.txt", "new\n"), part, write("a.txt", "new\n")],
    ...[read("a.txt"), changeOnDisk, read("a.txt"), write("a.txt", "new\n")],
  ]);
  assert.match(steps[0].error, /not seen all of it/);
  assert.match(steps[2].error, /not seen all of it/);
  assert.match(steps[4].error, /changed on disk/);
  assert.equal(steps[6].output, "Changed a.txt.");
  await rollBack(workspace);
  assert.equal(await textAt(workspace, "a.txt"), "mine\n");
});

test("a file saved while its change waits for approval is not overwritten", async () => {
  const workspace = memoryWorkspace({ "a.txt": "1" });
  const approve = () => workspace.write("a.txt", Buffer.from("1 mine")).then(() => true);
  const { steps } = await act(workspace, [edit("a.txt", "1", "2")], { approve });
  assert.match(steps[0].error, /changed on disk/);
  assert.equal(await textAt(workspace, "a.txt"), "1 mine");
});

test("what the user saves between two writes of a run survives rollback", async () => {
  const workspace = memoryWorkspace({ "a.txt": "1" });
  const userSaves = () => workspace.write("a.txt", Buffer.from("2 mine")).then(() => edit("a.txt", "2", "3"));
  await act(workspace, [edit("a.txt", "1", "2"), userSaves]);
  assert.deepEqual((await rollBack(workspace)).conflicts, ["a.txt"]);
  assert.equal(await textAt(workspace, "a.txt"), "3 mine");
});

test("the model never sees a BOM, and an overwrite keeps it and the line endings", async () => {
  const workspace = memoryWorkspace({ "a.py": "\ufeffx=1\r\n" });
  const { steps } = await act(workspace, [read("a.py"), write("a.py", "x=2\ny=3\n")]);
  assert.equal(steps[0].output, "a.py (1 line):\nx=1");
  assert.equal(await textAt(workspace, "a.py"), "\ufeffx=2\r\ny=3\r\n");
});

test("a lazy placeholder is refused, and the same words in a new file are not", async () => {
  const code = numbered(20, (n) => `def f${n}():\n    return ${n}`);
  const workspace = memoryWorkspace({ "a.py": code });
  const { steps, changedFiles } = await act(workspace, [
    ...[read("a.py"), write("a.py", "def f1():\n    return 0\n# ... rest unchanged\n")],
    ...[write("b.js", "let x; // previous value\n// previous value\n"), write("a.pyi", "def f1() -> int:\n    ...\n")],
  ]);
  assert.match(steps[1].error, /edit_file/);
  assert.equal(await textAt(workspace, "a.py"), code);
  assert.deepEqual(changedFiles, ["b.js", "a.pyi"]);
});

test("content is decoded exactly once", async () => {
  const content = String.raw`\title print("a\nb") \\ \u0041`;
  const workspace = memoryWorkspace();
  await act(workspace, [JSON.stringify({ thought: "", tool: "write_file", path: "a.txt", content })]);
  assert.equal(await textAt(workspace, "a.txt"), content);
});

test("the text form carries a write and an edit", async () => {
  const workspace = memoryWorkspace();
  const model = scriptedModel([
    "Thought: create it\nAction: write_file a.py\ndef f():\n    return 1\n",
    "Thought: change it\nAction: edit_file a.py\n---OLD---\n    return 1\n---NEW---\n    return 2\n",
    "Thought: done\nAction: finish I wrote a.py.\nRun python a.py.",
  ]);
  const { text, steps } = await new CodingAgent({ workspace, model }).run("Write f", { write: true });
  assert.equal((await textAt(workspace, "a.py")).trimEnd(), "def f():\n    return 2");
  assert.deepEqual([text, steps[1].thought], ["I wrote a.py.\nRun python a.py.", "change it"]);
});

test("installed packages, added secrets and writes over 1 MiB are refused", async () => {
  const files = { "tools/py/pyvenv.cfg": "", "config/prod.json": "{}" };
  for (const path of ["node_modules/x/a.js", ".venv/a.py", "tools/py/lib/a.py"]) {
    assert.match((await firstStep(files, write(path, "x"))).error, /installed packages/);
  }
  for (const secrets of [["config/prod.*"], ["PROD.json"], ["config/"], ["**/prod.json"]]) {
    assert.match((await firstStep(files, read("config/prod.json"), { secrets })).error, /secrets/);
  }
  await assert.rejects(firstStep(files, read("a"), { secrets: "*.json" }), { code: "invalid-option" });
  assert.match((await firstStep({}, write("a.txt", "x".repeat(2 ** 20 + 1)))).error, /1 MiB/);
});

test("nothing is written when the journal cannot be saved or read", async () => {
  const full = memoryWorkspace({ "a.txt": "1" });
  full.storage.write = () => Promise.reject(new Error("no space left"));
  const newer = memoryWorkspace({ "a.txt": "1" });
  await newer.storage.write("journal", Buffer.from('{"version":99}'));
  for (const [workspace, cause] of [
    [full, /no space left/],
    [newer, /later version/],
  ]) {
    const { steps, changedFiles } = await act(workspace, [edit("a.txt", "1", "2")]);
    assert.match(steps[0].error, cause);
    assert.deepEqual([changedFiles, await textAt(workspace, "a.txt")], [[], "1"]);
  }
  await assert.rejects(rollBack(newer), { code: "store-too-new" });
});

test("a write that fails leaves nothing to roll back", async () => {
  const workspace = memoryWorkspace({ "a.txt": "1" });
  workspace.write = () => Promise.reject(new Error("read-only"));
  assert.match((await act(workspace, [edit("a.txt", "1", "2")])).steps[0].error, /read-only/);
  assert.deepEqual(await new CodingAgent({ workspace }).history(), []);
});

test("search_code finds code by meaning, with a real embedder", async (t) => {
  const { localEmbedder } = await import("pipit-agent/local");
  const embedder = await localEmbedder(await defaultEmbedder());
  t.after(() => embedder.dispose());
  const workspace = memoryWorkspace({
    "a.py": "def send(address, subject, body):\n    smtp.sendmail(address, subject, body)\n",
    "b.py": "def verify(user, password):\n    return sha256(password) == user.password_hash\n",
    "c.py": "def area(radius):\n    return pi * radius ** 2\n",
  });
  const model = scriptedModel([finish(), call("search_code", { query: "where is the login checked" }), finish()]);
  const agent = new CodingAgent({ workspace, model, embedder });
  await agent.run("Look");
  assert.doesNotMatch(model.prompts[0], /search_code/);
  const progress = [];
  await agent.index({ onProgress: ({ done, total }) => progress.push(`${done}/${total}`) });
  assert.deepEqual(progress, ["0/3", "1/3", "2/3", "3/3"]);
  assert.match((await agent.run("Look")).steps[0].output, /^b.py:1-2\ndef verify/);
});

test("an index of another folder is not used, and earns a suggestion", async () => {
  const embedder = { id: "flat", embed: (texts) => texts.map(() => [1]) };
  const first = memoryWorkspace({ "a.txt": "a" });
  await new CodingAgent({ workspace: first, embedder }).index();
  const model = scriptedModel([finish()]);
  const agent = new CodingAgent({ workspace: memoryWorkspace({}, { storage: first.storage }), model, embedder });
  const notices = [];
  await agent.run("Look", { onEvent: ({ type, message }) => type === "notice" && notices.push(message) });
  assert.match(notices.join(), /another folder.*Index the project again/);
  assert.doesNotMatch(model.prompts[0], /search_code/);
  assert.equal(await agent.indexState(), "other-folder");
  assert.deepEqual(await agent.index(), { files: 0, chunks: 0, embedded: 0 });
});
