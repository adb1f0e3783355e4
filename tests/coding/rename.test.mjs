// A rename follows syntax and scope.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import * as fc from "fast-check";
import { CodingAgent, memoryWorkspace } from "pipit-agent/coding";
import { scriptedModel } from "pipit-agent/testing";
import { toByteString } from "../../dist/bindings/coding/bytes.js";
import { parseFile } from "../../dist/bindings/coding/parse.js";
import { textAt } from "../support/workspace-suite.mjs";

/** In `marked`, "@" is the name where it must change. A name that is spelled out must stay. */
async function rename(task, marked, [from, to], options) {
  const spelled = (name) =>
    Object.entries(marked).map(([path, text]) => [
      path,
      text.replaceAll("@@", name === to ? `${from}: ${to}` : from).replaceAll("@", name),
    ]);
  const workspace = memoryWorkspace(Object.fromEntries(spelled(from)));
  const model = scriptedModel([], { grammar: true, prefill: true });
  const result = await new CodingAgent({ workspace, model }).run(task, { write: true, maxSteps: 0, ...options });
  for (const [path, text] of spelled(result.ok ? to : from))
    assert.equal(await textAt(workspace, path), text, `${path}: ${result.text}`);
  return result;
}

async function renames(task, marked, names, options) {
  const result = await rename(task, marked, names, options);
  assert.ok(result.ok, result.text);
  return result;
}

async function asks(task, files, question, options) {
  const { ok, text, changedFiles } = await rename(task, files, ["", ""], options);
  assert.deepEqual([ok, changedFiles], [false, []]);
  assert.match(text, question);
}

test("a Python function is followed through imports and scopes, and nothing else changes", async () => {
  const { text } = await renames(
    "Rename the function get to fetch everywhere",
    {
      "src/shop/__init__.py": 'from .store import @\n__all__ = ["@"]\n',
      "src/shop/store.py": `\ufeff# é 😀 get\r\ndef @(row, n):\r\n    return @(row["get"], n - 1) if n else row.get("a")\r\n`,
      "src/shop/all.py": "from shop.store import *\n",
      "history.py": `import os, shop.store
import shop.store as s
from shop import store, @ as other
from shop.all import @
x = os.environ.get("A"), shop.store.@, s.@, store.@, f"{@(1)} get", dict(get=@)
def local(get, y=@):
    return get, lambda: get, [get for get in y]
def assigned():
    for a, get in x: print(get)
def declared():
    global @
    return [y for y in @]
`,
      "web.py": "from requests import get\nget(1)\n",
      "data.csv": "get,n\n",
      "a.js": "const x = new Map().get(1);\n",
    },
    ["get", "fetch"],
  );
  assert.match(text, /The word stays.*data\.csv/);
});

test("so is a JavaScript or TypeScript one, and keys of data keep their names", async () => {
  const files = {
    "src/cart.ts":
      "export function @(n: number): number { return n && @(n - 1); }\nexport const row = { @@, x: row.total };\n",
    "src/index.ts": 'export * from "./cart.js";\nexport type * from "./cart.js";\n',
    "src/again.js": 'export { @ } from "./cart";\nexport { @ as sum } from "./cart";\n',
    "app.jsx": `import { @ } from "./src";
import * as cart from "./src/again.js";
import { total as theirs } from "lodash";
cart.@(\`\${@(1)} total\`);
function f({ total }) { return total; }
function g() { { let total = 1; total++; } return <total a={@} />; }
function h() { if (a) { var total; } return total; }
const { @: mine } = await import("./src/cart.js");
`,
  };
  await renames("Please rename total to amount", files, ["total", "amount"]);
  const common = {
    "a.cjs": "function @() {}\nmodule.exports = { @, other: @ };\n",
    "b.cjs": 'const { @ } = require("./a.cjs");\nconst a = require("./a.cjs");\nexports.x = [@, a.@, x.total];\n',
  };
  await renames("把 a.cjs 里的 total 重命名为 amount", common, ["total", "amount"]);
});

test("a method is renamed where the object's class is plain", async () => {
  const python = {
    "store.py": `import os
class Store:
    def @(self, k): return self.@(k), {}.get(k), os.environ.get(k)
class Cached(Store):
    def @(self, k): return super().@(k)
class Other:
    def get(self): return self.get()
`,
    "use.py":
      "from store import Store\ns = Store()\nd = dict()\ns.@(d.get(1))\ndef f(t: Store, u: dict): return t.@(u.get(1)), Store().@\n",
  };
  await renames("Rename Store.get to fetch", python, ["get", "fetch"]);
  const typed = {
    "a.ts":
      "class Store { @() { return () => this.@(); } }\nconst m = new Map();\n(s: Store) => s.@(m.get(new Store().@()));\n",
  };
  await renames("Rename the method get of Store to fetch", typed, ["get", "fetch"]);
});

