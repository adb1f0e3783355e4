// A steered change reaches each place that its task concerns, and no other.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CodingAgent, memoryWorkspace } from "pipit-agent/coding";
import { scriptedModel } from "pipit-agent/testing";
import { provide } from "../../scripts/lib/test-programs.mjs";
import { textAt } from "../support/workspace-suite.mjs";
import { diskWorkspace, embedder } from "./projects.mjs";

/** The model writes the functions in `written`, and copies whatever else it is asked for. */
async function changed(task, files, written = {}) {
  const reply = ({ messages, drafts }) =>
    written[/`(\w+)`\.$/.exec(messages.at(-1).content)?.[1]] ?? drafts[0].trimEnd();
  const model = scriptedModel(Array(200).fill(reply), { grammar: true, prefill: true });
  const workspace = memoryWorkspace(files);
  const result = await new CodingAgent({ workspace, model, embedder }).run(task, { write: true });
  const texts = await Promise.all(result.changedFiles.map(async (path) => [path, await textAt(workspace, path)]));
  return { ...result, model, files: Object.fromEntries(texts) };
}

test("a Python function moves with its imports, and its users follow", async () => {
  const slug = 'def slug(text):\n    return re.sub(" ", "-", text)\n';
  const { ok, files, model } = await changed("Move slug from posts.py to text.py", {
    "posts.py": `import os\nimport re\n\n\n${slug}\n\ndef url(post):\n    return os.sep + slug(post)\n`,
    "tags.py": "from posts import slug, url\n\n\ndef tag(name):\n    return url(slug(name))\n",
  });
  assert.deepEqual([ok, model.requests.length], [true, 0]);
  assert.deepEqual(files, {
    "text.py": `import re\n\n\n${slug}`,
    "posts.py": "import os\nfrom text import slug\n\n\ndef url(post):\n    return os.sep + slug(post)\n",
    "tags.py": "from posts import url\nfrom text import slug\n\n\ndef tag(name):\n    return url(slug(name))\n",
  });
});

test("equal copies become one export, and a Go function moves within its package", async () => {
  const half = "function half(n) {\n  return n / 2;\n}\n";
  const user = (name) => `export const ${name} = half(4);\n`;
  const copies = await changed("a.js and b.js each have half. Keep one in math.js.", {
    "a.js": `${half}\n${user("a")}`,
    "b.js": `${half}\n${user("b")}`,
  });
  assert.deepEqual(copies.files, {
    "math.js": `export ${half}`,
    "a.js": `import { half } from "./math.js";\n\n${user("a")}`,
    "b.js": `import { half } from "./math.js";\n\n${user("b")}`,
  });
  const loud = "func Loud(s string) string {\n\treturn strings.ToUpper(s)\n}\n";
  const { files } = await changed("Move Loud to loud.go", {
    "a.go": `package a\n\nimport "strings"\n\n${loud}\nvar Word = Loud("a")\n`,
  });
  assert.deepEqual(files, {
    "loud.go": `package a\n\nimport "strings"\n\n${loud}`,
    "a.go": 'package a\n\nvar Word = Loud("a")\n',
  });
});

test("a definition that needs the rest of its file is not torn out of it", async () => {
  const source = "RATE = 2\n\n\ndef tax(x):\n    return RATE * x\n";
  const { ok, files, text } = await changed("Move tax to taxes.py", { "shop.py": source });
  assert.deepEqual([ok, files], [false, {}]);
  assert.match(text, /^tax was not moved, since it needs RATE from shop.py/);
});

const FEE = "def fee():\n    return 1\n";
const PAY = "def pay():\n    return fee()\n";

test("a definition moves to a file that uses it, and a lazy import of it stays lazy", async () => {
  const { files } = await changed("Move fee to pay.py", {
    "fees.py": `A = 1\n\n\n${FEE}`,
    "pay.py": `from fees import fee\n\n\n${PAY}`,
    "cart.py": `import os\nlazy from fees import A, fee\n\n\n${PAY}`,
  });
  assert.deepEqual(files, {
    "fees.py": "A = 1\n",
    "pay.py": `${PAY}\n\n${FEE}`,
    "cart.py": `import os\nlazy from fees import A\nlazy from pay import fee\n\n\n${PAY}`,
  });
  const [fee, pay] = ["func Fee() int { return 1 }\n", "package m\n\nfunc Pay() int { return Fee() }\n"];
  const go = await changed("Move Fee to pay.go", { "fee.go": `package m\n\n${fee}`, "pay.go": pay });
  assert.deepEqual(go.files, { "fee.go": "package m\n", "pay.go": `${pay}\n${fee}` });
});

