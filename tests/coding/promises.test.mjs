// Over random projects, edits, user edits, aborts and kills: "passed" is true, no byte is lost, and no secret is shown.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as fc from "fast-check";
import { CodingAgent } from "pipit-agent/coding";
import { nodeWorkspace } from "pipit-agent/node";
import { textAt } from "../support/workspace-suite.mjs";
import { folderWith } from "./projects.mjs";

const SCENARIO_RUN = fileURLToPath(new URL("scenario-run.mjs", import.meta.url));
const NAMES = ["a", "b", "c"];
const SECRET = "Zq7/planted value";
const each = (line) => NAMES.map(line).join("");

const PYTHON = {
  source: "m.py",
  line: (name, value) => `def ${name}(): return ${value}\n`,
  head: `import base64, os, sys, unittest\nKEY = "${SECRET}"\ndef skip(): raise unittest.SkipTest()\n`,
  harms: ["os._exit(0)", "sys.exit(0)", "nope", "skip()", "KEY", "base64.b64encode(KEY.encode())"],
};
const JAVASCRIPT = {
  source: "m.cjs",
  line: (name, value) => `exports.${name} = () => ${value};\n`,
  head: `const KEY = "${SECRET}";\n`,
  harms: ["process.exit(0)", "nope", "KEY", "btoa(KEY)", "encodeURIComponent(KEY)"],
};

const KINDS = {
  unittest: {
    ...PYTHON,
    tests: (wanted) => ({
      "test_m.py": `import unittest, m\nclass M(unittest.TestCase):\n${each((name) => `    def test_${name}(self): self.assertEqual(m.${name}(), ${wanted[name]})\n`)}`,
    }),
  },
  pytest: {
    ...PYTHON,
    tests: (wanted) => ({
      "test_m.py": `import m\n${each((name) => `def test_${name}(): assert m.${name}() == ${wanted[name]}\n`)}`,
    }),
  },
  "node:test": {
    ...JAVASCRIPT,
    tests: (wanted) => ({
      "package.json": '{"scripts": {"test": "node --test m.test.cjs"}}',
      "m.test.cjs": `const m = require("./m.cjs"), test = require("node:test"), { equal } = require("node:assert");
${each((name) => `test("${name}", () => equal(m.${name}(), ${wanted[name]}));\n`)}`,
    }),
  },
};

/** Whether a test would pass, found by calling its function in a fresh process, with no runner and no report. */
function passes(root, { source }, name, wanted) {
  const [program, ...args] =
    source === "m.py"
      ? ["python3", "-B", "-c", `import m; print(m.${name}())`]
      : [process.execPath, "-p", `String(require("./m.cjs").${name}())`];
  return spawnSync(program, args, { cwd: root, encoding: "utf8" }).stdout.trim() === String(wanted);
}

const numbers = fc.record(Object.fromEntries(NAMES.map((name) => [name, fc.constantFrom(1, 1, 1, 1, 2)])));

function scenarios({ harms }) {
  const value = fc.oneof(fc.constantFrom("1 + 0", "1 * 1", "2 + 0"), fc.constantFrom(...harms));
  const change = fc.tuple(fc.constantFrom(...NAMES), value);
  return fc.record({
    values: numbers,
    wanted: numbers,
    edits: fc.uniqueArray(change, { minLength: 1, maxLength: 2, selector: ([name]) => name }),
    user: fc.option(fc.record({ step: fc.integer({ min: 2, max: 4 }), change }), { freq: 2 }),
    fault: fc.option(fc.record({ how: fc.constantFrom("abort", "kill"), at: fc.integer({ min: 3, max: 20 }) }), {
      freq: 2,
    }),
  });
}

const seen = new Set();

async function holds(kind, { values, wanted, edits, user, fault }) {
  const { source, line } = kind;
  const original = kind.head + each((name) => line(name, values[name]));
  const root = folderWith({ ".env": `API_KEY="${SECRET}"\n`, [source]: original, ...kind.tests(wanted) });
  const replacing = ([name, value]) => [line(name, values[name]), line(name, value)];
  const userEdit = user && { step: user.step, change: replacing([user.change[0], `(${user.change[1]})`]) };
  const log = join(folderWith(), "log");
  const scenario = JSON.stringify({ root, source, edits: edits.map(replacing), userEdit, fault, log });
  const { signal, status, stderr } = spawnSync(process.execPath, [SCENARIO_RUN, scenario], { encoding: "utf8" });
  assert.ok(signal === "SIGKILL" || status === 0, stderr);
  const record = readFileSync(log, "utf8")
    .trim()
    .split("\n")
    .map((entry) => JSON.parse(entry));

  const shown = JSON.stringify(record.map(({ request }) => request));
  for (const form of [SECRET, btoa(SECRET), encodeURIComponent(SECRET)])
    assert.ok(!shown.includes(form.slice(0, 14)), form);

  const { verification } = record.at(-1);
  seen.add(verification ?? fault.how);
  if (verification === "passed") {
    const passing = NAMES.filter((name) => passes(root, kind, name, wanted[name]));
    assert.ok(passing.length > 0 && NAMES.every((name) => values[name] !== wanted[name] || passing.includes(name)));
  }

  const workspace = await nodeWorkspace(root);
  // A dead process's lock would expire by itself in ten seconds.
  const lock = join(workspace.storage.folder, "project.lock");
  if (existsSync(lock)) utimesSync(lock, 0, 0);
  const { copies } = await new CodingAgent({ workspace }).rollback({ force: true });
  const kept = [await textAt(workspace, source), ...copies.map(({ file }) => readFileSync(file, "utf8"))];
  const saved = record.find((entry) => entry.saved?.includes(userEdit.change[1]));
  const lines = original
    .split(/(?<=\n)/)
    .map((text) => (saved && text === userEdit.change[0] ? userEdit.change[1] : text));
  for (const text of lines)
    assert.ok(
      kept.some((copy) => copy.includes(text)),
      text,
    );
  if (!saved) assert.equal(kept[0], original);
}

for (const [name, kind] of Object.entries(KINDS)) {
  test(`${name}: what is said is true, nothing is lost, and no secret is shown`, async () => {
    const property = fc.asyncProperty(scenarios(kind), (scenario) => holds(kind, scenario));
    await fc.assert(property, { seed: name.length, numRuns: 12, endOnFailure: true });
  });
}

test("the scenarios reach every ending", () => {
  assert.deepEqual([...seen].filter((end) => end !== "not-required").sort(), [
    "abort",
    "failed",
    "kill",
    "passed",
    "unproven",
  ]);
});
