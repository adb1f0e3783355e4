// The search for a change that cures failing tests, with each of its strategies, and its guards.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CodingAgent, memoryWorkspace } from "pipit-agent/coding";
import { scriptedModel } from "pipit-agent/testing";
import { snapshot, textAt } from "../support/workspace-suite.mjs";
import { diskWorkspace, embedder, fakeRunner } from "./projects.mjs";

/** `reply` answers every request, or leaves it to a copy of the code that is there. */
async function steered(workspace, reply = () => {}, { task = "Fix the failing test", ...options } = {}) {
  const answer = (request) => reply(request) ?? request.drafts[0].trimEnd();
  const model = scriptedModel(Array(2000).fill(answer), { grammar: true, prefill: true });
  const tries = [];
  const onEvent = (event) => event.type === "try" && tries.push(event);
  const result = await new CodingAgent({ workspace, model, embedder }).run(task, { write: true, onEvent, ...options });
  return { ...result, model, tries, strategy: tries.find(({ passed }) => passed)?.strategy };
}

/** A project whose one test passes when `path` is as `holds` wants it. */
function judged(path, text, holds) {
  const tests = fakeRunner(() => workspace, { test_it: async (read) => holds(await read(path)) });
  const workspace = memoryWorkspace(
    { [path]: text, "test_calc.py": "def test_it():\n    assert over(1)\n" },
    { tests },
  );
  return workspace;
}

const python = (source, check) =>
  diskWorkspace({
    "calc.py": source,
    "test_calc.py": `import unittest, calc\n\n\nclass Calc(unittest.TestCase):\n    def test_it(self):\n        assert ${check}\n`,
  });

test("one wrong operator, name, constant or sense is found in each language, with no model", async () => {
  const cases = [
    ["a.py", "def over(a, b):\n    return a > b\n", "a > b", "a >= b"],
    ["a.py", "def over(a, b):\n    if a:\n        return b\n", "if a", "if not a"],
    ["a.py", "import math\n\n\ndef over(a):\n    return a.floor(a)\n", "a.floor", "math.floor"],
    ["a.js", "exports.over = function (a, b) {\n  return a.length - a;\n};\n", "- a", "- b"],
    ["a.ts", "export class A {\n  over(a: number): number {\n    return a * 3;\n  }\n}\n", "3", "2"],
    ["a.go", "package a\n\nfunc (s *S) over(a int) bool {\n\treturn a > 0 && s.on\n}\n", "&&", "||"],
    ["a.rs", "impl S {\n    fn over(&self) -> bool {\n        true\n    }\n}\n", "true", "false"],
  ];
  for (const [path, text, wrong, right] of cases) {
    const workspace = judged(path, text, (now) => now === text.replace(wrong, right));
    const { verification, strategy } = await steered(workspace);
    assert.deepEqual([verification, strategy], ["passed", "slip"], text);
  }
});