test("a definition stays when its move would keep other code from loading or finding it", async () => {
  const cases = [
    [{ "a.py": `from fees import fee\n\n${PAY}`, "b.py": "import c\n", "c.py": "import a\n" }, /a.py would import/],
    [{ "b.py": "from fees import fee\n\nTOTAL = fee()\n" }, /b.py may use it while it loads/],
    [{ "b.py": `from fees import fee\n\n${PAY}\nTOTAL = pay()\n` }, /b.py may use it while it loads/],
    [{ "a.py": "def pay():\n    from fees import fee\n    return fee()\n" }, /a.py:2 is no plain import/],
    [{ "a.py": "import fees\n\nTOTAL = fees.fee()\n" }, /a.py:3 is no plain import/],
    [{ "a.py": `from fees import *\n\n${PAY}` }, /a.py takes it with a star/],
    [{ "a.py": "from fees import fee\n\nfee(\n" }, /a.py has a syntax error/],
  ];
  for (const [others, reason] of cases) {
    const { ok, files, text, model } = await changed("Move fee to b.py", { "fees.py": FEE, ...others });
    assert.deepEqual([ok, files, model.requests.length], [false, {}, 0], text);
    assert.match(text, reason);
  }
});

const AUDIT = {
  "audit.py": "def record(action):\n    return [action]\n",
  "docs.py":
    "from audit import record\n\n\ndef publish(user):\n    record('publish')\n\n\ndef count():\n    return 1\n",
};

test("callers follow a new required parameter, and see the new definition", async () => {
  const { ok, files, model } = await changed("Give record a required parameter `actor`", AUDIT, {
    record: "def record(action, actor):\n    return [action, actor]",
    publish: "def publish(user):\n    record('publish', actor=user)",
    count: "def count():\n    return 2",
  });
  assert.deepEqual([ok, files["docs.py"]], [true, AUDIT["docs.py"].replace("'publish'", "'publish', actor=user")]);
  assert.match(model.prompts.at(-1), /def record\(action, actor\)/);
  const record = "def record(action, actor):\n    return [action, actor]";
  assert.equal((await changed("Give record a required parameter `actor`", AUDIT, { record })).ok, false);
});

test("a remark is background, and an order that came to nothing is unfinished", async () => {
  const task = "Publishing is slow. Make record return a tuple. Make count return the number of pages.";
  const { ok, files, unfinished } = await changed(task, AUDIT, { record: "def record(action):\n    return (action,)" });
  assert.deepEqual([ok, Object.keys(files)], [false, ["audit.py"]]);
  assert.deepEqual(unfinished, ["Make count return the number of pages."]);
});

test("a constant takes the place of its value with no model", async () => {
  const { files, model } = await changed("Use TAX_RATE in total", {
    "config.py": "TAX_RATE = 0.2\n",
    "cart.py": "def total(x):\n    return x * 0.2\n\n\ndef tip(x):\n    return x * 0.2\n",
  });
  assert.equal(model.requests.length, 0);
  assert.match(files["cart.py"], /^from config import TAX_RATE\n.*x \* TAX_RATE\n.*x \* 0\.2\n$/s);
});

test("a change is not whole when the test that was asked for could not be written", async () => {
  const record = "def record(action):\n    return (action,)";
  const { ok, files } = await changed("Make record return a tuple. Write unit tests for record.", AUDIT, { record });
  assert.deepEqual([ok, Object.keys(files)], [false, ["audit.py"]]);
});

test("a caller is given the argument that the task spells out, with no model", async () => {
  const { ok, files, model } = await changed(
    "Make it fee(cents, rate), and have its callers pass shop.rate",
    {
      "fee.py": "def fee(cents):\n    return cents * 0.1\n",
      "till.py": "from fee import fee\n\n\ndef due(shop, cents):\n    return cents + fee(cents)\n",
    },
    { fee: "def fee(cents, rate):\n    return cents * rate" },
  );
  assert.deepEqual([ok, files["till.py"].split("\n").at(-2)], [true, "    return cents + fee(cents, shop.rate)"]);
  assert.ok(model.requests[0].prefill.endsWith("def fee(cents, rate"));
  assert.ok(!model.prompts.some((prompt) => prompt.endsWith("`due`.")));
});

