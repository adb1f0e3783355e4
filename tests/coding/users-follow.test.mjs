// With no test to catch it, a steered run still leaves no code that imports or calls what is gone.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { posix } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { CodingAgent, memoryWorkspace } from "pipit-agent/coding";
import { scriptedModel } from "pipit-agent/testing";
import { rollBack, snapshot, textAt } from "../support/workspace-suite.mjs";
import { diskWorkspace, embedder } from "./projects.mjs";

async function carryOut(task, workspace, options) {
  const model = scriptedModel([], { grammar: true, prefill: true });
  const result = await new CodingAgent({ workspace, model, embedder }).run(task, { write: true, ...options });
  const texts = await Promise.all(
    result.changedFiles.map(async (path) => [path, (await workspace.stat(path)) && (await textAt(workspace, path))]),
  );
  return { ...result, files: Object.fromEntries(texts) };
}

async function refusal(task, files) {
  const workspace = memoryWorkspace(files);
  const before = await snapshot(workspace);
  const { ok, text } = await carryOut(task, workspace);
  assert.deepEqual([ok, await snapshot(workspace)], [false, before], text);
  return text;
}

const output = (workspace, program, ...args) => execFileSync(program, args, { cwd: workspace.id, encoding: "utf8" });

const SHOP = {
  "shop/__init__.py": "",
  "shop/rates.py": "RATE = 3\n",
  "shop/money/__init__.py": "",
  "shop/tax.py": "from . import rates\nfrom .rates import RATE\n\nVALUE = rates.RATE + RATE\n",
  "shop/cart.py": "from . import rates, tax\n\n\ndef own(tax):\n    return tax.real\n\n\nVALUE = own(tax.VALUE)\n",
  "shop/money/fee.py": "from ..tax import VALUE\r\nfrom shop import tax as t\r\n\r\nVALUE += t.VALUE\r\n",
  "main.py":
    "import shop.tax\nfrom shop import cart\nfrom shop.money import fee\n\nprint(shop.tax.VALUE, cart.VALUE, fee.VALUE)\n",
};

test("a Python module is followed by every form of import, and its own imports go with it", async () => {
  for (const task of [
    "Rename tax.py to levy.py",
    "Move shop/tax.py to shop/money/",
    "Move tax.py to shop/a/b/vat.py",
  ]) {
    const workspace = await diskWorkspace(SHOP);
    const before = await snapshot(workspace);
    const { ok, text } = await carryOut(task, workspace);
    assert.ok(ok, text);
    assert.equal(output(workspace, "python3", "-B", "main.py"), "6 6 12\n", task);
    assert.match(await textAt(workspace, "shop/money/fee.py"), /^([^\r\n]*\r\n)+$/);
    await rollBack(workspace);
    assert.deepEqual(await snapshot(workspace), before);
  }
});

test("a JavaScript module still loads, wherever it and its importer are", async () => {
  const folder = fc.constantFrom("", "lib/", "lib/deep/", "src/");
  const property = fc.asyncProperty(folder, folder, folder, fc.boolean(), async (from, to, home, isModule) => {
    const load = (name, importer, path) => {
      const specifier = `./${posix.relative(posix.dirname(importer), path)}`;
      return isModule ? `import ${name} from "${specifier}.js";` : `const ${name} = require("${specifier}");`;
    };
    const give = isModule ? "export default" : "module.exports =";
    const workspace = await diskWorkspace({
      "package.json": JSON.stringify({ type: isModule ? "module" : "commonjs" }),
      "src/base.js": `${give} 20;\n`,
      [`${from}old.js`]: `${load("base", `${from}old.js`, "src/base")}\n${give} base + 1;\n`,
      [`${home}main.js`]: `${load("old", `${home}main.js`, `${from}old`)}\nconsole.log(String(old));\n`,
    });
    const { ok, text } = await carryOut(`Move ./${from}old.js to ./${to}fresh.js`, workspace);
    assert.ok(ok, text);
    assert.equal(output(workspace, process.execPath, `${home}main.js`), "21\n");
  });
  await fc.assert(property, { seed: 7, numRuns: 12 });
});

