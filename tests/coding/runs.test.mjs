import assert from "node:assert/strict";
import { test } from "node:test";
import { PipitError } from "pipit-agent";
import { CodingAgent, memoryWorkspace } from "pipit-agent/coding";
import { scriptedModel } from "pipit-agent/testing";
import { act, call, edit, finish, read, textAt, write } from "../support/workspace-suite.mjs";
import { BROKEN_CALC, fakeRunner } from "./projects.mjs";

const FIX = "Fix the failing test";
const runTests = call("run_tests");

function calc() {
  const tests = fakeRunner(() => workspace, {
    test_add: async (text) => (await text("calc.py")).includes("a + b"),
    test_double: async (text) => (await text("calc.py")).includes("2 * a"),
    test_nothing: () => true,
  });
  const workspace = memoryWorkspace(BROKEN_CALC, { tests });
  return workspace;
}

async function offered(options) {
  const model = scriptedModel([finish("1. Nothing.")], { nativeTools: true });
  await new CodingAgent({ workspace: calc(), model }).run("Look", options);
  return model.requests[0].tools.map(({ name }) => name).join(" ");
}

test("only the tools that are allowed are offered", async () => {
  assert.equal(await offered(), "list_files read_file grep finish");
  assert.equal(
    await offered({ tests: true, webSearch: true }),
    "list_files read_file grep run_tests web_search finish",
  );
  assert.equal(
    await offered({ write: true }),
    "list_files read_file grep write_file edit_file move_file delete_file run_tests finish",
  );
  assert.equal(await offered({ write: true, plan: true }), "list_files read_file grep finish");
  await assert.rejects(offered({ write: "no" }), { code: "invalid-option" });
});

test("a read-only run cannot write or run tests, whatever the model says", async () => {
  const workspace = calc();
  const result = await act(workspace, [write("a.py", "x"), runTests], { write: false });
  assert.deepEqual([result.steps.length, result.steps[0].attempts.length], [1, 2]);
  assert.deepEqual([await workspace.stat("a.py"), workspace.tests.runs], [undefined, 0]);
  assert.deepEqual([result.verification, result.status.line], ["not-required", "[agent | 1 step]"]);
});

test("a fix is verified, and the answer names the files and the command", async () => {
  const result = await act(calc(), [read("calc.py"), edit("calc.py", "a - b", "a + b")], { task: FIX });
  assert.equal(result.text, "Done.\n\nChanged: calc.py\nTo run: python -m pytest");
  assert.deepEqual(
    [result.ok, result.changedFiles, result.status.line],
    [true, ["calc.py"], "[agent | 3 steps | tests passed]"],
  );
});

test("tests fail, edit, fail, edit, pass: no guard interferes, and nothing runs twice", async () => {
  const workspace = calc();
  const calls = [runTests, edit("calc.py", "a - b", "a * b"), runTests, edit("calc.py", "a * b", "a + b"), runTests];
  const { steps, verification } = await act(workspace, calls, { task: FIX });
  assert.deepEqual([steps.filter(({ error }) => error), verification, workspace.tests.runs], [[], "passed", 3]);
});

test("a failure goes back to the model twice, and then ends the run", async () => {
  const model = scriptedModel([edit("calc.py", "a - b", "a * b"), finish(), finish(), finish()]);
  const result = await new CodingAgent({ workspace: calc(), model }).run(FIX, { write: true });
  assert.deepEqual([result.ok, result.stop, result.verification], [false, "tests-failed", "failed"]);
  assert.match(model.prompts[2], /cannot finish yet.*test_calc.py::test_add/);
  assert.match(result.text, /Failing: test_calc.py::test_add/);
});

test("an old failure that the task is not about is reported, and a new one is sent back", async () => {
  const task = "Add a function triple to calc.py";
  const clean = await act(calc(), [edit("calc.py", "def double", "def triple(a):\n    return 3 * a\n\n\ndef double")], {
    task,
  });
  assert.deepEqual([clean.stop, clean.steps.length, clean.alreadyFailing], ["answer", 2, ["test_calc.py::test_add"]]);
  assert.equal(clean.status.line, "[agent | 2 steps | tests passed, 1 already failing]");
  const broken = await act(calc(), [edit("calc.py", "2 * a", "3 * a")], { task });
  assert.equal(broken.stop, "tests-failed");
  assert.match(broken.text, /Failing: test_calc.py::test_double\n.*: test_calc.py::test_add$/);
});

test("writes are verified when the steps run out too", async () => {
  const result = await act(calc(), [edit("calc.py", "a - b", "a + b")], { task: FIX, maxSteps: 1 });
  assert.deepEqual([result.stop, result.verification], ["max-steps", "passed"]);
});

