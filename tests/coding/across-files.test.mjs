// A steered change reaches each place that its task concerns, and no other.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CodingAgent, memoryWorkspace } from "pipit-agent/coding";
import { scriptedModel } from "pipit-agent/testing";
import { textAt } from "../support/workspace-suite.mjs";
import { embedder } from "./projects.mjs";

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
  const { ok, files } = await changed("Move tax to taxes.py", { "shop.py": source });
  assert.deepEqual([ok, files], [false, {}]);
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
