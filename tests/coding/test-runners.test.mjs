import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PythonFinder } from "../../dist/node/workspace/python.js";
import { act, call, edit, rollBack, snapshot, write } from "../support/workspace-suite.mjs";
import { BROKEN_CALC, diskWorkspace, folderWith, withEnvironment } from "./projects.mjs";

const runTests = (args) => call("run_tests", args ? { args } : {});
const firstStep = async (workspace, options) => (await act(workspace, [runTests()], options)).steps[0];
const nodeScript = (code) => ({ testCommand: [process.execPath, "-e", code, "--"] });

test("pytest fails, and passes after a fix of the same size, leaving nothing in the project", async () => {
  const workspace = await diskWorkspace(BROKEN_CALC);
  const before = await snapshot(workspace);
  const calls = [runTests(), runTests("pytest test_calc.py -k 'double or nothing'"), edit("calc.py", "a - b", "a + b")];
  const { steps, verification } = await act(workspace, calls, { task: "Fix the failing test" });
  assert.match(steps[0].output, /^Tests failed\..*assert -1 == 5.*FAILED test_calc.py::test_add/s);
  assert.match(steps[1].output, /^Tests passed\..*1 passed, 1 deselected/s);
  assert.equal(verification, "passed");
  await rollBack(workspace);
  assert.deepEqual(await snapshot(workspace), before);
});

test("a JavaScript project runs its npm test, and its old failures are told from new ones", async () => {
  const workspace = await diskWorkspace({
    "package.json": '{"type": "module", "scripts": {"test": "node --test"}}',
    "sum.js": "export const one = 1;\n",
    "sum.test.js": `import assert from "node:assert"; import test from "node:test"; import { one } from "./sum.js";
      test("old", () => assert.fail()); test("one", () => assert.equal(one, 1));`,
  });
  const { stop, text, alreadyFailing } = await act(workspace, [edit("sum.js", "1", "2")]);
  assert.deepEqual([stop, alreadyFailing], ["tests-failed", ["old"]]);
  assert.match(text, /To run: npm test\nFailing: one\n/);
});

test("the lines that ran are counted, also in TypeScript that Node runs as it is", async () => {
  for (const [file, type] of Object.entries({ "sign.js": "", "sign.ts": ": number" })) {
    const { tests } = await diskWorkspace({
      "package.json": '{"type": "module", "scripts": {"test": "node --test"}}',
      [file]: `export function sign(n${type}) {\n  if (n < 0) {\n    return -1;\n  }\n  return 1;\n}\n`,
      "sign.test.js": `import { sign } from "./${file}";\nsign(1);\nsign(2);\n`,
    });
    const request = { framework: "npm", runner: "node", args: [], coverage: true };
    const { coverage } = await tests.run(request, { signal: new AbortController().signal });
    assert.deepEqual([coverage[file][3], coverage[file][5]], [0, 2], file);
  }
});

test("options that load plugins or settings, and paths outside, are refused", async () => {
  const workspace = await diskWorkspace({}, nodeScript("console.log(JSON.stringify(process.argv.slice(1)))"));
  const refused = [
    "-p evil",
    "-pevil",
    "-c x.ini",
    "--rootdir=/",
    "-o a=b",
    "--require x",
    "@args",
    "../x",
    "/tmp",
    "-k @x",
  ];
  for (const args of [...refused, "a; echo", "$(echo)", "--basetemp=src", "A=b"]) {
    assert.match(
      (await act(workspace, [runTests(args)])).steps[0].error,
      /not allowed|outside|not given to a shell/,
      args,
    );
  }
  const shell = await diskWorkspace({}, { testCommand: `"${process.execPath}" -p "process.argv.slice(1).join()" --` });
  assert.match(
    (await act(shell, [runTests("-k 'a or (b | c)' x.py::t[1]")])).steps[0].output,
    /-k,a or \(b \| c\),x.py::t\[1\]/,
  );
});

test("tests see only the allowed environment", () =>
  withEnvironment({ SERVICE_TOKEN: "hidden", APP_MODE: "shown" }, async () => {
    const options = {
      ...nodeScript("console.log(process.env.SERVICE_TOKEN, process.env.APP_MODE)"),
      testEnv: ["APP_*"],
    };
    assert.equal((await firstStep(await diskWorkspace({}, options))).output, "Tests passed.\nundefined shown");
  }));

test("long output keeps its head and more of its tail", async () => {
  const code = "console.log('first\\n' + 'x'.repeat(5e6) + '\\nlast'); process.exitCode = 1";
  const [head, tail] = (await firstStep(await diskWorkspace({}, nodeScript(code)))).output.split(/\[.*cut.*\]/);
  assert.ok(head.includes("first") && tail.endsWith("last") && tail.length > head.length && tail.length < 4000);
});

