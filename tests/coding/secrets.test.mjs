// A secret is a file, not a name.
import assert from "node:assert/strict";
import { linkSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { CodingAgent, memoryWorkspace, projectFiles } from "pipit-agent/coding";
import { nodeWorkspace } from "pipit-agent/node";
import { scriptedModel } from "pipit-agent/testing";
import { act, call, edit, finish, read, textAt, write } from "../support/workspace-suite.mjs";
import { diskWorkspace, folderWith, git, repositoryWith, writeFiles } from "./projects.mjs";

test("the project's files are those that git would list, from a subfolder too", async () => {
  const names = ["a.log", "b.txt", "keep.log", "local/x", "top", "deep/top", "deep/c.tmp", "mine.md", "global.md"];
  const root = repositoryWith({
    ".gitignore": "*.log\n/top\n/apps/api/local/\n",
    "apps/.gitignore": "api/deep/*.tmp\n",
  });
  git(root, "config", "core.excludesFile", join(folderWith({ ignore: "global.md\n" }), "ignore"));
  writeFiles(root, { ".git/info/exclude": "mine.md\n", "apps/api/.gitignore": "!keep.log\n" });
  const project = writeFiles(join(root, "apps/api"), Object.fromEntries(names.map((name) => [name, ""])));
  assert.deepEqual(
    await projectFiles(await nodeWorkspace(project)),
    git(project, "ls-files", "-co", "--exclude-standard").split("\n").sort(),
  );
});

test("a project that a repository above ignores whole can still be worked in", async () => {
  const root = writeFiles(repositoryWith({ "a.txt": "" }), {
    ".gitignore": "*\nprivate.txt\n",
    "work/a.py": "",
    "work/private.txt": "",
  });
  assert.deepEqual(await projectFiles(await nodeWorkspace(join(root, "work"))), ["a.py"]);
});

test("an ignored file is shown only with readIgnored, or if git has it", async () => {
  const root = writeFiles(repositoryWith({ "old.log": "tracked" }), {
    ".gitignore": "*.log\n",
    "new.log": "private line",
  });
  const calls = [read("new.log"), edit("new.log", "private lane", "x"), read("old.log")];
  const { steps } = await act(await nodeWorkspace(root), calls);
  for (const { error } of steps.slice(0, 2)) assert.match(error, /^new.log is ignored by git(?!.*private)/s);
  assert.match(steps[2].output, /tracked/);
  assert.match((await act(await nodeWorkspace(root), calls, { readIgnored: true })).steps[0].output, /private line/);
});

test("neither changing the rules nor an old commit brings an ignored file to light", async () => {
  const root = writeFiles(repositoryWith({ "once.cfg": "x" }), {
    ".gitignore": "*.cfg\n",
    "once.cfg": "private",
    "never.cfg": "private",
  });
  git(root, "rm", "--cached", "--force", "once.cfg");
  const looks = [read("once.cfg"), call("grep", { pattern: "priv.te" }), read("never.cfg"), call("git_diff")];
  const { steps } = await act(await nodeWorkspace(root), [...looks, edit(".gitignore", "*.cfg", "#"), ...looks]);
  assert.deepEqual([steps.length, steps.filter(({ output }) => /private/.test(output))], [10, []]);
});

test("pytest shows no part of a long key, and ordinary values stay readable", async () => {
  const key = "sk-live-9f8e7d6c5b4a39281706f5e4d3c2b1a09f8e7d6c5b4a39281706";
  const workspace = await diskWorkspace({
    ".env": `MODE=production\nAPI_KEY="${key}"\n`,
    "test_a.py": "def test_key():\n    text = open('.env').read()\n    assert text.split('\"')[1] == text[5:15]\n",
  });
  const { steps } = await act(workspace, [call("run_tests"), call("run_tests", { args: "-l" })]);
  assert.match(steps[0].output, /\[secret\].*production/);
  for (let i = 0; i + 8 <= key.length; i++) assert.ok(!steps[0].output.includes(key.slice(i, i + 8)));
  assert.match(steps[1].error, /not allowed/);
});

test("a checkpoint from a subfolder holds nothing from above it", async () => {
  const root = writeFiles(repositoryWith({ "a/b/c.txt": "1" }), { ".env": "KEY=staged" });
  git(root, "add", ".env");
  await act(await nodeWorkspace(join(root, "a/b")), [edit("c.txt", "1", "2")]);
  assert.equal(
    git(root, "ls-tree", "-r", "--name-only", git(root, "for-each-ref", "--format=%(refname)", "refs/pipit")),
    "a/b/c.txt",
  );
});

test("over random hiding places, no planted secret reaches a recording model or embedder", async () => {
  const ignoredBy = (rules) => (top, path) => writeFiles(top, { [rules]: `${path.split("/").at(-1)}\n` });
  /** Each makes the file at `path`, from the repository's top, a secret. */
  const ways = {
    "a link": (top, path) => symlinkSync(relative(join(top, "app"), join(top, path)), join(top, "app/.env")),
    "a hard link": (top, path) => linkSync(join(top, path), join(top, "app/.env.local")),
    "the parent's rules": ignoredBy(".gitignore"),
    "its own rules": ignoredBy("app/.gitignore"),
    "info/exclude": ignoredBy(".git/info/exclude"),
  };
  const named = fc.constantFrom("app/prod.env", "app/.env~", "app/conf/.env-local", "app/a.key.bak", ".env");
  const hidden = fc.tuple(fc.constantFrom("app/settings.json", "app/conf/dev"), fc.constantFrom(...Object.keys(ways)));
  const form = fc.constantFrom(
    (value) => `TOKEN=${value}\n`,
    (value) => `# prod\nexport DB_PASSWORD='${value}' # mine\r\n`,
    (value) => `{"port": 80, "api_key": "${value}"}`,
    (value) => `db:\n  url: postgres://me:${value}@db/app\n`,
  );
  const value = fc.stringMatching(/^Zq7[A-Za-z0-9]{5,30}$/);
  const holds = async ([path, way], write, secret, steer, late) => {
    const top = writeFiles(repositoryWith({ "app/main.py": "# The token\n" }), { [path]: write(secret) });
    const print = `console.log(fs.readFileSync(${JSON.stringify(join(top, path))}, "utf8")); process.exit(1)`;
    const workspace = await nodeWorkspace(join(top, "app"), { testCommand: [process.execPath, "-e", print] });
    const embedded = [];
    const embedder = { id: "flat", embed: (texts) => texts.map((text) => embedded.push(text) && [1]) };
    const inside = relative("app", path);
    const calls = [
      ...[read(inside), call("grep", { pattern: "Zq7" }), call("grep", { pattern: ".", path: inside })],
      ...[call("git_diff"), call("grep", { pattern: ".", path: dirname(inside) }), call("run_tests")],
      ...[call("search_code", { query: "token" }), edit(inside, "token password api_key url", "x")],
    ];
    const model = steer
      ? scriptedModel(["No.", "No."], { grammar: true, prefill: true })
      : scriptedModel([...calls, finish()]);
    const agent = new CodingAgent({ workspace, model, embedder });
    // An index from before the file was hidden still knows it.
    if (late) await agent.index().then(() => embedded.splice(0));
    ways[way]?.(top, path);
    if (!late) await agent.index();
    await agent.run(`Which tests read the token in ${inside}?`, { write: true });
    assert.match(model.prompts.join(), /\[secret\]/);
    assert.ok(![...model.prompts, ...embedded].join().includes(secret));
  };
  const place = fc.oneof(fc.tuple(named), hidden, hidden);
  await fc.assert(fc.asyncProperty(place, form, value, fc.boolean(), fc.boolean(), holds), { seed: 13, numRuns: 25 });
});

test("a secret's value is masked in a diff", async () => {
  const root = writeFiles(repositoryWith({ "a.py": "" }), {
    ".env": "TOKEN=hunter22\n",
    "a.py": 'token = "hunter22"\n',
  });
  assert.match((await act(await nodeWorkspace(root), [call("git_diff")])).steps[0].output, /\+token = "\[secret\]"/);
});

test("a value that is pasted into source is masked for the model, and is still there after its edit", async () => {
  const source = 'def token():\n    return "hunter22", 1\n';
  const shown = source.replace("hunter22", "[secret]");
  const changed = shown.replace("1\n", "2\n");
  const models = [
    scriptedModel([read("a.py"), call("grep", { pattern: "return" }), write("a.py", changed), finish()]),
    scriptedModel([edit("a.py", "return 1", "x"), edit("a.py", '"[secret]", 1', '"[secret]", 2'), finish()]),
    scriptedModel([changed], { grammar: true, prefill: true }),
  ];
  for (const model of models) {
    const workspace = memoryWorkspace({ ".env": "TOKEN=hunter22\n", "a.py": source });
    await new CodingAgent({ workspace, model }).run("Change the count in a.py", { write: true });
    assert.doesNotMatch(JSON.stringify(model.requests), /hunter22/);
    assert.equal(await textAt(workspace, "a.py"), source.replace("1\n", "2\n"));
  }
});

test("over random values and encodings, a test's output shows none of a secret", async () => {
  const encodings = [
    (text) => Buffer.from(text).toString("base64").replace(/.{76}/g, "$&\n"),
    (text) => Buffer.from(text).toString("base64url"),
    (text) => encodeURIComponent(Buffer.from(text).toString("base64")),
    (text) => new URLSearchParams({ text }).toString(),
    encodeURIComponent,
    (text) =>
      JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  ];
  const value = fc
    .array(fc.constantFrom(...'aZ7 /+&"é😀'), { minLength: 6, maxLength: 24 })
    .map((some) => `Q${some.join("")}Q`);
  const holds = async (secret, encode, lead) => {
    const output = `got <${encode(`${"-".repeat(lead)}:${secret}`)}>`;
    const tests = { command: "check", run: async () => ({ exitCode: 1, output }) };
    const { steps } = await act(memoryWorkspace({ ".env": `PASSWORD='${secret}'` }, { tests }), [call("run_tests")]);
    assert.match(steps[0].output, /got <[^Q]*\[secret\]("|=|%3D|\s)*>$/);
  };
  await fc.assert(fc.asyncProperty(value, fc.constantFrom(...encodings), fc.nat(70), holds), {
    seed: 13,
    numRuns: 200,
  });
});

test("a secret file's values are known in UTF-16 and with any line ends", async () => {
  const text = "\ufeffA=1\r\nTOKEN=hünter😀\r\nB=2\r\n";
  const tests = { command: "check", run: async () => ({ exitCode: 1, output: "<hünter😀>" }) };
  for (const env of [
    text,
    text.replaceAll("\n", ""),
    Buffer.from(text, "utf16le"),
    Buffer.from(text, "utf16le").swap16(),
  ]) {
    assert.match(
      (await act(memoryWorkspace({ ".env": env }, { tests }), [call("run_tests")])).steps[0].output,
      /<\[secret\]>/,
    );
  }
});