test("where the code does not tell, it asks and changes nothing", async () => {
  const store = "class Store:\n    def get(self): pass\n";
  const get = "def get(): pass\n";
  await asks(
    "Rename Store.get to fetch",
    { "a.py": store, "b.py": "\ndef f(x): x.get()\n" },
    /Is get at b\.py:2 the one at a\.py:2\?/,
  );
  await asks(
    "Rename get to fetch",
    { "a.py": store, "b.py": get },
    /Which one is meant: Store\.get in a\.py, b\.get in b\.py\?/,
  );
  await asks("Rename get to fetch", { "a.py": get, "b.py": 'import a\ngetattr(a, "get")\n' }, /b\.py:2/);
  await asks("Rename get to fetch", { "a.js": "export const get = 1;", "App.vue": "<script>get</script>" }, /App\.vue/);
  await asks("Rename get to fetch", { "a.py": get, "b.py": "get(\n" }, /b\.py has a syntax error/);
  await asks("Rename get to fetch", { "a.py": `${get}fetch = 1\n` }, /already uses/);
  await asks(
    "Rename get to fetch",
    { "a.js": "export const get = 1;", "b.js": 'import("./a.js").then((m) => m.get);' },
    /b\.js:1/,
  );
  await asks("Rename Row.get to fetch", { "a.py": "class Row:\n    get: int\nRow(get=1)\n" }, /a\.py:3/);
  await asks("Rename get to class", { "a.py": get }, /cannot be a name/);
  await asks(
    "Rename get to fetch, but not in b.py",
    { "a.py": get, "b.py": "from a import get\n" },
    /What is to be renamed/,
  );
  await asks("Rename the save button label to Store", { "a.py": "def save(): pass\n" }, /What is to be renamed/);
  await asks("Rename get to fetch", { "a.py": get, "b.py": "from a import get\n" }, /Raise maxSteps/, { maxSteps: 2 });
});

test("a rename that reaches tests needs leave to change them", async () => {
  const files = { "a.py": "def @(): pass\n", "test_a.py": "from a import @\ndef test_get(): @()\n" };
  const refused = await rename("Переименуй get в fetch", files, ["get", "fetch"]);
  assert.deepEqual([refused.stop, /editTests.*test_a\.py/.test(refused.text)], ["denied", true]);
  for (const leave of [{ editTests: true }, { approve: () => true }])
    await renames("Переименуй get в fetch", files, ["get", "fetch"], leave);
  const half = await rename("Rename get to fetch", files, ["get", "fetch"], {
    approve: ({ changesTests }) => !changesTests,
  });
  assert.deepEqual([half.stop, half.changedFiles], ["denied", []]);
});

test("a task that only has the word is no rename", async () => {
  const source = "def save(): pass\ndef store_all(): pass\n";
  for (const task of ["Make the rename button call save before closing", "Do not rename save to store"]) {
    const workspace = memoryWorkspace({ "a.py": source });
    const model = scriptedModel(Array(20).fill(source), { grammar: true, prefill: true });
    await new CodingAgent({ workspace, model }).run(task, { write: true });
    assert.equal(await textAt(workspace, "a.py"), source);
  }
});

test("each grammar loads, and gives places in bytes", async () => {
  const sources = {
    python: "é = name",
    javascript: "é = name",
    typescript: "é = name",
    tsx: "é = <a>{name}</a>",
    go: "package m\nvar é = name\n",
    rust: "const É: A = name;",
  };
  for (const [grammar, text] of Object.entries(sources)) {
    const bytes = Buffer.from(text);
    const { words, nodes, hasErrors } = await parseFile({ grammar, bytes: toByteString(bytes) });
    const last = nodes.findLastIndex((start, i) => i % 5 === 2 && start === bytes.indexOf("name"));
    assert.deepEqual(
      [hasErrors, words[nodes[last - 2]], nodes[last + 1] - nodes[last]],
      [false, "identifier", 4],
      grammar,
    );
  }
});

