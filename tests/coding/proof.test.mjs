// "Passed" is proved, with the real runners.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nodeWorkspace } from "pipit-agent/node";
import { act, call, edit, finish, write } from "../support/workspace-suite.mjs";
import { diskWorkspace, writeFiles } from "./projects.mjs";
import { projectFor, RUNNERS } from "./runners.mjs";

const npm = (script) => JSON.stringify({ scripts: { test: script } });

for (const [runner, { source }] of Object.entries(RUNNERS)) {
  test(`${runner}: a test that breaks beside an old failure is sent back, and once mended the run has passed`, async () => {
    const root = projectFor(runner, { first: 1, old: 2, last: 3, free: 4 }, { first: 1, old: 0, last: 3 });
    const ends = [];
    const calls = [edit(source, "last = 3", "last = 5"), finish(), edit(source, "last = 5", "last = 2 + 1")];
    const result = await act(await nodeWorkspace(root), calls, {
      onEvent: (event) =>
        event.type === "tests-end" && ends.push(event.failing.map((name) => /old|last|$/.exec(name)[0]).sort()),
    });
    assert.deepEqual(ends, [["old"], ["last", "old"], ["old"]], result.text);
    assert.equal(result.status.line, "[agent | 4 steps | tests passed, 1 already failing]");
  });
}

test("a new compile error in Go is no old failure", async () => {
  const root = projectFor("go test", { first: 1, old: 2 }, { first: 1, old: 0 });
  const { stop, verification, steps } = await act(await nodeWorkspace(root), [
    edit("m.go", "first = 1", "first = nope"),
    call("run_tests"),
  ]);
  assert.deepEqual([stop, verification], ["tests-failed", "failed"]);
  assert.match(steps[1].output, /undefined: nope/);
});

test("under pytest, a subtest that fails in place of another is not taken for it", async () => {
  const root = writeFiles(projectFor("unittest", { one: 1, two: 2 }, { one: 7, two: 2 }), {
    "conftest.py": "",
    "tests/test_other.py": "def test_other(): pass\n",
  });
  const { verification } = await act(await nodeWorkspace(root), [edit("m.py", "one = 1\ntwo = 2", "one = 7\ntwo = 3")]);
  assert.equal(verification, "unproven");
});

test("what cannot be shown gets another word", async () => {
  const head = "const t = require('node:test'), A = require('assert'), m = require('./m.js');";
  const files = {
    "m.js": "exports.a = 1;\n",
    "a.test.js": `${head} t('fine', () => {}); t('old', () => A.fail());`,
    "b.test.js": `${head} t('a', { skip: m.a === 2 }, () => {}); t('b', () => {});`,
    "own.js": "console.log('  2 passing\\n  1 failing'); process.exit(1)",
  };
  const verdicts = {
    "node --test a.test.js && node --test b.test.js": ["unproven", /do not show that nothing broke/],
    "node --test b.test.js": ["unproven", /No longer run: a\n/],
    "node own.js": ["failed", /do not show that nothing broke/],
    "node --test --test-name-pattern=none a.test.js": ["syntax-only", /Changed/],
    "node m.js": ["passed", /npm test/],
  };
  for (const [script, [verification, text]] of Object.entries(verdicts)) {
    const result = await act(await diskWorkspace({ ...files, "package.json": npm(script) }), [edit("m.js", "1", "2")]);
    assert.equal(result.verification, verification, script);
    assert.match(result.text, text, script);
  }
});

test("a command that is node --test has its tests named and counted", async () => {
  const files = {
    "m.js": "exports.a = 1;\n",
    "m.test.js": "require('node:test')('one', () => require('assert').equal(require('./m.js').a, 1));",
  };
  const run = async (testCommand) => act(await diskWorkspace(files, { testCommand }), [edit("m.js", "1", "2")]);
  assert.match((await run("node --test")).text, /Failing: one$/);
  assert.equal((await run("node --test --test-name-pattern=none")).verification, "syntax-only");
});

test("code that ends the runner early has not passed", async () => {
  const root = projectFor("pytest", { first: 1 }, { first: 1 });
  const { verification, text } = await act(await nodeWorkspace(root), [
    edit("m.py", "first = 1", "import os; os._exit(0)"),
  ]);
  assert.equal(verification, "unproven");
  assert.match(text, /No longer run: test_m.py::test_first/);
});

test("a file that the user saves after the last test run is tested too", async () => {
  const root = projectFor("unittest", { first: 1, free: 2 }, { first: 1 });
  const userSaves = () =>
    writeFiles(root, { "tests/test_m.py": "import unittest\nraise Exception(unittest.TestCase)" }) && finish();
  const calls = [edit("m.py", "free = 2", "free = 3"), call("run_tests"), userSaves];
  assert.equal((await act(await nodeWorkspace(root), calls)).verification, "failed");
});

test("the first test that a run writes is found and counts", async () => {
  const tests = "import unittest\nclass T(unittest.TestCase):\n    def test_a(self): pass\n";
  assert.equal((await act(await diskWorkspace(), [write("tests.py", tests)])).verification, "passed");
});
