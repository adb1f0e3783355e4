// What every workspace must do, alone and under the agent. It imports nothing of Node's, so it runs in a page too.
// A case is `{ name, run(create) }`. `create(files)` gives a fresh workspace that holds these texts or bytes, by path.
import { CodingAgent, projectFiles } from "../../dist/bindings/coding/index.js";
import { scriptedModel } from "../../dist/bindings/testing.js";

const utf8 = (text) => new TextEncoder().encode(text);
const latin1 = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

export const call = (tool, args = {}) => ({ tool, args });
export const read = (path) => call("read_file", { path });
export const write = (path, content) => call("write_file", { path, content });
export const edit = (path, old, replacement) => call("edit_file", { path, old, new: replacement });
export const finish = (answer = "Done.") => call("finish", { answer });

/** Has a scripted model make these calls and then finish, with permission to write. */
export function act(workspace, calls, { task = "Do the work", ...options } = {}, settings = {}) {
  const model = scriptedModel([...calls, finish(), finish(), finish()]);
  return new CodingAgent({ workspace, model, ...settings }).run(task, { write: true, maxSteps: 0, ...options });
}

export const rollBack = (workspace) => new CodingAgent({ workspace }).rollback();

export async function textAt(workspace, path) {
  const bytes = await workspace.read(path);
  return bytes && new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

/** Every folder, and every file's bytes. */
export async function snapshot(workspace, folder = "") {
  const tree = {};
  for (const { name, kind } of (await workspace.list(folder)).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = folder ? `${folder}/${name}` : name;
    if (kind === "file") tree[name] = Array.from(await workspace.read(path)).join();
    else if (kind === "folder" && name !== ".git") tree[name] = await snapshot(workspace, path);
  }
  return tree;
}

function same(actual, expected) {
  const show = (value) => JSON.stringify(value instanceof Uint8Array ? Array.from(value) : value);
  if (show(actual) !== show(expected)) throw new Error(`Expected ${show(expected)}, and got ${show(actual)}`);
}

function matches(text, pattern) {
  if (!pattern.test(text)) throw new Error(`Expected ${pattern}, and got ${JSON.stringify(text)}`);
}

const cases = (byName) => Object.entries(byName).map(([name, run]) => ({ name, run }));
const ODD_NAME = "папка [1]/a b (2).txt";

export const workspaceCases = cases({
  async "files are read, listed, written and removed"(create) {
    const workspace = await create({ "a.txt": "one", "src/b.txt": "" });
    const everyByte = Uint8Array.from({ length: 256 }, (_, byte) => byte);
    await workspace.write(ODD_NAME, everyByte);
    same(await workspace.read(ODD_NAME), everyByte);
    same(await projectFiles(workspace), ["a.txt", "src/b.txt", ODD_NAME]);
    same(await workspace.list("src"), [{ name: "b.txt", kind: "file" }]);
    same([(await workspace.stat("a.txt")).size, (await workspace.stat("src")).kind], [3, "folder"]);
    same((await workspace.stat("")).kind, "folder");
    for (const missing of ["no.txt", "no/no.txt", "a.txt/no"]) {
      same([await workspace.stat(missing), await workspace.read(missing)], [undefined, undefined]);
      await workspace.remove(missing);
    }
    await workspace.remove("src");
    same(await workspace.read("src/b.txt"), []);
    await workspace.remove("src/b.txt");
    await workspace.remove("src");
    same(await workspace.stat("src"), undefined);
  },

  async "storage keeps bytes apart from the project"(create) {
    const workspace = await create({});
    same(await workspace.storage.read("key"), undefined);
    await workspace.storage.write("key", utf8("a longer value"));
    await workspace.storage.write("key", latin1("\xff\0"));
    same(await workspace.storage.read("key"), [255, 0]);
    same(await projectFiles(workspace), []);
    await workspace.storage.remove("key");
    await workspace.storage.remove("key");
    same(await workspace.storage.read("key"), undefined);
  },

  async "lists and searches skip what is ignored, installed, built or secret"(create) {
    const hidden = ["out/a.py", "src/gen.py", "src/node_modules/x/a.js", "dist/a.js", ".env", "certs/A.PEM"];
    const files = Object.fromEntries([...hidden, "src/build/a.py", "notes.md"].map((path) => [path, "needle\n"]));
    const workspace = await create({ ...files, ".gitignore": "out/\r\n", "src/.gitignore": "gen.py" });
    const calls = [call("list_files", { path: "**/*.{py,js,md}" }), call("grep", { pattern: "ne+dle" })];
    const { steps } = await act(workspace, [...calls, call("grep", { pattern: "\\w{6}$", path: "src" })]);
    same(steps[0].output, "notes.md (7 bytes)\nsrc/build/a.py (7 bytes)");
    same(steps[1].output, "notes.md:1: needle\nsrc/build/a.py:1: needle");
    same(steps[2].output, "src/build/a.py:1: needle");
  },

  async "paths outside the project, git's data and secrets are refused"(create) {
    const workspace = await create({ "a.txt": "a", ".env": "KEY=1", ".env.example": "KEY=" });
    const before = await snapshot(workspace);
    for (const path of ["../x.txt", "a/../../x.txt", ".git/config", "sub/.GIT/hooks/x", ".env", "./.Env.local"]) {
      const { steps } = await act(workspace, [read(path), write(path, "x")]);
      for (const { error } of steps.slice(0, 2)) matches(error, /outside the project|git's own data|secrets/);
    }
    same((await act(workspace, [read(".env.example")])).steps[0].output, ".env.example (1 line):\nKEY=");
    same(await snapshot(workspace), before);
  },

  async "an edit changes only the matched bytes"(create) {
    const edits = [
      ["x\n", "x", "$& $$ $' $1", "$& $$ $' $1\n"],
      ["a\nb\r\nc\r\nd\n", "b\nc", "B\nC", "a\nB\r\nC\r\nd\n"],
      ["x=1\n# \xe9\n", "1", "2", "x=2\n# \xe9\n"],
      ["x=1\r\n# \xcf\xf0\xe8\xe2\xe5\xf2", "1", "2", "x=2\r\n# \xcf\xf0\xe8\xe2\xe5\xf2"],
      ["\xef\xbb\xbfx=1", "x=1", "x=2", "\xef\xbb\xbfx=2"],
      ["\xff\xfex\0=\x001\0", "1", "2", "\xff\xfex\0=\x001\0"],
    ];
    for (const [before, old, replacement, after] of edits) {
      const workspace = await create({ "a.txt": latin1(before) });
      await act(workspace, [edit("a.txt", old, replacement)]);
      same(await workspace.read("a.txt"), latin1(after));
      await rollBack(workspace);
      same(await workspace.read("a.txt"), latin1(before));
    }
  },

  async "rollback undoes one run at a time, and leaves the user's work"(create) {
    const workspace = await create({ "a.txt": "1", "b.txt": "1", ".gitignore": "*.log\n", "data/x.log": "1" });
    const start = await snapshot(workspace);
    await act(workspace, [edit("a.txt", "1", "2"), write(ODD_NAME, "new"), edit("data/x.log", "1", "2")]);
    await act(workspace, [edit(".gitignore", "*.log", "data/"), edit("a.txt", "2", "3")], { task: "Second" });
    await act(workspace, [read("a.txt")]);
    await workspace.write("notes.txt", utf8("mine"));

    same(await rollBack(workspace), {
      task: "Second",
      text: "Rolled back.\nRestored: .gitignore, a.txt",
      restored: [".gitignore", "a.txt"],
      removed: [],
      conflicts: [],
      copies: [],
    });
    same(await textAt(workspace, "a.txt"), "2");
    same((await rollBack(workspace)).removed, [ODD_NAME]);
    same(await rollBack(workspace), {
      task: null,
      text: "There is no run to undo.",
      restored: [],
      removed: [],
      conflicts: [],
      copies: [],
    });
    same(await textAt(workspace, "notes.txt"), "mine");
    await workspace.remove("notes.txt");
    same(await snapshot(workspace), start);
  },

  async "a file that the user changed since is a conflict, and is kept"(create) {
    const workspace = await create({ "a.txt": "1", "b.txt": "1" });
    await act(workspace, [edit("a.txt", "1", "2"), edit("b.txt", "1", "2"), write("c.txt", "new")]);
    for (const path of ["a.txt", "c.txt"]) await workspace.write(path, utf8("mine"));
    const { restored, conflicts } = await rollBack(workspace);
    same([restored, conflicts], [["b.txt"], ["a.txt", "c.txt"]]);
    same([await textAt(workspace, "a.txt"), await textAt(workspace, "c.txt")], ["mine", "mine"]);
  },

  async "a run's diff shows what it changed"(create) {
    const workspace = await create({ "a.txt": "1\n" });
    const { id, changedFiles } = await act(workspace, [edit("a.txt", "1", "2"), write("b.txt", "ü\n")]);
    await act(workspace, [edit("a.txt", "2", "3")]);
    same(changedFiles, ["a.txt", "b.txt"]);
    same(await new CodingAgent({ workspace }).diff(id), [
      { path: "a.txt", created: false, diff: "--- a/a.txt\n+++ b/a.txt\n@@ -1,1 +1,1 @@\n-1\n+2\n" },
      { path: "b.txt", created: true, diff: "--- /dev/null\n+++ b/b.txt\n@@ -0,0 +1,1 @@\n+ü\n" },
    ]);
  },

  async "a rename loads its grammar, and follows scopes"(create) {
    const workspace = await create({ "a.py": "def get(d):\n    return d.get(get)\n" });
    const model = scriptedModel([], { grammar: true });
    await new CodingAgent({ workspace, model }).run("Rename get to fetch", { write: true });
    same(await textAt(workspace, "a.py"), "def fetch(d):\n    return d.get(fetch)\n");
  },

  async "indexing again embeds only what changed"(create) {
    const workspace = await create({ "a.txt": "apples", "b.txt": "bread", ".env": "apples" });
    const embedded = [];
    const embed = (texts) => texts.map((text) => embedded.push(text) && [/apples/.test(text) ? 1 : 0, 0.1]);
    const model = scriptedModel([call("search_code", { query: "apples" }), finish()]);
    const agent = new CodingAgent({ workspace, model, embedder: { id: "fruit", embed } });
    same(await agent.index(), { files: 2, chunks: 2, embedded: 2 });
    await workspace.write("b.txt", utf8("butter"));
    same([(await agent.index()).embedded, embedded.slice(2)], [1, ["b.txt\nbutter\n"]]);
    same((await agent.run("Find them")).steps[0].output, "a.txt:1-1\napples\n\nb.txt:1-1\nbutter\n");
  },
});

/** A repository with these files committed. */
async function committed(create, files) {
  const workspace = await create(files);
  await new CodingAgent({ workspace }).initGit();
  await workspace.git.commit(Object.keys(files), "Start");
  return workspace;
}

const statusOf = async ({ git }) => (await git.status()).map(({ path, status }) => `${status} ${path}`).sort();

/** For a workspace that has git. `create` gives one that is not in a repository yet. */
export const gitCases = cases({
  async "git is initialised, switched off and on"(create) {
    const agent = new CodingAgent({ workspace: await create({ "a.txt": "1" }) });
    same(await agent.gitState(), "none");
    await agent.initGit();
    same([await agent.gitState(), await statusOf(agent.workspace)], ["on", ["untracked a.txt"]]);
    same(await agent.workspace.git.committed("a.txt"), undefined);
    agent.useGit = false;
    same(await agent.gitState(), "off");
  },

  async "status and diff show changes, and no secret"(create) {
    const workspace = await committed(create, { "a.txt": "1\n", "gone.txt": "x\n", ".env": "KEY=old\n" });
    await workspace.write("a.txt", utf8("22\n"));
    await workspace.write(".env", utf8("KEY=newer\n"));
    await workspace.write(ODD_NAME, utf8("new\n"));
    await workspace.remove("gone.txt");
    same((await workspace.git.tracked()).sort(), [".env", "a.txt", "gone.txt"]);
    const { steps } = await act(workspace, [call("git_status"), call("git_diff")], { write: false });
    same(steps[0].output.split("\n").sort(), ["deleted: gone.txt", "modified: a.txt", `untracked: ${ODD_NAME}`]);
    for (const part of [/-1\n\+22\n/, /-x\n/, /\+new\n/, /^(?![\s\S]*KEY)/]) matches(steps[1].output, part);
  },

  async "a checkpoint changes nothing that git reports"(create) {
    const workspace = await committed(create, { "a.txt": "1", "b.txt": "1" });
    await workspace.write("b.txt", utf8("22"));
    const events = [];
    await act(workspace, [write("c.txt", "new")], { onEvent: (event) => events.push(event) });
    same(
      events.filter(({ type }) => type === "notice"),
      [],
    );
    same(await statusOf(workspace), ["modified b.txt", "untracked c.txt"]);
    same(await workspace.git.committed("b.txt"), utf8("1"));
  },

  async "a commit holds only the agent's own changes"(create) {
    const workspace = await committed(create, { "a.txt": "1", "b.txt": "1", "c.txt": "1" });
    await workspace.write("b.txt", utf8("1 mine"));
    await workspace.remove("c.txt");
    await act(workspace, [edit("a.txt", "1", "22"), edit("b.txt", "1", "22")]);
    const commit = (message) => call("git_commit", { message });
    const { steps } = await act(workspace, [write(ODD_NAME, "new"), commit("Change a"), commit("Again")]);
    matches(steps[1].output, /^Committed a\.txt, папка.* Left out.*: b\.txt$/);
    matches(steps[2].output, /nothing to commit/);
    same(await workspace.git.committed("a.txt"), utf8("22"));
    same(await statusOf(workspace), ["deleted c.txt", "modified b.txt"]);
  },
});
