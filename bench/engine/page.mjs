// The measurements, which run in the page. Each engine's gives { promptTokens, newTokens, prefillMs, decodeMs }.
import { loadTransformersChat, loadWllama } from "../lib/peers.mjs";

const MODEL = "/model.gguf";
const contextFor = ({ promptTokens, newTokens }) => Math.max(512, promptTokens + newTokens + 1);
/** Long enough for the browser to optimise the code for batches and for single tokens. */
const WARM_UP = {
  prompt: "A short text is read first, so that the timed one finds the code already compiled.",
  count: 3,
};

export async function pipit(work) {
  const { localModel } = await import("/dist/bindings/local/index.js");
  const model = await localModel(MODEL, { threads: 1, contextSize: contextFor(work) });
  const complete = (text, maxTokens) => model.complete(text, { maxTokens, cache: false, drafting: false });
  await complete(WARM_UP.prompt, WARM_UP.count);
  return (await complete(work.prompt, work.newTokens)).usage;
}

/** Pipit as it runs without relaxed SIMD. */
export async function plain(work) {
  (await import("/dist/bindings/wasm.js")).setWasmSources({ engine: "/dist/wasm/engine.wasm" });
  return pipit(work);
}

/** The usage of one reply and of `count` samples, with how many of them differ. */
export async function samples(conversation, count) {
  const { localModel } = await import("/dist/bindings/local/index.js");
  const model = await localModel(MODEL, { threads: 1 });
  await model.complete(WARM_UP.prompt, { maxTokens: WARM_UP.count });
  const request = { ...conversation, temperature: 0.8, seed: 1, maxTokens: 128 };
  const time = async (samples) => {
    const reply = await model.generate({ ...request, samples, cache: false });
    return { ...reply.usage, distinct: new Set(reply.samples.map(({ text }) => text)).size };
  };
  return [await time(1), await time(count)];
}

/** Gives one command to a build of runner.cpp. */
async function runRunner(build, command, ...words) {
  const { default: start } = await import(`/build/engine/tools/${build}_runner.js`);
  const model = new Uint8Array(await (await fetch(MODEL)).arrayBuffer());
  let printed = "";
  await start({
    arguments: [command, "/model", ...words.map(String)],
    preRun: [(module) => module.FS.writeFile("/model", model, { canOwn: true })],
    print: (line) => (printed += line),
  });
  return JSON.parse(printed);
}

export async function stock({ prompt, promptTokens, newTokens }, { flash, cache }) {
  const times = await runRunner("stock", "speed", prompt, promptTokens, newTokens, flash, cache);
  return { promptTokens, newTokens, ...times };
}

export async function wllama(work, setting) {
  const engine = await loadWllama(MODEL, contextFor(work), setting);
  const complete = (text, count) =>
    engine.createCompletion({ prompt: text, max_tokens: count, temperature: 0, cache_prompt: false });
  await complete(WARM_UP.prompt, WARM_UP.count);
  const { timings } = await complete(work.prompt, work.newTokens);
  return {
    promptTokens: timings.prompt_n,
    newTokens: timings.predicted_n,
    prefillMs: timings.prompt_ms,
    decodeMs: timings.predicted_ms,
  };
}

export async function transformers(work) {
  const { tokenizer, model } = await loadTransformersChat(work.size);
  const complete = async (text, count) => {
    const input = tokenizer(text);
    const times = [];
    // It is given the prompt, and then each new token.
    const streamer = { put: () => times.push(performance.now()), end() {} };
    await model.generate({ ...input, max_new_tokens: count, do_sample: false, streamer });
    const [start, first] = times;
    const promptTokens = input.input_ids.dims[1];
    return { promptTokens, newTokens: times.length - 1, prefillMs: first - start, decodeMs: times.at(-1) - first };
  };
  await complete(WARM_UP.prompt, WARM_UP.count);
  return complete(work.prompt, work.newTokens);
}

export const perplexity = (build, text, tokens) => runRunner(build, "perplexity", text, tokens);

export async function transformersPerplexity(size, text, count) {
  const { tokenizer, model } = await loadTransformersChat(size);
  const input = tokenizer(text, { truncation: true, max_length: count });
  const { logits } = await model(input);
  const width = logits.dims[2];
  let surprise = 0;
  for (let i = 0; i + 1 < count; i++) {
    const row = logits.data.subarray(i * width, (i + 1) * width);
    const right = row[Number(input.input_ids.data[i + 1])];
    surprise += Math.log(row.reduce((odds, logit) => odds + Math.exp(logit - right), 0));
  }
  return Math.exp(surprise / (count - 1));
}