test("an import keeps its style: a compiled name, a folder, or a file of data", async () => {
  const files = {
    "ui/index.ts": "export const a = 1;\n",
    "calc.ts": "export const b = 2;\n",
    "data.json": "{}\n",
    "main.ts": 'import { a } from "./ui";\nexport * from "./calc.js";\nimport data from "./data.json";\n',
  };
  const importsAfter = async (task) =>
    (await carryOut(task, memoryWorkspace(files))).files["main.ts"].match(/\.\/[^"]+/g);
  assert.deepEqual(await importsAfter("Move ui/index.ts to view/"), ["./view", "./calc.js", "./data.json"]);
  assert.deepEqual(await importsAfter("Rename calc.ts to sums.ts"), ["./ui", "./sums.js", "./data.json"]);
  assert.deepEqual(await importsAfter("Move data.json to assets/"), ["./ui", "./calc.js", "./assets/data.json"]);
});

test("a file stays where it is when an import of it has no sure new spelling", async () => {
  const python = { "src/old.py": "A = 1\n", "src/main.py": "import old\n\nnew = old.A\n" };
  for (const task of ["Rename old.py to new.py", "Rename old.py to my-file.py", "Move old.py to lib/"])
    assert.match(await refusal(task, python), /import at src\/main.py:1/);
  const aliased = { "src/old.ts": "export const a = 1;\n", "src/main.ts": 'import { a } from "@/old";\n' };
  assert.match(await refusal("Rename old.ts to fresh.ts", aliased), /import at src\/main.ts:1/);
  const tested = { "old.py": "A = 1\n", "test_old.py": "from old import A\n\n\ndef test_a():\n    assert A\n" };
  assert.match(await refusal("Rename old.py to fresh.py", tested), /editTests.*test_old.py/);
});

test("a lazy import follows its module, and stays lazy", async () => {
  const main = "lazy from shop import rates, tax\nlazy import shop.cart\n\nprint(tax.VALUE + rates.RATE)\n";
  const workspace = await diskWorkspace({ ...SHOP, "main.py": main });
  const { files, text } = await carryOut("Move shop/tax.py to shop/money/", workspace);
  assert.match(files["main.py"], /^lazy from shop import rates\nlazy from shop.money import tax\n/, text);
  assert.equal(output(workspace, "python3", "-B", "main.py"), "9\n");
});

test("nothing goes while a file that may use it cannot be followed", async () => {
  const fees = "A = 1\n\n\ndef old_fee():\n    pass\n";
  const files = { "fees.py": fees, "cart.py": "from fees import old_fee\n\nold_fee(\n" };
  for (const task of ["Rename fees.py to costs.py", "Delete fees.py", "Remove old_fee", "Move cart.py to lib/"])
    assert.match(await refusal(task, files), /^cart.py has a syntax error/, task);
  const page = { "a.js": "export const a = 1;\nexport function oldFee() {}\n", "b.vue": "<script>oldFee()</script>" };
  assert.match(await refusal("Remove oldFee", page), /^b.vue has oldFee/);
  const unrelated = memoryWorkspace({ "fees.py": fees, "cart.py": "coffees(\n" });
  assert.ok((await carryOut("Rename fees.py to costs.py", unrelated)).ok);
});

test("a file that is imported is not deleted, unless the task deals with its importer", async () => {
  const files = { "old.py": "A = 1\n", "main.py": "from old import A\n", "notes.py": "old = 2\n" };
  assert.match(await refusal("Delete old.py", files), /ask again: main.py\n/);
  const both = await carryOut("Delete old.py. Delete main.py.", memoryWorkspace(files));
  assert.deepEqual([both.ok, both.changedFiles], [true, ["old.py", "main.py"]]);
});

test("a definition that is used is not removed", async () => {
  const fee = "def old_fee(n):\n    return old_fee(n - 1) if n else 0\n";
  const cases = [
    [{ "fees.py": `${fee}\n\ndef total():\n    return old_fee(1)\n` }, "fees.py"],
    [{ "fees.py": `A = 1\n${fee}`, "cart.py": "import fees\n\nB = fees.old_fee(1)\n" }, "cart.py"],
    [
      { "fees.py": "class A:\n    def old_fee(self):\n        pass\n\n    def b(self):\n        self.old_fee()\n" },
      "fees.py",
    ],
    [
      {
        "fees.js": "export const a = 1;\nexport function old_fee() {}\n",
        "b.js": 'import { old_fee } from "./fees.js";\n',
      },
      "b.js",
    ],
    [{ "fees.js": "export default function old_fee() {}\n", "b.js": 'import fee from "./fees.js";\n' }, "b.js"],
    [{ "fees.ts": "export type old_fee = number;\n", "b.ts": 'import type { old_fee } from "./fees";\n' }, "b.ts"],
    [{ "fees.py": "class A:\n    def old_fee(self):\n        pass\n", "b.py": "def b(a):\n    a.old_fee()\n" }, "b.py"],
    [{ "fees.js": "const old_fee = 10;\n\nconst total = (n) => n + old_fee;\n" }, "fees.js"],
    [{ "fees.py": fee, "pyproject.toml": '[project.scripts]\nfee = "fees:old_fee"\n' }, "pyproject.toml"],
  ];
  for (const [files, user] of cases)
    assert.ok((await refusal("Remove old_fee", files)).includes(`ask again: ${user}\n`));
});

test("a name that shares its statement is left for the user, and not for the model", async () => {
  const files = {
    "a.js": "const MAX = 10, MIN = 0;\nconst { DEPTH } = sizes();\n",
    "b.py": "WIDTH, HEIGHT = 1, 2\nif WIDTH:\n    AREA = 2\n",
  };
  for (const name of ["MAX", "MIN", "DEPTH", "HEIGHT", "AREA"])
    assert.match(await refusal(`Remove the ${name} constant`, files), new RegExp(`^${name} shares a statement`));
});

test("an unused definition goes with its export, and a namesake is only mentioned", async () => {
  const python = await carryOut(
    "Remove old_fee from fees.py",
    memoryWorkspace({
      "fees.py": '__all__ = ["old_fee", "A"]\nA = 1\n\n\ndef old_fee(n):\n    return old_fee(n)\n',
      "cart.py": "def total(old_fee):\n    return old_fee\n",
    }),
  );
  assert.deepEqual([python.ok, python.files], [true, { "fees.py": '__all__ = ["A"]\nA = 1\n' }]);
  assert.match(python.text, /may still refer to it: cart.py\n/);
  for (const fee of [
    "function oldFee() {}",
    "const oldFee = 2; // Cents",
    "let oldFee = () => {\n  const b = 1;\n};",
  ]) {
    const script = `const a = 1;\n\n${fee}\n\nmodule.exports = { a, oldFee };\n`;
    const { files } = await carryOut("Remove oldFee", memoryWorkspace({ "fees.js": script }));
    assert.deepEqual(files, { "fees.js": "const a = 1;\n\nmodule.exports = { a };\n" });
  }
});

test("a file stays when settings name its path, or it works only from its folder", async () => {
  const settings = { "start.js": "", "package.json": '{ "main": "start.js" }\n', "README.md": "Run start.js.\n" };
  for (const task of ["Move start.js to src/", "Delete start.js"])
    assert.match(await refusal(task, settings), /ask again: package.json\n/);
  assert.match(await refusal("Delete data.json", { "data.json": "{}", "a.js": 'require("./data");\n' }), /: a.js\n/);
  const script = { "backup.py": "import helpers\n", "helpers.py": "HERE = __file__\n" };
  for (const path of Object.keys(script))
    assert.ok((await refusal(`Move ${path} to lib/`, script)).includes(`line at ${path}:1`));
});

test("one verb serves each thing in a list, and a reason is no order", async () => {
  const files = {
    "a.py": "A = 1\n",
    "b.py": "from a import A\n",
    "src/io/c.py":
      "class Box:\n    def fill(self):\n        pass\n\n\ndef add():\n    pass\n\n\ndef sub():\n    pass\n",
  };
  const cases = [
    ["Get rid of a.py and b.py, we don't need them any more", { "a.py": undefined, "b.py": undefined }],
    ["Could you please delete b.py?", { "b.py": undefined }],
    ["Remove add, sub and the Box class from c.py", { "src/io/c.py": "" }],
    [
      "Drop Box.fill and delete add. Nobody uses them.",
      { "src/io/c.py": "class Box:\n    pass\n\n\ndef sub():\n    pass\n" },
    ],
  ];
  for (const [task, expected] of cases) {
    const result = await carryOut(task, memoryWorkspace(files));
    assert.deepEqual([result.ok, result.files], [true, expected], `${task}: ${result.text}`);
  }
  const moved = await carryOut(
    "Move x.txt and y.txt into the io folder",
    memoryWorkspace({ ...files, "x.txt": "", "y.txt": "" }),
  );
  assert.deepEqual(moved.changedFiles.sort(), ["src/io/x.txt", "src/io/y.txt", "x.txt", "y.txt"]);
});

test("of two definitions with one name, the user is asked which to remove", async () => {
  const files = { "a.py": "def old_fee():\n    pass\n", "b.py": "class B:\n    def old_fee(self):\n        pass\n" };
  assert.match(await refusal("Remove old_fee", files), /Which one is meant: .*B.old_fee in b.py/);
  assert.deepEqual((await carryOut("Remove old_fee from a.py", memoryWorkspace(files))).files, { "a.py": "" });
});
