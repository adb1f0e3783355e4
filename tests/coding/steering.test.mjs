import assert from "node:assert/strict";
import { test } from "node:test";
import { PipitError } from "pipit-agent";
import { CodingAgent, memoryWorkspace } from "pipit-agent/coding";
import { localModel } from "pipit-agent/local";
import { nodeWorkspace } from "pipit-agent/node";
import { scriptedModel } from "pipit-agent/testing";
import { testModel } from "../support/models.mjs";
import { finish, snapshot, textAt } from "../support/workspace-suite.mjs";
import { BROKEN_CALC, diskWorkspace, embedder, fakeRunner, git, repositoryWith } from "./projects.mjs";

const FIX = "Fix the failing test";
const add = (body) => `def add(a, b):\n    return ${body}`;
const STUB = BROKEN_CALC["calc.py"].replace("return a - b", "pass");
const toolsOf = ({ steps }) => steps.map(({ tool }) => tool).join(" ");

/** A run whose model takes a grammar, and so is steered. Its replies go on from an opening code fence. */
async function steered(workspace, task, replies, options) {
  const model = scriptedModel(replies, { grammar: true, prefill: true });
  return { ...(await new CodingAgent({ workspace, model, embedder }).run(task, { write: true, ...options })), model };
}

function calc(files = {}) {
  const tests = fakeRunner(() => workspace, {
    test_add: async (text) => (await text("calc.py")).includes("a + b"),
    test_double: async (text) => (await text("calc.py")).includes("2 * a"),
  });
  const workspace = memoryWorkspace({ ...BROKEN_CALC, ...files }, { tests });
  return workspace;
}

/** A model that only ever repeats the code that is there. */
const copying = Array(900).fill(({ drafts }) => drafts[0].replace(/\n$/, ""));

test("the runtime runs pytest, follows the failing test, and mends a slip that the model does not see", async () => {
  const root = repositoryWith({ ...BROKEN_CALC, "other.py": "def unrelated(a, b):\n    return a - b\n" });
  const events = [];
  const onEvent = (event) => events.push(event);
  const result = await steered(await nodeWorkspace(root), `${FIX} and commit it`, copying, { onEvent });
  assert.equal(toolsOf(result), "run_tests read_file edit_file run_tests git_commit finish");
  assert.ok(result.steps.every(({ source }) => source === "runtime"));
  assert.equal(git(root, "show", "HEAD:calc.py"), BROKEN_CALC["calc.py"].replace("a - b", "a + b").trimEnd());
  assert.equal(result.status.line, "[agent | 6 steps | tests passed]");
  const tries = events.filter(({ type }) => type === "try");
  assert.deepEqual([tries.at(-1).strategy, tries.at(-1).passed], ["slip", true]);
  assert.equal(events.filter(({ type }) => type === "file-change").length, 1);
});

test("an order to run the tests is answered by what they said, and not by the model", async () => {
  for (const options of [{}, { write: false, tests: true }]) {
    const failing = await steered(calc(), "Run the tests", [], options);
    assert.match(failing.text, /^Failing: .*test_add/);
    const passing = await steered(
      calc({ "calc.py": STUB.replace("pass", "return a + b") }),
      "Run the tests",
      [],
      options,
    );
    assert.match(passing.text, /^The tests pass\./);
  }
  for (const task of ["Run the tests", FIX]) {
    const { ok, text } = await steered(memoryWorkspace({ "a.py": "A = 1\n" }), task, []);
    assert.deepEqual([ok, text.split("\n")[0]], [false, "No test ran."]);
  }
});

test("a JavaScript failure leads to the function that the tested one calls", async () => {
  const workspace = await diskWorkspace({
    "package.json": '{"type": "module", "scripts": {"test": "node --test"}}',
    "src/cart.js":
      'import { times } from "./math.js";\n\nexport const cost = (item) => times(item.price, item.count);\n',
    "src/math.js": "export function times(a, b) {\r\n  return a / b;\r\n}\r\n",
    "test/cart.test.js": `import assert from "node:assert";\nimport test from "node:test";\nimport { cost } from "../src/cart.js";
test("multiplies", () => assert.equal(cost({ price: 2, count: 3 }), 6));`,
  });
  const result = await steered(workspace, "修复失败的测试", copying);
  assert.equal(await textAt(workspace, "src/math.js"), "export function times(a, b) {\r\n  return a * b;\r\n}\r\n");
  assert.ok(result.text.startsWith("已做修改，测试通过。\n\n已修改：src/math.js\n运行方式：npm test"), result.text);
});