test("a missing statement, variable, function or body is written", async () => {
  const loop = "def total(xs):\n    out = []\n    for x in xs:\n        y = str(x)\n    return out\n";
  const member =
    "class Tax:\n    def __init__(self, rate):\n        self.name = 'tax'\n\n    def total(self, x):\n        return x * self.rate\n";
  const helper = "def rate_for(x):\n    return 7\n\n\ndef total(x):\n    return x * rate\n";
  const cases = [
    ["line", loop, "calc.total([1]) == ['1']", /y = str\(x\)\n {7}$/, "out.append(y)"],
    ["binding", "def total(x):\n    return x * rate\n", "calc.total(2) == 14", /rate =$/, " 7"],
    ["binding", member, "calc.Tax(7).total(2) == 14", /self\.rate =$/, " rate"],
    ["binding", helper, "calc.total(2) == 14", /rate =$/, " 1"],
    ["addition", "def other():\n    return 1\n", "calc.total(2) == 14", /def total\($/, "x):\n    return 7 * x"],
    ["afresh", 'def total(x):\n    """Sevenfold."""\n    pass\n', "calc.total(2) == 14", /"""\n$/, "    return 7 * x"],
  ];
  for (const [expected, source, check, place, code] of cases) {
    const reply = ({ prefill }) => (place.test(prefill) ? code : undefined);
    const { verification, strategy, text } = await steered(await python(source, check), reply);
    assert.deepEqual([verification, strategy], ["passed", expected], text);
  }
});

test("a missing statement is copied from like code, with no model", async () => {
  const cases = [
    [
      "a.py",
      "def over(a, b, n):\n    if n:\n        head = a[:n]\n        a = a[n:]\n    else:\n        head = b[:n]\n        b = b[n:]\n    return head, a, b\n",
      "        b = b[n:]\n",
    ],
    [
      "a.js",
      "function over(kind, out) {\n  switch (kind) {\n    case 1:\n      out.push(kind, 1);\n      flush(out);\n      break;\n    default:\n      out.push(kind, 2);\n      flush(out);\n  }\n}\n",
      "      flush(out);\n",
    ],
  ];
  for (const [path, right, line] of cases) {
    const workspace = judged(path, right.replace(line, ""), (now) => now === right);
    const { verification, strategy } = await steered(workspace);
    assert.deepEqual([verification, strategy], ["passed", "twin"], right);
  }
});

test("of a rewrite that cures the test and restyles the rest, only the cure is kept", async () => {
  const body = (first, last) => `def over(a):\n    total = ${first}\n    log(total)\n    return ${last}\n`;
  const workspace = judged("a.py", body("a", "total"), (now) => now.includes("sorted(set(a), key=len)"));
  const rewritten = body("sorted(set(a), key=len)", "list(total)");
  const { strategy } = await steered(workspace, ({ messages }) =>
    /Fix the bug/.test(messages[1].content) ? rewritten : undefined,
  );
  assert.deepEqual([strategy, await textAt(workspace, "a.py")], ["rewrite", body("sorted(set(a), key=len)", "total")]);
});

test("only code that the failing test runs is tried, in Go too", async () => {
  const go = (name, operator) => `package a\n\nfunc ${name}(a, b int) int {\n\treturn a ${operator} b\n}\n`;
  const workspace = await diskWorkspace({
    "go.mod": "module example.com/a\n\ngo 1.27\n",
    "a.go": go("Unused", "-"),
    "b.go": `${go("hidden", "-")}\nvar Table = []func(a, b int) int{hidden}\n`,
    "a_test.go":
      'package a\n\nimport "testing"\n\nfunc TestIt(t *testing.T) {\n\t_ = Unused\n\tif Table[0](2, 3) != 5 {\n\t\tt.Fail()\n\t}\n}\n',
  });
  const { verification, tries } = await steered(workspace);
  assert.deepEqual([verification, [...new Set(tries.map(({ path }) => path))]], ["passed", ["b.go"]]);
});

test("tries are bounded, each is approved, and none is repeated or fails to parse", async () => {
  const texts = [];
  const workspace = judged("a.py", "def over(a, b):\n    return a + b < 3\n", (now) => !texts.push(now));
  const before = await snapshot(workspace);
  const asked = [];
  const approve = (request) => asked.push(request) > 0;
  const { stop, tries } = await steered(workspace, ({ seed }) => (seed % 2 ? "    return ((" : undefined), {
    maxTries: 9,
    approve,
  });
  assert.deepEqual([stop, tries.length, await snapshot(workspace)], ["tests-failed", 9, before]);
  assert.equal(asked.filter(({ isTry }) => isTry).length, 9);
  assert.equal(asked.filter(({ type }) => type === "tests").length, texts.length);
  assert.equal(new Set(texts).size, 10);
  assert.ok(!texts.join().includes("(("));

  const refused = await steered(workspace, undefined, {
    approve: ({ purpose, changedFiles }) => purpose !== "try" || changedFiles.length === 0,
  });
  assert.deepEqual([refused.stop, await snapshot(workspace)], ["denied", before]);
  await assert.rejects(steered(workspace, undefined, { maxTries: 0 }), { code: "invalid-option" });
});

test("a change that a task asks for is not mutated until the old tests agree", async () => {
  const text = "def over(a):\n    return a + 2\n";
  const workspace = judged("a.py", text, (now) => now.includes("+ 2"));
  const task = "Make over() subtract 2 from abs(a)";
  const { ok, changedFiles } = await steered(workspace, () => "def over(a):\n    return abs(a) - 2", { task });
  assert.deepEqual([ok, changedFiles], [false, []]);
});

test("a definition is removed with no model, but not when it is only where something is to go", async () => {
  const text = "def a():\n    pass\n\n\n# Old.\ndef old_fee():\n    log()\n\n\ndef b():\n    pass\n";
  const workspace = memoryWorkspace({ "m.py": text });
  await steered(workspace, undefined, { task: "Remove the helper from old_fee" });
  assert.equal(await textAt(workspace, "m.py"), text);
  const { model } = await steered(workspace, undefined, { task: "Remove the unused function old_fee from m.py" });
  assert.deepEqual([await textAt(workspace, "m.py"), model.requests], [text.replace(/# Old.*log\(\)\n\n\n/s, ""), []]);
});

test("a new definition is begun as its language writes one, and gets the imports that have one home", async () => {
  const files = {
    "src/shop/__init__.py": "",
    "src/shop/tax.py": "RATE = 2\n\n\ndef fee(x):\n    return x\n",
    "src/shop/post.py": "def fee(x):\n    return x\n",
    "src/shop/cart.py": "class Cart:\n    def total(self):\n        return 0\n",
    "box.go": "package box\n\nfunc (b *Box) Size() int {\n\treturn 1\n}\n",
  };
  const cases = [
    ["Add a method count() to Cart", "    def count(self", "):\n        return RATE", /^from shop.tax import RATE\n/],
    ["Add a function weigh(time) for a Cart to cart.py", "def weigh(time):\n", "    return fee(time.hour)", /^class/],
    [
      "Add a method Name() to Box",
      "func (b *Box) Name(",
      ") string {\n\treturn fmt.Sprint(1)",
      /import "fmt".*Sprint\(1\)\n}\n$/s,
    ],
  ];
  for (const [task, start, rest, expected] of cases) {
    const workspace = memoryWorkspace(files);
    const { model, changedFiles } = await steered(workspace, () => rest, { task });
    assert.equal(model.requests[0].prefill.replace(/.*\n/, ""), start);
    assert.match(await textAt(workspace, changedFiles[0]), expected);
  }
});
