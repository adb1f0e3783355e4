// With no test to catch it, a steered run still leaves no code that imports or calls what is gone.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { posix } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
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

test("a file that is imported is not deleted, unless the task deals with its importer", async () => {
  const files = { "old.py": "A = 1\n", "main.py": "from old import A\n", "notes.py": "old = 2\n" };
  assert.match(await refusal("Delete old.py", files), /First change: main.py\n/);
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
  ];
  for (const [files, user] of cases) assert.ok((await refusal("Remove old_fee", files)).includes(`change: ${user}\n`));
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
  const script = "const a = 1;\n\nfunction oldFee() {}\n\nmodule.exports = { a, oldFee };\n";
  const { files } = await carryOut("Remove oldFee", memoryWorkspace({ "fees.js": script }));
  assert.deepEqual(files, { "fees.js": "const a = 1;\n\nmodule.exports = { a };\n" });
});