test("a missing import is added with no model", async () => {
  const workspace = await diskWorkspace({
    "package.json": '{"type": "module", "scripts": {"test": "node --test"}}',
    "src/shop/cart.js": "export const cost = (price) => twice(price);\n",
    "src/math.js": "export function twice(a) {\n  return 2 * a;\n}\n",
    "test/cart.test.js": `import assert from "node:assert";\nimport test from "node:test";\nimport { cost } from "../src/shop/cart.js";
test("doubles", () => assert.equal(cost(2), 4));`,
  });
  assert.equal((await steered(workspace, FIX, [])).verification, "passed");
  assert.match(await textAt(workspace, "src/shop/cart.js"), /^import { twice } from "..\/math.js";\n\nexport const/);
});

test("one new definition is begun for the model, gets its imports, and is not said to be tested", async () => {
  const fixed = BROKEN_CALC["calc.py"].replace("a - b", "a + b");
  const workspace = calc({ "calc.py": fixed, "pkg/__init__.py": "", "pkg/box.py": "class Box:\n    size = 1\n" });
  const task = "Add a method grow(by) to Box";
  const { model, text } = await steered(workspace, task, ["        return math.ceil(double(by))\n\nprint(1)"]);
  assert.equal(model.requests[0].prefill, "```python\n    def grow(self, by):\n");
  assert.equal(
    await textAt(workspace, "pkg/box.py"),
    "from calc import double\nimport math\n\n\nclass Box:\n    size = 1\n\n    def grow(self, by):\n        return math.ceil(double(by))\n",
  );
  assert.match(text, /none was written for this change/);
});

test("code streams with its path, and a plan as text", async () => {
  const events = [];
  const onEvent = (event) => events.push(event);
  const streamed = (wanted) => events.filter(({ type }) => type === wanted);
  const textOf = (deltas) => deltas.map(({ text }) => text).join("");
  const workspace = memoryWorkspace({ "box.py": "class Box:\n    size = 1\n" });
  const task = "Add a method grow(by) to Box";
  await steered(workspace, task, ["1. Add grow to box.py."], { plan: true, onEvent });
  assert.equal(textOf(streamed("text-delta")), "1. Add grow to box.py.");
  await steered(workspace, task, ["        return self.size + by\n"], { onEvent });
  assert.match(textOf(streamed("code-delta")), /return self\.size \+ by/);
  assert.deepEqual([...new Set(streamed("code-delta").map(({ path }) => path))], ["box.py"]);
});

test("what the task has nothing to do with stays as it was, and an example of use is left out", async () => {
  const text = "def low(s):\n    return s.lower()\n\n\ndef first(s):\n    return s[0]\n";
  const workspace = memoryWorkspace({ "__text__.py": text });
  const reply = `${text.replace("s.lower", "s.strip().lower").replace("[0]", "[:1]")}\n# Test it\nword = first("")\n`;
  const result = await steered(workspace, "first should accept an empty string", [reply]);
  assert.equal(await textAt(workspace, "__text__.py"), text.replace("[0]", "[:1]"));
  assert.match(result.text, /Changed: `__text__.py`/);
});

test("when no attempt helps, the files end as they began, within the steps allowed", async () => {
  for (const maxSteps of [1, 2, 5, 6, 9, 15]) {
    const workspace = calc({ "calc.py": BROKEN_CALC["calc.py"].replace("a - b", "a") });
    const before = await snapshot(workspace);
    const replies = Array.from({ length: 200 }, (_, n) => add(n));
    const result = await steered(workspace, FIX, replies, { maxSteps, maxTries: 6 });
    assert.deepEqual([result.ok, result.changedFiles, await snapshot(workspace)], [false, [], before]);
    assert.ok(result.steps.length <= maxSteps);
  }
});

test("a server that refuses a prefill is asked without one", async () => {
  const replies = [
    new PipitError("prefill-rejected", "No."),
    `Here it is:\n\`\`\`python\n${add("a + b")}\n\`\`\`\nDone.`,
  ];
  const { verification, model } = await steered(calc({ "calc.py": STUB }), FIX, replies);
  assert.deepEqual([verification, model.requests[1].prefill], ["passed", undefined]);
});

test("a change that breaks tests is undone", async () => {
  const workspace = calc({ "calc.py": BROKEN_CALC["calc.py"].replace("a - b", "a + b") });
  const result = await steered(
    workspace,
    "Make double return three times a",
    Array(40).fill("def double(a):\n    return 3 * a"),
  );
  assert.deepEqual([result.stop, result.changedFiles], ["tests-failed", []]);
  assert.match(result.text, /undone/);
  assert.match((await steered(workspace, FIX, [])).text, /pass already/);
});

test("steered steps ask for approval and respect a read-only run", async () => {
  const workspace = calc();
  const denied = await steered(workspace, FIX, copying, { approve: ({ type }) => type !== "write" });
  const readOnly = await steered(workspace, "Fix add in calc.py", ["It subtracts."], { write: false });
  assert.deepEqual(
    [denied.stop, toolsOf(denied), toolsOf(readOnly)],
    ["denied", "run_tests read_file", "read_file finish"],
  );
  assert.match(readOnly.text, /It subtracts\.\n\n.*could only read/);
  assert.equal(await textAt(workspace, "calc.py"), BROKEN_CALC["calc.py"]);
});

