// wllama and transformers.js as entrants. Each has a module of that name, which runs in the page.
import { parseReply } from "../../../dist/bindings/index.js";
import { localModel } from "../../../dist/bindings/local/index.js";
import { defaultModel } from "../../../tests/support/models.mjs";
import { exportOnnxGranite } from "../../onnx/models.mjs";
import { openTab } from "../tab.mjs";
import { chatWith, functionsOf, LIMITS } from "./chat.mjs";

const PROBES = ["The capital of France is", "def add(a, b):\n    return", "Monday, Tuesday, Wednesday,"];
const PROBE_TOKENS = 3;

/** A fault in the export would pass for a weak peer, so it must begin texts as Pipit's engine does. */
async function checkExport(tab) {
  const model = await localModel(undefined, { embedder: false, threads: 1 });
  for (const probe of PROBES) {
    const { text: ours } = await model.complete(probe, { maxTokens: PROBE_TOKENS });
    const theirs = await tab.call("complete", probe, PROBE_TOKENS);
    if (theirs !== ours) throw new Error(`The ONNX Granite continues "${probe}" with "${theirs}", not "${ours}".`);
  }
  model.dispose();
}

const FILES = {
  wllama: async () => ({ "/chat.gguf": await defaultModel() }),
  transformers: async () => ({ "/build/bench/onnx/granite/": await exportOnnxGranite() }),
};

export async function enterInTab(app, peer) {
  const tab = await openTab(`/bench/assistant/peers/${peer}.mjs`, await FILES[peer]());
  await tab.call("load");
  if (peer === "transformers") await checkExport(tab);
  const functions = functionsOf(app.tools);
  const definitions = functions.map((each) => each.function);

  async function reply(messages) {
    const { text, ms } = await tab.call("reply", messages, functions, LIMITS);
    // Pipit's parser repairs what it can, at no cost to the peer's time.
    const { calls } = await parseReply(text, definitions);
    return { text: calls.length > 0 ? "" : text, calls, ms };
  }
  return { ...tab, begin: chatWith(reply) };
}
