import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Agent, Memory, ollamaModel, openaiEmbedder, openaiModel } from "pipit-agent";
import { localEmbedder, localModel } from "pipit-agent/local";

const model = () => "Hello.";
const baseURL = "http://127.0.0.1:1/v1";

test("an unknown option is refused by name, wherever it is given", async () => {
  for (const [owner, use] of Object.entries({
    "an agent": (typo) => new Agent(typo),
    "a run": (typo) => new Agent({ model }).session().run("hi", typo),
    'the tool "wipe"': (typo) => new Agent({ model, tools: { wipe: { execute() {}, ...typo } } }).run("hi"),
    "a session": (typo) => new Agent().session(typo),
    "a memory": (typo) => Memory.open({ persist: false, ...typo }),
    localModel: (typo) => localModel(undefined, typo),
    localEmbedder: (typo) => localEmbedder(undefined, typo),
    openaiModel: (typo) => openaiModel({ baseURL, ...typo }),
    ollamaModel: (typo) => ollamaModel({ baseURL, model: "m", ...typo }),
    "an embedder": (typo) => openaiEmbedder({ baseURL, model: "m", ...typo }),
  })) {
    await assert.rejects(async () => use({ needApproval: true }), {
      message: RegExp(`^"needApproval" is not an option of ${owner}\\. These are: `),
    });
  }
  assert.equal((await new Agent({ model, unset: undefined }).run("hi")).text, "Hello.");
});

test("steps and results have the types of the tools", () => {
  const path = (name) => fileURLToPath(new URL(name, import.meta.url));
  const tsc = spawnSync(process.execPath, [path("../../node_modules/typescript/bin/tsc"), "-p", path("types")]);
  assert.deepEqual([tsc.status, String(tsc.stdout)], [0, ""]);
});