/** Tests that never end, with a child in a process group of its own that keeps rewriting a file. */
async function endlessTests() {
  const beat = "setInterval(() => fs.writeFileSync('beat', String(Math.random())), 10)";
  const code = `child_process.spawn(process.execPath, ["-e", "${beat}"], { detached: true, stdio: "inherit" })`;
  const workspace = await diskWorkspace({}, nodeScript(code));
  const file = join(workspace.id, "beat");
  const isAlive = async () => {
    await sleep(100);
    const earlier = existsSync(file) && readFileSync(file, "utf8");
    await sleep(200);
    return existsSync(file) && readFileSync(file, "utf8") !== earlier;
  };
  return { workspace, isAlive };
}

test("the time limit ends the whole process tree", async () => {
  const { workspace, isAlive } = await endlessTests();
  assert.match((await firstStep(workspace, { testTimeout: 1500 })).output, /Tests failed.*time limit/s);
  assert.equal(await isAlive(), false);
});

test("so does an abort, and the agent works afterwards", async () => {
  const { workspace, isAlive } = await endlessTests();
  const controller = new AbortController();
  const run = firstStep(workspace, { signal: controller.signal });
  while (!(await isAlive()));
  controller.abort(new Error("Stopped"));
  await assert.rejects(run, /Stopped/);
  assert.equal(await isAlive(), false);
  assert.equal((await act(workspace, [])).ok, true);
});

/** A stand-in for Python that claims to have pytest, and prints its label in place of running it. */
function fakePython(root, path, label) {
  const file = join(root, path);
  const script = `#!/bin/sh\nif [ "$1" = -c ]; then echo '${label ? "True" : "False"} ${JSON.stringify(file)}'; else echo ${label}; fi\n`;
  execFileSync("mkdir", ["-p", join(file, "..")]);
  symlinkSync(join(folderWith({ python: script }), "python"), file);
  chmodSync(file, 0o755);
  return file;
}

test("the interpreter is the named one, then the project's, then the first on PATH with pytest", async () => {
  const bin = folderWith();
  const named = fakePython(bin, "named", "named");
  fakePython(bin, "Microsoft/WindowsApps/python3", "stub");
  fakePython(bin, "a/python3", "");
  fakePython(bin, "b/python", "path");
  const PATH = ["Microsoft/WindowsApps", "a", "b"].map((folder) => join(bin, folder)).join(":");
  const chosen = async (PIPIT_TEST_PYTHON, ...environments) => {
    const workspace = await withEnvironment({ PATH }, () => diskWorkspace(BROKEN_CALC));
    for (const name of environments) fakePython(workspace.id, `${name}/bin/python`, name);
    return (await withEnvironment({ PIPIT_TEST_PYTHON }, () => firstStep(workspace))).output.split("\n")[1];
  };
  assert.equal(await chosen(named, ".venv"), "named");
  assert.equal(await chosen(join(bin, "missing"), "env", ".venv"), ".venv");
  assert.equal(await chosen(undefined), "path");
});

test("a project's interpreter without pytest is reported with the fix", async () => {
  const workspace = await diskWorkspace(BROKEN_CALC);
  execFileSync("python3", ["-m", "venv", "--without-pip", join(workspace.id, ".venv")]);
  const { steps, text, verification } = await act(workspace, [runTests(), edit("calc.py", "a - b", "a + b")]);
  for (const message of [steps[0].error, text]) assert.match(message, /\.venv\/bin\/python" -m pip install pytest/);
  assert.equal(verification, "syntax-only");
});

test("a Python whose path is not ASCII is found, though it prints in a code page as on Windows", async () => {
  const environment = join(folderWith(), "José");
  execFileSync("python3", ["-m", "venv", "--without-pip", environment]);
  const bin = folderWith({ python3: `#!/bin/sh\nPYTHONIOENCODING=cp1252 exec "${environment}/bin/python" "$@"\n` });
  chmodSync(join(bin, "python3"), 0o755);
  const finder = new PythonFinder(bin, { PATH: bin }, bin);
  assert.equal(await finder.any(new AbortController().signal), join(environment, "bin/python"));
});

test("with no pytest anywhere, it is installed in a private environment", async () => {
  const [bare, PIPIT_CACHE] = [folderWith(), folderWith()];
  execFileSync("python3", ["-m", "venv", "--without-pip", bare]);
  const workspace = await withEnvironment({ PATH: join(bare, "bin"), PIPIT_CACHE }, () => diskWorkspace(BROKEN_CALC));
  assert.match((await firstStep(workspace)).output, /1 failed, 1 passed/);
  assert.ok(existsSync(join(PIPIT_CACHE, "pytest/bin/python")));
  assert.throws(() => execFileSync(join(bare, "bin/python"), ["-c", "import pytest"], { stdio: "pipe" }));
});

test("syntax errors are reported for Python, JavaScript and JSON", async () => {
  const files = {
    "a.py": "x = 1\ndef f(:\n",
    "a.js": "\nlet = = 1",
    "a.json": "{",
    "b.js": "return 1",
    "c.js": "<b/>;",
  };
  const { steps } = await act(
    await diskWorkspace(),
    Object.entries(files).map(([path, text]) => write(path, text)),
  );
  assert.deepEqual(
    steps.slice(0, 5).map(({ output }) => /syntax error/.test(output)),
    [true, true, true, false, false],
  );
  for (const { output } of steps.slice(0, 2)) assert.match(output, /at line 2: /);
});