test("what a rewrite forgets is put back", async () => {
  const { files } = await changed(
    "Make area take a scale argument, default 1, and multiply the width by it",
    { "area.py": "def area(width, height):\n    return width * height / 10000\n" },
    { area: "def area(width, height, scale=1):\n    return width * scale * height" },
  );
  assert.equal(files["area.py"], "def area(width, height, scale=1):\n    return width * scale * height / 10000\n");
});

test("a parameter that nothing reads is no change", async () => {
  const { ok, files } = await changed(
    "Give label a `prefix` parameter",
    { "label.py": "def label(name):\n    return name.title()\n" },
    { label: 'def label(name, prefix=""):\n    return name.title()' },
  );
  assert.deepEqual([ok, files], [false, {}]);
});

test("a new key goes into the table that a function reads, if the task spells it", async () => {
  const files = { "size.py": 'UNITS = {"k": 3, "m": 6}\n\n\ndef zeros(unit):\n    return UNITS[unit]\n' };
  const task = 'Add the unit "g" to zeros()';
  const right = await changed(task, files, { UNITS: 'UNITS = {"k": 3, "m": 6, "g": 9}' });
  assert.deepEqual([right.ok, right.files["size.py"]], [true, files["size.py"].replace("6}", '6, "g": 9}')]);
  for (const UNITS of ['UNITS = {"k": 3, "m": 6, "t": 12}', 'UNITS = {"k": 1, "m": 6, "g": 9}'])
    assert.deepEqual((await changed(task, files, { UNITS })).files, {});
  const qualified = await changed(`${task}, for giga`, files, { UNITS: 'UNITS = {"k": 3, "m": 6, "g": 9}' });
  assert.deepEqual([qualified.files, qualified.model.requests.length], [right.files, 1]);
  assert.match(qualified.model.requests[0].messages.at(-1).content, /for giga/);
});

test("a rename may point back to the name in a remark", async () => {
  const { ok, files, model } = await changed(
    "`cnt` in tally.py is unclear. Rename it to count, everywhere it is used.",
    {
      "tally.py": "def cnt(items):\n    return len(items)\n",
    },
  );
  assert.deepEqual([ok, model.requests.length], [true, 0]);
  assert.equal(files["tally.py"], "def count(items):\n    return len(items)\n");
});

test("nothing is changed after a rename that was refused", async () => {
  const { unfinished, files } = await changed(
    "Rename missing_name to found_name. Make tally return 0.",
    { "tally.py": "def tally(items):\n    return len(items)\n" },
    { tally: "def tally(items):\n    return 0" },
  );
  assert.deepEqual([unfinished.length, files], [2, {}]);
});

test("an order that follows a move is not passed over in silence", async () => {
  const { ok, unfinished } = await changed("Move slug to text.py and make it lower case", {
    "posts.py": "def slug(text):\n    return text.strip()\n",
  });
  assert.deepEqual([ok, unfinished], [false, ["make it lower case"]]);
});

for (const order of ["Add a test for it.", "Add a test for record.", "Also add unit tests."]) {
  test(`"${order}" is unfinished until a test is written`, async () => {
    const { ok, model } = await changed(
      `Make record return a tuple. ${order}`,
      { "audit.py": "def record(action):\n    return [action]\n" },
      { record: "def record(action):\n    return (action,)" },
    );
    assert.equal(ok, false);
    assert.ok(model.prompts.some((prompt) => prompt.endsWith("Write the new file test_audit.py.")));
  });
}

test("with no reader, first words tell a question from an order", async () => {
  const source = "def tally(items):\n    return len(items)\n";
  const changedBy = async (task) => {
    const replies = Array(50).fill("def tally(items):\n    return 0");
    const model = Object.assign(scriptedModel(replies, { grammar: true, prefill: true }), { embedder: async () => {} });
    const agent = new CodingAgent({ workspace: memoryWorkspace({ "tally.py": source }), model });
    return (await agent.run(task, { write: true })).changedFiles;
  };
  assert.deepEqual(await changedBy("Fix tally so that it returns 0"), ["tally.py"]);
  assert.deepEqual(await changedBy("Explain tally"), []);
  assert.deepEqual(await changedBy("Do not change tally"), []);
});

