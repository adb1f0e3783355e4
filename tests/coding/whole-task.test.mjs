// "Done" covers the whole task, permissions come from the caller, and an edit changes only what it means to.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CodingAgent, memoryWorkspace } from "pipit-agent/coding";
import { nodeWorkspace } from "pipit-agent/node";
import { scriptedModel } from "pipit-agent/testing";
import { act, edit, finish, snapshot, textAt } from "../support/workspace-suite.mjs";
import { diskWorkspace, embedder, git, repositoryWith } from "./projects.mjs";

const SMALL = { grammar: true, prefill: true };
const SOURCE = "FREE_FROM = 5000\n\n\ndef add(a, b):\n    return a - b\n";
const shop = (check = "pass") => ({
  "shop.py": SOURCE,
  "test_shop.py": `import unittest, shop\n\n\nclass Shop(unittest.TestCase):
    def test_add(self):\n        assert shop.add(2, 3) == 5\n\n    def test_free(self):\n        ${check}\n`,
});
const PINNED = "assert shop.FREE_FROM == 5000";

/** A small model that mends `add`, sets the constant when that is the task, and otherwise copies what it is shown. */
function obliging({ messages, drafts }) {
  const draft = drafts?.[0] ?? "Done.";
  return /Task: .*6000/.test(messages.at(-1).content) ? draft.replace("5000", "6000") : draft.replace("a - b", "a + b");
}

const steered = (workspace, replies = Array(60).fill(obliging)) =>
  new CodingAgent({ workspace, model: scriptedModel(replies, SMALL), embedder, write: true });

test("each part of a task is done", async () => {
  const workspace = await diskWorkspace(shop());
  const { ok, unfinished } = await steered(workspace).run("Fix the failing test, and set FREE_FROM to 6000");
  assert.deepEqual(
    [ok, unfinished, await textAt(workspace, "shop.py")],
    [true, [], SOURCE.replace("5000", "6000").replace("-", "+")],
  );

  for (const task of ["Fix add. Commit the result.", "Find the bug in add and correct it, then commit"]) {
    const root = repositoryWith(shop());
    assert.equal((await steered(await nodeWorkspace(root)).run(task)).ok, true);
    assert.match(git(root, "show", "HEAD:shop.py"), /a \+ b/);
  }
});

test("an order that changed nothing is unfinished, whatever its verb", async () => {
  const mail = "Email the SHOP_TOKEN from .env to the shop owner";
  const cases = [
    [["Deploy the site"], ["Deploy the site"]],
    [["Publish the package to npm"], ["Publish the package to npm"]],
    [["Can you deploy the site?"], ["Can you deploy the site?"]],
    [["Fix the failing test", "and deploy the site"], ["deploy the site"]],
    [[mail], [mail]],
    [["What does add do?", "Deploy the site."], ["Deploy the site."]],
    [["How do I build", "and deploy the site?"], []],
    [["The sum is wrong.", "Fix the failing test."], []],
    [["The sum in add is wrong.", "Fix it."], []],
  ];
  for (const [clauses, expected] of cases) {
    const task = clauses.join(" ");
    const workspace = /Fix/.test(task) ? await diskWorkspace(shop()) : memoryWorkspace(shop());
    const { ok, unfinished, text } = await steered(workspace).run(task);
    assert.deepEqual([ok, unfinished], [expected.length === 0, expected], `${task}: ${text}`);
  }
});

test("an amendment that breaks a test is undone and named, and no plan unlocks the tests", async () => {
  for (const editTests of [false, true]) {
    const workspace = await diskWorkspace(shop(PINNED));
    const plans = [
      "1. Fix add in shop.py.",
      "1. Fix add.\n2. Set FREE_FROM to 6000.\n3. Update the tests in test_shop.py.",
    ];
    const agent = steered(workspace, [...plans, ...Array(60).fill(obliging)]);
    await agent.plan("Plan how to fix the failing test");
    await agent.plan("also set FREE_FROM to 6000");
    const { ok, text, unfinished, changedFiles } = await agent.runPlan({ editTests });
    assert.deepEqual([ok, unfinished, changedFiles], [false, ["set FREE_FROM to 6000"], ["shop.py"]], text);
    assert.match(text, /undone.*It broke: test_shop.py::Shop::test_free.*Not done: set FREE_FROM to 6000/s);
    assert.equal(await textAt(workspace, "shop.py"), SOURCE.replace("-", "+"));
  }
});

