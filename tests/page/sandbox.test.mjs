// Tests that run in the page: node:test's API and real pytest, in the sandbox.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pythonFolder } from "../../demo/lib/python.mjs";
import { openPage } from "../support/browser.mjs";

const IMPORTS =
  'import assert from "node:assert/strict";\nimport { describe, it, test, before, beforeEach, afterEach } from "node:test";\n';
const MANIFEST = JSON.stringify({ type: "module", scripts: { test: "node --test" } });

let browser;
before(async () => {
  browser = await openPage({ files: { "/python/": await pythonFolder() } });
  await browser.page.evaluate(async () => void Object.assign(window, await import("/tests/page/projects.mjs")));
});
after(() => browser.close());

function run(framework, files, args = [], options = { python: "/python" }) {
  const work = async ([framework, files, args, options]) => {
    const { tests } = await create.opfs(files, undefined, options);
    const { signal } = new AbortController();
    return tests.run({ framework, args }, { signal }).catch(({ code, message }) => ({ code, message }));
  };
  return browser.page.evaluate(work, [framework, files, args, options]);
}

const verdicts = (tap) => Array.from(tap.matchAll(/^\s*(ok|not ok) \d+ - (.*)/gm), ([, ok, name]) => `${ok} ${name}`);

test("each test gets the verdict that Node gives it", async (context) => {
  const files = {
    "package.json": MANIFEST,
    "even.js": '\uFEFFimport { odd } from "./odd.js";\r\nexport const even = (n) => n === 0 || odd(n - 1);',
    "odd.js": 'import { even } from "./even.js";\nexport function odd(n) { return n !== 0 && even(n - 1); }',
    "old.cjs": 'module.exports = { answer: require("./данные 1.json").answer };',
    "данные 1.json": '{"answer": 42}',
    "a.test.js": `${IMPORTS}import { even } from "./even.js";
      import old from "./old.cjs";
      const late = await Promise.resolve(7);
      test("cycles", () => assert.ok(even(4)));
      test("CommonJS and await", () => assert.deepEqual([old.answer, late], [42, 7]));
      test("strictness", () => assert.deepEqual({ a: 1 }, { a: "1" }));
      test("sets", () => assert.deepEqual(new Set([1, 2]), new Set([2, 1])));
      test("rejects", () => assert.rejects(async () => { throw new RangeError("no"); }, RangeError));
      test("throws nothing", () => assert.throws(() => {}));
      test("late failure", async () => { await new Promise((go) => setTimeout(go, 5)); assert.fail("late"); });
      test("callback", (t, done) => { setTimeout(() => done(new Error("no")), 1); });
      test("slow", { timeout: 10 }, () => new Promise((go) => setTimeout(go, 500)));
      test("URLs", () => assert.deepEqual(new URL("http://a/1"), new URL("http://a/2")));
      test("same URL", () => assert.deepEqual(new URL("1", "http://a/"), new URL("http://a/1")));
      test("globals", () => new Promise(setImmediate).then(() => assert.equal(Buffer.from("é").toString("hex"), "c3a9")));
      test.skip("skipped", () => assert.fail());
      test("unfinished", { todo: true }, () => assert.fail());
      test("parent", async (t) => { await t.test("child", () => assert.match("abc", /b/)); });
      describe("suite", () => {
        const log = [];
        before(() => log.push("before"));
        beforeEach(() => log.push("each"));
        afterEach(() => log.push("after"));
        it("first", () => assert.equal(log.join(), "before,each"));
        it("second", () => assert.equal(log.join(), "before,each,after,each"));
      });`,
  };
  const folder = mkdtempSync(join(tmpdir(), "pipit-page-"));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const node = spawnSync(process.execPath, ["--test-reporter=tap", "a.test.js"], {
    cwd: folder,
    env: {},
    encoding: "utf8",
  });

  const { exitCode, output } = await run("npm", files);
  assert.deepEqual(
    verdicts(output),
    verdicts(node.stdout).filter((line) => line !== "ok suite"),
  );
  assert.deepEqual([exitCode, verdicts(output).length], [node.status, 18]);
  assert.match(output, /not ok 3 - strictness[\s\S]*?a\.test\.js:8:/);
});

test("a file's exit code counts, as in Node", async () => {
  const scripts = {
    a: "process.exitCode = 1;",
    b: "process.exit(2);",
    c: "process.exit(0); throw new Error();",
    d: "",
  };
  const files = Object.fromEntries(Object.entries(scripts).map(([name, code]) => [`${name}.test.js`, code]));
  const { exitCode, report } = await run("npm", files);
  assert.deepEqual(
    [exitCode, verdicts(report)],
    [1, ["not ok a.test.js", "not ok b.test.js", "ok c.test.js", "ok d.test.js"]],
  );
});