test("an order about a file itself never becomes an edit of it", async () => {
  const files = { "old.py": 'print("old")\n', "lib/a.py": "A = 1\n" };
  for (const task of ["Delete old.py if nothing uses it", "Move old.py to attic", "Run python3 old.py"]) {
    const result = await changed(task, files);
    assert.deepEqual([result.ok, result.changedFiles, result.model.requests.length], [false, [], 0], task);
  }
  const agent = new CodingAgent({ workspace: memoryWorkspace(files), model: scriptedModel([], { grammar: true }) });
  assert.deepEqual((await agent.run("Move old.py to lib", { write: true })).changedFiles.sort(), [
    "lib/old.py",
    "old.py",
  ]);
});

test("an order to remove something is not met by a text that still has it", async () => {
  const files = { "job.py": 'def work():\n    print("at work")\n    return 1\n' };
  const kept = await changed("Delete the print in work", files, {
    work: 'def work():\n    print("at work")\n    return 2',
  });
  assert.deepEqual([kept.ok, kept.files], [false, {}]);
  assert.equal((await changed("Delete the print in work", files, { work: "def work():\n    return 1" })).ok, true);
});

test("two values are set, and a move may follow a rename, with no model", async () => {
  const set = await changed("Set LOW to 5 and HIGH to 30", { "range.py": "LOW = 1\nHIGH = 2\n" });
  assert.deepEqual([set.files, set.model.requests.length], [{ "range.py": "LOW = 5\nHIGH = 30\n" }, 0]);
  const moved = await changed("Rename low_mark to floor_mark, move shout to text.py", {
    "a.py": "low_mark = 1\n\n\ndef shout(text):\n    return text\n",
  });
  assert.deepEqual(moved.files, { "a.py": "floor_mark = 1\n", "text.py": "def shout(text):\n    return text\n" });
});

test("of two tables, only one that the task names is extended", async () => {
  const source =
    'GOOD = ["a", "b"]\nBAD = ["x", "y"]\n\n\ndef rate(word):\n    return (word in GOOD) - (word in BAD)\n';
  const written = { GOOD: 'GOOD = ["a", "b", "z"]', BAD: 'BAD = ["x", "y", "z"]' };
  const { files } = await changed('Add "z" to the bad words of rate()', { "rate.py": source }, written);
  assert.equal(files["rate.py"], source.replace('"y"', '"y", "z"'));
});

test("a function may set a variable of its file that it does not read", async () => {
  const source = "let retryCount = 3;\n\nexport function reset() {\n  return true;\n}\n";
  const reset = "export function reset() {\n  retryCount = 0;\n  return true;\n}";
  assert.equal((await changed("reset() should also clear retryCount", { "a.js": source }, { reset })).ok, true);
});

test("a quoted text that was to be added, and is not there, leaves its order unfinished", async () => {
  const unfinishedAfter = async (order) => {
    const { unfinished } = await changed(
      `Make stats return floats, and also ${order}`,
      { "stats.py": 'def stats(values):\n    return {"low": min(values)}\n' },
      { stats: 'def stats(values):\n    return {"low": float(min(values))}' },
    );
    return unfinished;
  };
  for (const order of ['add a "top" entry to it', "add the key 'top' to it", 'add "top" to it'])
    assert.deepEqual(await unfinishedAfter(order), [order]);
  assert.deepEqual(await unfinishedAfter('add support for "12"'), []);
});

test("a new function joins a file's only class, and its description changes no other", async () => {
  const source = "class Shelf:\n    def remove(self, item):\n        self.items.remove(item)\n";
  const { files, model } = await changed(
    "Add resize(size) to shelf.py. Shrinking removes the last items.",
    { "shelf.py": source },
    { resize: "    def resize(self, size):\n        del self.items[size:]" },
  );
  assert.equal(files["shelf.py"], `${source}\n    def resize(self, size):\n        del self.items[size:]\n`);
  assert.equal(model.requests.length, 1);
});

test("a change that stops a Go project with no tests from compiling is undone", async () => {
  await provide("go", ["go-nocgo"]);
  const source = "package a\n\nfunc Twice(n int) int {\n\treturn n\n}\n";
  const workspace = await diskWorkspace({ "go.mod": "module a\n\ngo 1.27\n", "a.go": source });
  const replies = Array(50).fill('func Twice(n int) int {\n\treturn n * "2"\n}');
  const model = scriptedModel(replies, { grammar: true, prefill: true });
  const { ok } = await new CodingAgent({ workspace, model, embedder }).run("Make Twice() double n", { write: true });
  assert.deepEqual([ok, await textAt(workspace, "a.go")], [false, source]);
});
