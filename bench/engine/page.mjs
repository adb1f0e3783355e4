// The measurements, which run in the page. Each gives { promptTokens, newTokens, prefillMs, decodeMs }.

const MODEL = "/model.gguf";
const contextFor = ({ promptTokens, newTokens }) => Math.max(512, promptTokens + newTokens + 1);
/** Long enough for the browser to optimise the code for batches and for single tokens. */
const WARM_UP = {
  prompt: "A short text is read first, so that the timed one finds the code already compiled.",
  count: 3,
};

export async function pipit(work) {
  const { localModel } = await import("/dist/bindings/local/index.js");
  const model = await localModel(MODEL, { threads: 1, contextSize: contextFor(work), drafting: false });
  const complete = (text, maxTokens) => model.complete(text, { maxTokens, temperature: 0, cache: false });
  await complete(WARM_UP.prompt, WARM_UP.count);
  const { usage } = await complete(work.prompt, work.newTokens);
  model.dispose();
  return usage;
}

export async function stock({ prompt, promptTokens, newTokens }, { flash, cache }) {
  const { runRunner } = await import("./runner.mjs");
  const model = new Uint8Array(await (await fetch(MODEL)).arrayBuffer());
  const { result } = await runRunner("stock", model, "speed", prompt, promptTokens, newTokens, flash, cache);
  return { promptTokens, newTokens, ...result };
}

export async function wllama(work, { flash, cache }) {
  const folder = "/bench/node_modules/@wllama/wllama/esm";
  const { Wllama } = await import(`${folder}/index.min.js`);
  const engine = new Wllama({ default: `${folder}/wasm/wllama.wasm` }, { suppressNativeLog: true });
  await engine.loadModel([await (await fetch(MODEL)).blob()], {
    n_ctx: contextFor(work),
    n_threads: 1,
    n_parallel: 1,
    n_gpu_layers: 0,
    flash_attn: flash,
    cache_type_k: cache,
    cache_type_v: cache,
  });
  const complete = (text, count) =>
    engine.createCompletion({ prompt: text, max_tokens: count, temperature: 0, cache_prompt: false });
  await complete(WARM_UP.prompt, WARM_UP.count);
  const { timings } = await complete(work.prompt, work.newTokens);
  await engine.exit();
  return {
    promptTokens: timings.prompt_n,
    newTokens: timings.predicted_n,
    prefillMs: timings.prompt_ms,
    decodeMs: timings.predicted_ms,
  };
}
