// Loads the other engines in a page, on one thread.

export const WLLAMA = "/bench/node_modules/@wllama/wllama/esm";

export async function newWllama() {
  const { Wllama } = await import(`${WLLAMA}/index.min.js`);
  return new Wllama({ default: `${WLLAMA}/wasm/wllama.wasm` }, { suppressNativeLog: true });
}

export async function loadWllama(url, contextSize, { flash, cache }) {
  const wllama = await newWllama();
  await wllama.loadModel([await (await fetch(url)).blob()], {
    n_ctx: contextSize,
    n_threads: 1,
    n_parallel: 1,
    n_gpu_layers: 0,
    flash_attn: flash,
    cache_type_k: cache,
    cache_type_v: cache,
  });
  return wllama;
}

/** With onnxruntime's plain WebAssembly build, and the models of bench/onnx. */
export async function importTransformers() {
  const library = await import("/bench/node_modules/@huggingface/transformers/dist/transformers.min.js");
  Object.assign(library.env, {
    allowLocalModels: true,
    allowRemoteModels: false,
    useBrowserCache: false,
    localModelPath: "/build/bench/onnx/",
  });
  const runtime = "/bench/node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded";
  Object.assign(library.env.backends.onnx.wasm, {
    numThreads: 1,
    wasmPaths: { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` },
  });
  return library;
}

export async function loadTransformersChat(size) {
  const library = await importTransformers();
  const tokenizer = await library.AutoTokenizer.from_pretrained(size);
  const model = await library.AutoModelForCausalLM.from_pretrained(size, { dtype: "int8", device: "wasm" });
  return { library, tokenizer, model };
}
