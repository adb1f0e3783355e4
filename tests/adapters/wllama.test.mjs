import assert from "node:assert/strict";
import { test } from "node:test";
import { definition, examples } from "../remote/lights.mjs";
import { openPage } from "../support/browser.mjs";
import { testModel } from "../support/models.mjs";

async function inPage({ definition, examples }) {
  const { Wllama } = await import("/node_modules/@wllama/wllama/esm/index.js");
  const { Agent } = await import("/dist/bindings/index.js");
  const { wllamaModel } = await import("/dist/bindings/adapters/index.js");
  const wllama = new Wllama(
    { default: "/node_modules/@wllama/wllama/esm/wasm/wllama.wasm" },
    { suppressNativeLog: true },
  );
  const model = wllamaModel(wllama);
  const agent = new Agent({ model, examples, tools: { dim: { ...definition, execute: (args) => args } } });
  const codeOf = (run) => run.catch((error) => error.code ?? error);

  const unloaded = await codeOf(agent.run("dim the hall"));
  await wllama.loadModel([await (await fetch("/model.gguf")).blob()], { n_ctx: 512, n_threads: 1, n_gpu_layers: 0 });
  const overflow = await codeOf(agent.run("a b ".repeat(600)));
  const controller = new AbortController();
  const onText = () => controller.abort("enough");
  const aborted = await codeOf(
    model.generate({ messages: [{ role: "user", content: "Hi" }] }, { signal: controller.signal, onText }),
  );
  const { value, usage } = await agent.run("dim the hall");
  await wllama.exit();
  return { unloaded, overflow, aborted, value, counted: usage.promptTokens > 50 };
}

test("a model in wllama takes an action in Chromium, after an overflow and an abort", async (t) => {
  const { page, close } = await openPage({ files: { "/model.gguf": await testModel() } });
  t.after(close);
  assert.deepEqual(await page.evaluate(inPage, { definition, examples }), {
    unloaded: "no-model",
    overflow: "context-overflow",
    aborted: "enough",
    value: { room: "hall" },
    counted: true,
  });
});
