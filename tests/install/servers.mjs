// The installed package in Node, Deno, Bun and workerd.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { condaPrefix } from "../../scripts/lib/toolchain.mjs";
import { testModel } from "../support/models.mjs";
import { startWorker } from "../support/workerd.mjs";
import { installed, project } from "./packed.mjs";
import { output } from "./project.mjs";

const manifest = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));

test("a real model takes an action in Node", async () => {
  assert.equal(await output(project, "node", "action.js", await testModel()), "The kitchen light is on\n");
});

for (const [name, version, ...flags] of [
  ["deno", "2.8", "run", "--allow-all", "--no-lock"],
  ["bun", "1.3"],
]) {
  test(`a real model takes an action in ${name}, which also remembers and codes`, async () => {
    const program = join(condaPrefix(name, [`${name}=${version}`]), "bin", name);
    const printed = (...args) => output(project, program, ...flags, ...args);
    assert.equal(await printed("action.js", await testModel()), "The kitchen light is on\n");
    assert.deepEqual(JSON.parse(await printed("runtime.js")), ["Hello, Ada", ["lights on"], ["a.txt"]]);
  });
}

test("the pipit command runs", async () => {
  const pipit = join(project, "node_modules/.bin/pipit");
  assert.equal(await output(project, pipit, "--version"), `${manifest.version}\n`);
  assert.deepEqual(JSON.parse(await output(project, pipit, "history", "--json")), { runs: [] });
});

test("every entry imports on a server, prints nothing and defines no document", async () => {
  const entries = Object.keys(manifest.exports).filter((entry) => manifest.exports[entry].types);
  const imports = entries.map((entry) => `import "pipit-agent${entry.slice(1)}";`).join("");
  const code = `${imports} console.log(typeof window, typeof document, typeof Worker);`;
  assert.equal(await output(project, "node", "--input-type=module", "-e", code), "undefined undefined undefined\n");
});

test("a Worker acts, remembers and codes in workerd", async (t) => {
  const worker = await startWorker(join(project, "edge.js"));
  t.after(() => worker.close());
  assert.deepEqual(await (await fetch(worker.origin)).json(), ["Hello, Ada", ["lights on"], ["a.txt"]]);
});
