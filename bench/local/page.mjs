// The measurements, which run in the page.
import { localEmbedder, localModel } from "/build/bench/web/engine/index.js";
import { importTransformers, newWllama } from "../lib/peers.mjs";

const PROMPT = "The capital of France is";
const CONTEXT_SIZE = 4096;
/** SmolLM2-360M: K and V, of 32 layers, 320 wide, in 16 bits. */
const CACHE_BYTES_PER_TOKEN = 2 * 32 * 320 * 2;

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const loaded = new Map();
function once(key, load) {
  if (!loaded.has(key)) loaded.set(key, load());
  return loaded.get(key);
}

const loadChat = (threads) => localModel("/chat.gguf", { threads, contextSize: CONTEXT_SIZE });
const chat = (threads) => once(threads, () => loadChat(threads));

export function firstToken() {
  return timed(async () => (await chat(1)).complete(PROMPT, { maxTokens: 1 }));
}

export async function wllamaFirstToken() {
  return timed(async () => {
    const wllama = await newWllama();
    const settings = { n_ctx: CONTEXT_SIZE, n_threads: 1, n_gpu_layers: 0, warmup: false };
    await wllama.loadModelFromUrl(`${location.origin}/chat.gguf`, settings);
    await wllama.createCompletion({ prompt: PROMPT, max_tokens: 1, temperature: 0 });
  });
}

export async function heapAfter(text) {
  const model = await chat(1);
  await model.complete(text, { maxTokens: 48 });
  return { heap: await model.memoryBytes(), cache: CONTEXT_SIZE * CACHE_BYTES_PER_TOKEN };
}

export async function timeOf(phase, text, threads) {
  const model = await chat(threads);
  const options = { cache: false, drafting: false };
  if (phase === "prefill") return (await model.complete(text, { ...options, maxTokens: 0 })).usage.prefillMs;
  return (await model.complete("Once upon a time", { ...options, maxTokens: 33 })).usage.decodeMs;
}

export async function rewrite(file, drafting) {
  const content = `\`\`\`python\n${file}\`\`\`\n\nRename the method "remove" to "take". Write the whole file again.`;
  const { text, usage } = await (await chat(1)).generate({
    messages: [{ role: "user", content }],
    prefill: `\`\`\`python\n${file.slice(0, file.indexOf("\n") + 1)}`,
    stop: ["```"],
    cache: false,
    drafting,
  });
  return { text, tokens: usage.newTokens, ms: usage.decodeMs };
}

const EMBEDDERS = {
  async pipit() {
    return (await localEmbedder("/embedder.gguf", { threads: 1 })).embed;
  },
  async transformers() {
    const { pipeline } = await importTransformers();
    const extract = await pipeline("feature-extraction", "embedder", { dtype: "q8", device: "wasm" });
    return (texts) => extract(texts, { pooling: "mean", normalize: true });
  },
};

/** Milliseconds for each text, `batch` at a time, once the code is warm. */
export async function embedding(engine, texts, batch) {
  const embed = await once(engine, EMBEDDERS[engine]);
  const embedAll = async () => {
    for (let start = 0; start < texts.length; start += batch) await embed(texts.slice(start, start + batch));
  };
  await once(`${engine} ${texts[0]} ${batch}`, embedAll);
  return (await timed(embedAll)) / texts.length;
}
