// The stores that 0.1.0 wrote.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { describe, test } from "node:test";
import { Memory } from "pipit-agent";
import { bestOf, object, promptsIn, storePath, tokenEmbedder, wordEmbedder } from "./support.mjs";

const PROMPTS = [
  ...["2 eggs", "3 green apples", "4 lemons", "5 paper towels"].map((it) => `buy ${it} please`),
  ...["привет there", "night light", "ship to my home address"],
];
const tools = [
  { name: "buy", parameters: object({ item: { type: "string" }, count: { type: "integer" } }) },
  { name: "ship", parameters: object({ address: { type: "string" } }) },
];

async function checkWhole(memory) {
  assert.equal(memory.size, PROMPTS.length);
  assert.deepEqual(await promptsIn(memory), PROMPTS);
  assert.deepEqual(await bestOf(memory, "buy 7 pears please", tools), ["buy", { count: "7", item: "pears" }]);
  const recollection = await memory.recall({ prompt: "ship to my home address", tools });
  assert.equal(recollection.proposals[0].tool, "ship");
  assert.doesNotMatch(JSON.stringify(recollection), /Alice/);
}

for (const makeEmbedder of [() => wordEmbedder({ size: 64 }), tokenEmbedder]) {
  const bytes = fs.readFileSync(new URL(`stores/0.1.0-${makeEmbedder().id}.memory`, import.meta.url));
  const copied = (t) => {
    const path = storePath(t);
    fs.writeFileSync(path, bytes);
    return path;
  };

  describe(`embedded as ${makeEmbedder().id}`, () => {
    test("a file opens whole, is learned again once, and keeps its correction", async (t) => {
      const path = copied(t);
      await checkWhole(await Memory.open({ path, embedder: makeEmbedder() }));
      const [upgraded, embedder] = [fs.readFileSync(path), makeEmbedder()];
      assert.ok(upgraded.length > bytes.length);
      const memory = await Memory.open({ path, embedder });
      assert.deepEqual(embedder.texts, []);
      assert.equal((await memory.add([{ prompt: "night light", tool: "lamp_on" }])).skipped, 1);
      await checkWhole(memory);
      assert.ok(fs.readFileSync(path).equals(upgraded));
    });

    test("a snapshot opens whole, and so does the snapshot of that", async () => {
      const memory = await Memory.open({ snapshot: bytes, embedder: makeEmbedder() });
      await checkWhole(memory);
      await checkWhole(await Memory.open({ snapshot: await memory.snapshot(), embedder: makeEmbedder() }));
    });

    test("a file that cannot be written opens whole, and is left as it is", async (t) => {
      // Permissions do not stop root. A name with no room for the lock's ending stops anyone.
      const path = copied(t).replace("app", "a".repeat(248));
      fs.writeFileSync(path, bytes);
      const memory = await Memory.open({ path, embedder: makeEmbedder() });
      await assert.rejects(memory.add({ prompt: "more" }), { code: "storage-failed" });
      await checkWhole(memory);
      assert.ok(fs.readFileSync(path).equals(bytes));
    });
  });
}