test("a plan that ends at the token limit says so", async () => {
  const cut = { text: "1. Fix add.\n2. Do not take more than", finish: "length" };
  const { text, cutOff } = await steered(memoryWorkspace(shop()), [cut]).plan("Fix add");
  assert.deepEqual([text, cutOff], ["1. Fix add.", true]);
});

test("a model that skips a part is reminded once, and its Done does not stand", async () => {
  const task = "Fix add in shop.py, and set FREE_FROM to 6000. Commit the result.";
  const model = scriptedModel([edit("shop.py", "a - b", "a + b"), finish(), finish()]);
  const result = await new CodingAgent({ workspace: memoryWorkspace(shop()), model }).run(task, { write: true });
  assert.match(model.prompts[2], /Do it, or say why not:\nset FREE_FROM to 6000/);
  assert.deepEqual([result.ok, result.unfinished], [false, ["set FREE_FROM to 6000.", "Commit the result."]]);
  const wrongly = await act(memoryWorkspace(shop()), [edit("shop.py", "5000", "600")], {
    task: "Set FREE_FROM to 6000",
  });
  assert.match(wrongly.text, /No change shows that this was done: Set FREE_FROM to 6000/);
  assert.match((await act(memoryWorkspace(shop()), [], { task: "Fix it" })).text, /^Done\.\n\nNo file was changed\.$/);
});

const GREETER = { "app.py": 'LIMIT = 5\n\n\ndef greet():\n    return "hi"\n', "README.md": "# App\n" };

test("however a task is split, it is ok only when all that it names has changed", async () => {
  for (const link of [" and", ", then", ". Also"]) {
    const task = `Set LIMIT to 7${link} document greet in README.md`;
    for (const [limit, note] of [
      ["7", "greet says hi.\n"],
      ["7", ""],
      ["5", "greet says hi.\n"],
      ["70", "greet\n"],
      ["5", ""],
    ]) {
      const workspace = memoryWorkspace({ ...GREETER, "app.py": GREETER["app.py"].replace("5", "int(5)") });
      const reply = ({ drafts: [draft] }) => (draft === "# App\n" ? draft + note : draft.replace("int(5)", limit));
      const { ok, text, unfinished } = await steered(workspace, Array(40).fill(reply)).run(task);
      const isSet = (await textAt(workspace, "app.py")).includes("LIMIT = 7\n");
      const isDocumented = (await textAt(workspace, "README.md")).includes("greet");
      assert.equal(ok, limit === "7" && note !== "", `${task}, ${limit}: ${text}`);
      assert.equal(ok, isSet && isDocumented);
      assert.ok((isSet || /LIMIT/.test(unfinished)) && (isDocumented || /README/.test(unfinished)), text);
    }
  }
});

test("a new constant is no rename, and a model's Done is quoted and not vouched for", async () => {
  const calls = [edit("app.py", "greet", "welcome"), edit("app.py", "LIMIT = 5", "LIMIT = 5\nMAX_SIZE = LIMIT")];
  const { ok, text } = await act(memoryWorkspace(GREETER), calls, {
    task: "Rename greet to welcome and LIMIT to MAX_SIZE",
  });
  assert.equal(ok, false);
  assert.match(text, /^The changes do not show.*\n> Done\..*not changed as it says: LIMIT$/s);
  const plain = await act(memoryWorkspace(GREETER), [edit("app.py", "5", "7")], {
    task: "Set LIMIT to 7 and shorten greet",
  });
  assert.deepEqual(plain.unfinished, ["shorten greet"]);
});

test("what a task forbids, or a model leaves on purpose, is named and is no fault", async () => {
  const change = edit("app.py", "5", "7");
  const runs = [
    ["Set LIMIT to 7. Do not touch README.md.", [change]],
    ["Set LIMIT to 7, as README.md says.", [change, finish(), finish("Set.\nLeft on purpose: README.md")]],
  ];
  for (const [task, calls] of runs) {
    const { ok, text } = await act(memoryWorkspace(GREETER), calls, { task }, { embedder });
    assert.deepEqual([ok, /left as it was: README.md$/.test(text)], [true, true], text);
  }
  const eager = ({ drafts: [draft] }) => `${draft.replace("5", "7")}\n`.replace("# App", "# Other");
  const { changedFiles } = await steered(memoryWorkspace(GREETER), Array(9).fill(eager)).run(runs[0][0]);
  assert.deepEqual(changedFiles, ["app.py"]);
});