test("of a long file, only the likely method is shown and replaced", async () => {
  const methods = Array.from({ length: 200 }, (_, i) => `    def rate_${i}(self):\n        return ${i}\n`);
  const text = `import math\n\n\nclass Rates:\n${methods.join("\n")}`;
  const workspace = memoryWorkspace({ "rates.py": text });
  const result = await steered(workspace, "Make rate_120 return pi", [
    "def rate_120(self):\n    return math.pi\n\nprint(1)",
  ]);
  assert.ok(result.model.prompts[0].length < 1800);
  assert.equal(await textAt(workspace, "rates.py"), text.replace("return 120", "return math.pi"));
});

test("a new file is written before the file that uses it, and a source named to draw from is left alone", async () => {
  const workspace = memoryWorkspace({
    "app.py": "def main():\n    pass\n",
    "text.py": "def clean(s):\n    return s\n",
  });
  const task = "In app.py call slug(), and create util/slug.py for it using text.py";
  const result = await steered(workspace, task, [
    "def slug(s):\n    return s",
    ...Array(20).fill("def main():\n    slug('a')"),
  ]);
  assert.deepEqual(result.changedFiles, ["util/slug.py", "app.py"]);
});

test("a question or a greeting changes nothing, even with write on", async () => {
  for (const task of ["What does double return?", "Что делает double", "thanks!"]) {
    const { ok, changedFiles } = await steered(calc(), task, ["2a", "2a"]);
    assert.deepEqual([ok, changedFiles], [true, []]);
  }
});

test("asked about a withheld file, it says so and makes nothing up", async () => {
  const workspace = calc({ ".env": "KEY=hunter2-long\n", ".gitignore": "notes.txt\n", "notes.txt": "x\n" });
  for (const name of [".env", "notes.txt"]) {
    const { text } = await steered(workspace, `What is in ${name}?`, [], { write: false });
    assert.ok(text.includes(`Withheld from the model, as a secret or a file that git ignores: ${name}`), text);
  }
  assert.match((await steered(workspace, "What is in .env?", [finish()], { steer: false })).text, /Withheld.*\.env/);
  assert.doesNotMatch((await steered(workspace, "Is process.env read?", ["No."])).text, /Withheld/);
});

test("with no reader, the model says what each sentence does", async () => {
  const workspace = memoryWorkspace({ "a.py": "LIMIT = 5\n", "b.py": "LIMIT = 5\n" });
  const model = { ...scriptedModel(["order", "prohibition"], { grammar: true }), embedder: async () => undefined };
  const task = "Set LIMIT to 7. Leave a.py alone.";
  const { ok, changedFiles } = await new CodingAgent({ workspace, model }).run(task, { write: true });
  assert.deepEqual([ok, changedFiles], [true, ["b.py"]]);
});

test("a format or steer: false gives the free loop, with paths narrowed to those that exist", async () => {
  for (const options of [{ format: "json" }, { steer: false }]) {
    const { steps, model } = await steered(calc(), FIX, [finish()], options);
    assert.equal(steps[0].source, "model");
    assert.match(model.requests[0].grammar, /test_calc\.py/);
  }
});

test("a strong model is left to work, as its traits or the size in its name show", async () => {
  const models = [
    [{ strong: true }, "model"],
    [{ name: "/models/Qwen3-Coder-30B-A3B-Instruct-Q4_K_M.gguf" }, "model"],
    [{ name: "llama3.1:8b" }, "model"],
    [{ name: "SmolLM2-1.7B-Instruct" }, "runtime"],
    [{ name: "granite-4.0-350m-8bit" }, "runtime"],
  ];
  for (const [traits, source] of models) {
    const model = scriptedModel([source === "model" ? finish() : "Hello."], { grammar: true, ...traits });
    const { steps } = await new CodingAgent({ workspace: memoryWorkspace(), model, embedder }).run("Hello");
    assert.equal(steps.at(-1).source, source, traits.name);
  }
});

test("a real small model's plan is a numbered list, and streams", async (t) => {
  const model = await localModel(await testModel());
  t.after(() => model.dispose());
  let streamed = "";
  const onEvent = (event) => (streamed += event.type === "text-delta" ? event.text : "");
  const { text, status } = await new CodingAgent({ workspace: calc(), model, embedder }).plan("Fix add", { onEvent });
  assert.match(text, /^1\. .+\n2\. /);
  assert.deepEqual([streamed.trim().startsWith(text), status.mode], [true, "plan"]);
});