test("two renames in one order are both made, and the answer lists the files, also one that keeps the word", async () => {
  const workspace = memoryWorkspace({ "a.py": 'LIMIT = 5\n\n\ndef greet():\n    return "greet" * LIMIT\n' });
  const agent = new CodingAgent({ workspace, model: scriptedModel([], { grammar: true }), write: true });
  const { ok, text } = await agent.run("Rename greet to welcome and LIMIT to MAX_SIZE");
  assert.equal(await textAt(workspace, "a.py"), 'MAX_SIZE = 5\n\n\ndef welcome():\n    return "greet" * MAX_SIZE\n');
  assert.deepEqual([ok, /^Changed: a.py$/m.test(text)], [true, true]);
  assert.deepEqual((await agent.run("Rename welcome to hello and NOPE to YES")).changedFiles, []);
});

test("over random programs, a rename keeps what the program gives, and changes nothing but the name", async () => {
  const { expression, statements } = fc.letrec((of) => {
    const joined = (form) => fc.tuple(of("statements"), of("expression")).map(([first, last]) => form(first, last));
    return {
      expression: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom("get", "get", '"get"', "box.get", "({ get }).get", `\`é get \${get}\``, "/* get */ 1"),
        joined((first, last) => `((get) => { ${first} return ${last}; })(2)`),
        joined((first, last) => `(() => { const get = 3; ${first} return ${last}; })()`),
        joined((first, last) => `(function ({ get: other }) { ${first} return ${last} + other; })(box)`),
      ),
      statements: fc.oneof(
        { maxDepth: 4 },
        fc.constant(""),
        of("expression").map((value) => `for (const get of [4]) log.push(${value});`),
        of("expression").map((value) => `try { throw ${value}; } catch (get) { log.push(get); }\r\n`),
        of("expression").map((value) => `{ log.push(${value}); }`),
      ),
    };
  });
  const holds = async (first, last) => {
    const source = `const get = 1, box = { get: 9 }, log = [];\n${first}\nlog.concat(${last});\n`;
    const workspace = memoryWorkspace({ "a.js": source });
    const agent = new CodingAgent({ workspace, model: scriptedModel([], { grammar: true }), write: true });
    const { ok, text } = await agent.run("Rename get to fetched");
    assert.ok(ok, text);
    const after = await textAt(workspace, "a.js");
    assert.equal(String(runInNewContext(after)), String(runInNewContext(source)));
    assert.equal(after.replace(/(get: )?fetched/g, "get"), source);
  };
  await fc.assert(fc.asyncProperty(statements, expression, holds), { seed: 13, numRuns: 100 });
});

test("a Go name that is declared once is followed into other packages, and one declared twice is asked about", async () => {
  const files = {
    "store/store.go":
      'package store\n\nimport "database/sql"\n\ntype @ struct{ conn *sql.DB }\n\nfunc Open() *@ { return &@{} }\n',
    "main.go": 'package main\n\nimport "example.com/app/store"\n\nvar notes *store.@ = store.Open()\n',
  };
  await renames("Rename DB to Store", files, ["DB", "Store"]);
  const field = "package a\n\ntype Line struct{ @ int }\n\nfunc one() int { return Line{@: 1}.@ }\n";
  await renames("Rename Qty to Count", { "a.go": field }, ["Qty", "Count"]);
  const twice = "package a\n\nfunc total() int { return 1 }\n\nfunc sum() int {\n\ttotal := 2\n\treturn total\n}\n";
  await asks("Rename total to amount", { "a.go": twice }, /declared at a\.go:3 and at a\.go:6/);
});

test("names are followed through syntax that is newer than the grammars", async () => {
  const python = {
    "rates.py": "def @():\n    return 3\n",
    "box.py": "from rates import @\n\nclass Box[T = int]:\n    ALL = {**@(row, 1) for row in []}, {**@(), 1: 2}\n",
    "cart.py": "\ufefflazy from rates import @\r\nlazy import rates\r\n\r\nA = @() + rates.@()\r\n",
  };
  await renames("Rename rate to levy", python, ["rate", "levy"]);
  const go = `package a

type @ interface{ ~int }

type List struct{}

func (l List) Map[T @, U ~int | ~[]byte](f func(T) U) *int { return new(len(*new([]U)) + 1) }

func (l *List) Zero[T @]() (zero T) { return }
`;
  await renames("Rename Number to Numeric", { "a.go": go }, ["Number", "Numeric"]);
  const script = {
    "a.js": "export const @ = 1;\n",
    "b.js": 'import defer * as a from "./a.js";\nconsole.log(a.@);\n',
  };
  await renames("Rename rate to levy", script, ["rate", "levy"]);
});