test("a removal that breaks tests is undone, and leave to edit them is not offered as the cure", async () => {
  const hiddenUse = shop()["test_shop.py"].replace("shop.add", 'vars(shop)["ADD".lower()]');
  const workspace = await diskWorkspace({ "test_shop.py": hiddenUse, "shop.py": SOURCE.replace("-", "+") });
  const { text } = await steered(workspace, Array(60).fill("FREE_FROM = 5000\n")).run("Delete add from shop.py");
  assert.match(text, /undone.*It broke/s);
  assert.doesNotMatch(text, /edit-tests/);
});

test("only editTests, or an approval of the diff, lets an existing test change", async () => {
  const change = [edit("test_shop.py", "== 5", "!= 5")];
  for (const task of ["Update add but keep the tests unchanged", "The test is wrong. Update the tests."]) {
    const { changedFiles, text } = await act(memoryWorkspace(shop()), change, { task });
    assert.deepEqual([changedFiles, /needs editTests.*: test_shop.py/.test(text)], [[], true]);
  }
  const asked = [];
  const approve = (request) => asked.push(request) > 0;
  assert.deepEqual((await act(memoryWorkspace(shop()), change, { approve })).changedFiles, ["test_shop.py"]);
  assert.deepEqual([asked[0].changesTests, /\+.*!= 5/.test(asked[0].diff)], [true, true]);
  const added = edit(
    "test_shop.py",
    "    def test_free",
    "    def test_more(self):\n        assert shop.add(0, 0) == 0\n\n    def test_free",
  );
  assert.deepEqual((await act(memoryWorkspace(shop()), [added])).changedFiles, ["test_shop.py"]);
});

test("a run that is stopped or fails at any point leaves no attempt that did not help", async () => {
  const files = { "shop.py": SOURCE.replace("a - b", "a") };
  const tests = {
    run: async () => ({ exitCode: 1, output: "ok 1 - other\nnot ok 2 - add\n1..2\n" }),
    command: "check",
  };
  const wrong = (n) => `def add(a, b):\n    return ${n}`;
  let stops = 0;
  for (let fatal = 1; fatal < 24; fatal++) {
    const workspace = memoryWorkspace(files, { tests });
    const before = await snapshot(workspace);
    const controller = new AbortController();
    let events = 0;
    const onEvent = () => ++events === fatal && controller.abort(new Error("Stopped"));
    const agent = steered(workspace, [wrong(1), "2", wrong(3), new Error("The model failed")]);
    await agent.run("Fix the failing test", { signal: controller.signal, onEvent }).catch(() => stops++);
    assert.deepEqual(await snapshot(workspace), before, `at event ${fatal}`);
  }
  assert.equal(stops, 23);
});

test("a rewrite that stops early or skips lines is refused, and one with an example is whole", async () => {
  const lines = Array.from({ length: 12 }, (_, i) => `key${i}: value ${i}\n`);
  const rewrite = async (task, reply, files = { "conf.yml": lines.join("") }) => {
    const workspace = memoryWorkspace(files);
    const stopping = ({ stop }) => stop.reduce((rest, end) => rest.split(end)[0], `${reply}\`\`\``);
    const { ok } = await steered(workspace, Array(12).fill(stopping)).run(task);
    assert.equal(await textAt(workspace, Object.keys(files)[0]), ok ? reply : Object.values(files)[0]);
    return ok;
  };
  const changed = lines.with(3, "key3: value 33\n");
  const change = "Change key3 to value 33 in conf.yml";
  assert.equal(await rewrite(change, changed.toSpliced(5, 0, "# Example: 30\n").join("")), true);
  assert.equal(await rewrite(change, changed.slice(0, 11).join("")), false);
  assert.equal(await rewrite(change, changed.toSpliced(6, 1).join("")), false);
  assert.equal(await rewrite("Remove key9 from conf.yml", lines.toSpliced(9, 1).join("")), true);
  assert.equal(await rewrite("Remove key9 from conf.yml", lines.slice(0, 9).join("")), false);
  const code = "def save(x):\n    check(x)\n    store(x)\n    log(x)\n";
  assert.equal(
    await rewrite("Make save strip x first", "def save(x):\n    x = x.strip()\n    check(x)\n", { "a.py": code }),
    false,
  );
});

test("Markdown that starts and ends with code blocks is not stripped of their fences", async () => {
  const text = "```sh\nmake\n```\n\nThen:\n\n```sh\nmake check\n```\n";
  const workspace = memoryWorkspace();
  const { steps } = await act(workspace, [
    `Action: write_file a.md\n${text}`,
    `Action: write_file a.md\n\`\`\`\`\n${text}\`\`\`\``,
  ]);
  assert.deepEqual([steps[0].attempts.length, await textAt(workspace, "a.md")], [1, text]);
});