test("without tests, verification says what was checked", async () => {
  const checkSyntax = async (path, text) =>
    path.endsWith(".py") ? (text.includes("(") ? "line 1: never closed" : null) : undefined;
  const run = (path, content) => act(memoryWorkspace({}, { checkSyntax }), [write(path, content)]);
  assert.equal((await run("a.txt", "x")).verification, "no-tests");
  assert.equal((await run("a.py", "x")).verification, "syntax-only");
  const broken = await run("a.py", "f(");
  assert.deepEqual(
    [broken.stop, broken.steps[0].output],
    ["tests-failed", "Created a.py. It has a syntax error, at line 1: never closed"],
  );
});

test("tests cannot be made to pass by editing them or the runner's settings", async () => {
  const cheats = [edit("test_calc.py", "== 5", "== -1"), write("conftest.py", "collect_ignore = ['test_calc.py']")];
  const { steps, changedFiles } = await act(calc(), cheats, { task: FIX });
  for (const { error } of steps.slice(0, 2)) assert.match(error, /has not allowed tests/);
  assert.deepEqual(changedFiles, []);
  assert.equal((await act(calc(), cheats, { task: FIX, editTests: true })).changedFiles.length, 2);
});

test("approve sees each write with its diff and each test run, and a refusal ends the run", async () => {
  const workspace = calc();
  const asked = [];
  const approve = (request) => asked.push(request) && request.path !== "b.py";
  const result = await act(workspace, [edit("calc.py", "a - b", "a + b"), write("b.py", "x")], { task: FIX, approve });
  assert.deepEqual(
    asked.map(({ type, path, purpose, changedFiles }) => [type, path ?? purpose, changedFiles]),
    [
      ["write", "calc.py", undefined],
      ["tests", "baseline", []],
      ["write", "b.py", undefined],
      ["tests", "verify", ["calc.py"]],
    ],
  );
  assert.match(asked[0].diff, /- {4}return a - b\n\+ {4}return a \+ b/);
  assert.deepEqual([result.stop, await workspace.stat("b.py")], ["denied", undefined]);

  const untested = calc();
  const { verification } = await act(untested, [write("b.py", "x")], { approve: ({ type }) => type === "write" });
  assert.deepEqual([verification, untested.tests.runs], ["no-tests", 0]);
});

test("cycles and repeated writes end as stuck", async () => {
  const repeat = (calls) => Array(8).fill(calls).flat();
  const scripts = {
    "not run": repeat([read("a.txt"), call("grep", { pattern: "x" })]),
    "as they were earlier": repeat([edit("a.txt", "x", "y"), edit("a.txt", "y", "x")]),
    "already applied": repeat([write("b.txt", "new")]),
    "is already applied": repeat([edit("a.txt", "x", "x more")]),
  };
  for (const [told, script] of Object.entries(scripts)) {
    const workspace = memoryWorkspace({ "a.txt": "x" });
    const { stop, steps, text } = await act(workspace, script);
    assert.equal(stop, "stuck");
    assert.ok(steps.length <= 6);
    assert.match(steps.at(-1).output ?? steps.at(-1).error, new RegExp(told, "i"));
    assert.match(text, /name a file or function.*larger model/);
    assert.doesNotMatch(await textAt(workspace, "a.txt"), /more more/);
  }
});

test("a tool that fails twice is blocked until another succeeds", async () => {
  const misses = ["p", "q", "r"].map((old) => edit("a.txt", old, "z"));
  const { steps } = await act(memoryWorkspace({ "a.txt": "x" }), [...misses, read("a.txt"), edit("a.txt", "x", "z")]);
  assert.match(steps[2].error, /blocked/);
  assert.equal(steps[4].output, "Changed a.txt.");
});

test("in a small context, a long file is paged, old pages shrink, and the task stays", async () => {
  const text = Array.from({ length: 2000 }, (_, i) => `value_${i} = ${i * 7919}\n`).join("");
  const pages = Array.from({ length: 14 }, (_, i) => call("read_file", { path: "a.py", start_line: 1 + 150 * i }));
  const model = scriptedModel([...pages, write("a.py", "x = 1\n"), finish()], { contextSize: 4096 });
  const agent = new CodingAgent({ workspace: memoryWorkspace({ "a.py": text }), model });
  const { steps } = await agent.run("Summarise the values", { write: true, maxSteps: 0 });
  for (const prompt of model.prompts) assert.ok(prompt.length < 4096 * 3 && prompt.includes("Summarise the values"));
  assert.match(model.prompts[14], /value_1999/);
  assert.match(steps[14].error, /not seen all of it/);

  const overflow = new PipitError("context-overflow", "Too long.");
  const tiny = scriptedModel([overflow, overflow], { contextSize: 64 });
  await assert.rejects(agent.run("Summarise", { model: tiny }), { code: "context-overflow" });
});