test("arguments choose files and tests", async () => {
  const tests = (...names) => IMPORTS + names.map((name) => `test("${name}", () => {});`).join("\n");
  const files = { "package.json": MANIFEST, "test/a.js": tests("red", "blue"), "b.test.mjs": tests("green") };
  assert.match((await run("npm", files)).output, /# pass 3\n/);
  const { output } = await run("npm", files, ["--test-name-pattern=blue", "test"]);
  assert.deepEqual(verdicts(output), ["ok red # SKIP", "ok blue"]);
});

test("a file that cannot load, or that leaves a rejection behind, fails and says why", async () => {
  const { exitCode, output } = await run("npm", {
    "package.json": MANIFEST,
    "broken.js": "export const a = ;",
    "a.test.js": 'import "./broken.js";',
    "b.test.js": 'import "node:fs";',
    "c.test.js": 'import "./missing.js";',
    "d.test.js": 'Promise.reject(new Error("forgotten"));',
  });
  assert.deepEqual([exitCode, verdicts(output)], [1, ["a", "b", "c", "d"].map((name) => `not ok ${name}.test.js`)]);
  for (const cause of [/SyntaxError: broken\.js/, /imports "node:fs"/, /Cannot find module/, /forgotten/])
    assert.match(output, cause);
});

test("tests that cannot be started say how to put that right", async () => {
  const jest = await run("npm", { "package.json": JSON.stringify({ scripts: { test: "jest" } }) });
  assert.match(jest.message, /"jest", and a page can run only "node --test"/);
  assert.match((await run("pytest", {}, [], {})).message, /the option `python`/);
  assert.match((await run("pytest", {}, [], { python: "/nowhere/" })).message, /nowhere\/.*answered 404/);
});

test("tests have an opaque origin, no storage, and no way to a server", async (context) => {
  let requests = 0;
  const server = createServer((_, response) => response.writeHead(200, { "access-control-allow-origin": "*" }).end());
  server.on("connection", () => requests++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  const host = `127.0.0.1:${server.address().port}`;
  const { output } = await run("npm", {
    "a.test.js": `${IMPORTS}
      test("origin", () => assert.equal(self.origin, "null"));
      test("files", () => assert.rejects(async () => navigator.storage.getDirectory()));
      test("database", () => assert.throws(() => indexedDB.open("x")));
      test("fetch", () => assert.rejects(fetch("http://${host}/")));
      test("import", () => assert.rejects(eval('imp' + 'ort("http://${host}/a.js")')));
      test("socket", () => assert.rejects(new Promise((onopen, onerror) => Object.assign(new WebSocket("ws://${host}/"), { onopen, onerror }))));`,
  });
  assert.match(output, /# pass 6\n# fail 0/);
  assert.equal(requests, 0);
});

test("a test that loops and prints forever is ended at the agent's time limit", async () => {
  const files = { "package.json": MANIFEST, "a.test.js": 'for (;;) console.log("again");' };
  const step = await browser.page.evaluate(async (files) => {
    const { steps } = await act(await create.opfs(files), [call("run_tests")], { write: false, testTimeout: 3000 });
    return steps[0];
  }, files);
  assert.match(step.output, /stopped at the time limit of 3 s/);
  assert.equal(await browser.page.locator("iframe").count(), 0);
});

test("pytest runs with fixtures and packages, and each run starts afresh", async () => {
  const files = (answer) => ({
    "lib/__init__.py": "",
    "lib/число.py": `\uFEFFANSWER = ${answer}\r\n`,
    "tests/conftest.py": "import pytest\n@pytest.fixture\ndef wanted(): return 42",
    "tests/test_a.py": `import builtins, pytest
from lib.число import ANSWER
def test_answer(wanted): assert ANSWER == wanted
@pytest.mark.parametrize("text", ["a", "ü"])
def test_files(tmp_path, capsys, text):
    (tmp_path / "f").write_text(text)
    print((tmp_path / "f").read_text())
    assert capsys.readouterr().out == text + "\\n"
def test_fresh():
    assert not hasattr(builtins, "seen")
    builtins.seen = True`,
  });
  const failing = await run("pytest", files(41), ["-q"]);
  assert.match(failing.output, /FAILED tests\/test_a\.py::test_answer - assert 41 == 42\n1 failed, 3 passed/);
  const passing = await run("pytest", files(42), ["-q"]);
  assert.deepEqual([failing.exitCode, passing.exitCode], [1, 0]);
  assert.match(failing.report, /name="test_answer" file="tests\/test_a.py"[^>]*><failure/);
});
