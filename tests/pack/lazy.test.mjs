// An agent with no language model, and one whose model is lazy, with the real embedder and a real model on loopback.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Agent, Memory } from "pipit-agent";
import { localModel } from "pipit-agent/local";
import { testModel } from "../support/models.mjs";
import { callsOf, EXAMPLES, hostPack, ODD_REQUEST, scratch, TOOLS } from "./site.mjs";

let memory;
let site;
before(async () => {
  memory = await Memory.open({ persist: false });
  await memory.add(EXAMPLES);
  site = await hostPack(scratch());
  symlinkSync(await testModel(), join(site.folder, "model.gguf"));
});
after(() => {
  memory.dispose();
  site.close();
});

async function lazyAgent(t, options, { file = "model.gguf", cacheDir = scratch() } = {}) {
  const model = await localModel(new URL(file, site.url), { lazy: true, cacheDir });
  t.after(() => model.dispose());
  site.requested.length = 0;
  return new Agent({ tools: TOOLS, memory, model, ...options });
}

test("with no model and no examples, it acts, asks, chats and declines", async () => {
  const empty = await Memory.open({ persist: false, embedder: memory.embedder });
  const session = new Agent({ tools: TOOLS, memory: empty }).session();
  assert.equal((await session.run("start a timer")).question?.parameter, "minutes");
  let result = await session.run("12 minutes");
  if (result.question) result = await session.run("yes");
  assert.deepEqual(callsOf(result), [{ tool: "start_timer", args: { minutes: 12 } }]);
  for (const prompt of ["thanks!", ODD_REQUEST]) {
    const { steps, text, ok } = await session.run(prompt);
    assert.deepEqual([steps, ok, text.length > 0], [[], true, true]);
  }
});

test("nothing is fetched for an action, a missing value, small talk or a stated fact", async (t) => {
  const agent = await lazyAgent(t, { context: "The shop closes at six." });
  assert.equal((await agent.run("turn on the hall light")).steps.length, 1);
  assert.equal((await agent.run("start a timer")).question.parameter, "minutes");
  await agent.run("hello there");
  assert.match((await agent.run("when does the shop close?")).text, /six/);
  assert.deepEqual([site.requested, agent.model.isLoaded], [[], false]);
});

test("a download that is declined or fails leaves the reply that no model would give", async (t) => {
  const { text } = await new Agent({ tools: TOOLS, memory }).run(ODD_REQUEST);
  const asked = [];
  const declining = await lazyAgent(t, { approveDownload: (download) => asked.push(download) < 0 });
  const declined = await declining.run(ODD_REQUEST);
  assert.deepEqual([declined.text, declined.warnings, asked.length], [text, undefined, 1]);
  const failed = await (await lazyAgent(t, {}, { file: "gone.gguf" })).run(ODD_REQUEST);
  assert.equal(failed.text, text);
  assert.match(failed.warnings[0], /could not be loaded: .*gone\.gguf answered 404/);
});

test("a fallback goes before a download, and after a model that is here", async (t) => {
  const cacheDir = scratch();
  let isUp = true;
  const fallback = () => (isUp ? "I only do lights and timers." : Promise.reject(new Error("down")));
  const order = async (agent, prompt) => {
    const seen = [];
    for await (const { type, error } of agent.stream(prompt)) {
      if (type === "model-loaded" || type === "fallback") seen.push(error ? "failed" : type);
    }
    return seen;
  };
  const agent = await lazyAgent(t, { fallback }, { cacheDir });
  assert.deepEqual([await order(agent, ODD_REQUEST), site.requested], [["fallback"], []]);

  isUp = false;
  const stop = new AbortController();
  const stopped = agent.run(ODD_REQUEST, { signal: stop.signal, onProgress: () => stop.abort() });
  await assert.rejects(stopped, { name: "AbortError" });
  assert.deepEqual(await order(agent, ODD_REQUEST), ["fallback", "failed", "model-loaded"]);

  isUp = true;
  const later = await lazyAgent(t, { fallback, approveDownload: assert.fail }, { cacheDir });
  assert.deepEqual([await order(later, ODD_REQUEST), site.requested], [["model-loaded", "fallback"], []]);
});