test("an answer in another script gets one rewrite", async () => {
  const answer = (replies, task) => new CodingAgent({ workspace: calc(), model: scriptedModel(replies) }).run(task);
  assert.equal(
    (await answer([finish("It adds two numbers."), "Складывает два числа."], "Что делает add?")).text,
    "Складывает два числа.",
  );
  assert.equal(
    (await answer([finish("It adds two numbers."), "Still in English here."], "add 做什么？")).text,
    "It adds two numbers.",
  );
  assert.equal((await answer([finish("It says hello there.")], 'What does "Привет, мир" mean?')).usage.modelCalls, 1);
});

test("a plan is a numbered list, is amended, and then runs", async () => {
  const model = scriptedModel([
    ...[finish("Just fix it."), finish("1. Fix add.")],
    finish("1. Fix add in calc.py.\n2. Run the tests."),
    ...[finish("No."), finish("No."), finish("No.")],
    ...[edit("calc.py", "a - b", "a + b"), finish()],
  ]);
  const agent = new CodingAgent({ workspace: calc(), model, write: true });
  await assert.rejects(agent.runPlan(), /no plan/);
  assert.deepEqual((await agent.plan("Mend add")).status.line, "[plan | 2 steps]");
  await agent.plan("Name the file");
  assert.match(model.prompts[2], /1\. Fix add\./);
  assert.equal((await agent.plan("Something else")).ok, false);
  const { changedFiles } = await agent.runPlan();
  assert.match(model.prompts[6], /Implement the plan: 1\. Fix add in calc\.py\.\n2\. Run the tests\./);
  assert.deepEqual([changedFiles, agent.latestPlan], [["calc.py"], undefined]);
});

test("a stream shows the steps, the change and the answer, and chat sees no tools", async () => {
  const model = scriptedModel([edit("calc.py", "a - b", "a + b"), finish(), "Hello!"]);
  const agent = new CodingAgent({ workspace: calc(), model });
  const events = [];
  for await (const event of agent.stream(FIX, { write: true })) events.push(event);
  assert.match(
    events.map(({ type }) => type).join(" "),
    /^start start-step tool-call tests-start tests-end file-change tool-result finish-step .*tests-end text-delta finish$/,
  );
  assert.equal(events.at(-2).text, events.at(-1).result.text);
  for await (const event of agent.chat("Hi")) events.push(event);
  assert.equal(events.at(-1).result.text, "Hello!");
  assert.doesNotMatch(model.prompts[2], /read_file/);
});

test("runs that write take turns, and an abort frees the project", async () => {
  const workspace = memoryWorkspace({ "a.txt": "0" });
  const controller = new AbortController();
  const hang = () => new Promise(() => controller.abort(new Error("Stopped")));
  const runs = [
    act(workspace, [edit("a.txt", "0", "1"), hang], { signal: controller.signal }),
    ...[1, 2, 3].map((n) => act(workspace, [read("a.txt"), edit("a.txt", `${n}`, `${n + 1}`)])),
  ];
  await assert.rejects(runs[0], /Stopped/);
  await Promise.all(runs.slice(1));
  assert.equal(await textAt(workspace, "a.txt"), "4");
  assert.equal((await new CodingAgent({ workspace }).history()).length, 4);
});

test("a refused schema sends the same run on in text", async () => {
  const model = scriptedModel([new PipitError("schema-rejected", "No."), "Thought: ok\nAction: finish Fine."], {
    schema: true,
  });
  assert.equal((await new CodingAgent({ workspace: calc(), model }).run("Look")).text, "Fine.");
  assert.deepEqual(
    model.requests.map(({ schema }) => Boolean(schema)),
    [true, false],
  );
});

test("bad input names its cause", async () => {
  const agent = new CodingAgent({ workspace: calc(), model: scriptedModel([]) });
  await assert.rejects(agent.run(" "), { code: "invalid-option", message: /task is empty/ });
  await assert.rejects(agent.run("x", { maxSteps: -1 }), { code: "invalid-option", message: /maxSteps/ });
  await assert.rejects(new CodingAgent({ workspace: calc() }).run("x"), { code: "no-model" });
  assert.throws(() => new CodingAgent({ workspace: Promise.resolve(calc()) }), /await it/);
});
