// An isolated page with the package bundled as an app would ship it, the models, and the peers.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { fail, root } from "../../scripts/lib/process.mjs";
import { openPage } from "../../tests/support/browser.mjs";
import { defaultEmbedder, defaultModel } from "../../tests/support/models.mjs";

const folder = join(root, "build/bench");
const ONNX_REPOSITORY = "Xenova/all-MiniLM-L6-v2";

async function fetchOnnxEmbedder() {
  for (const name of ["config.json", "tokenizer.json", "tokenizer_config.json", "onnx/model_quantized.onnx"]) {
    const path = join(folder, "onnx/embedder", name);
    if (existsSync(path)) continue;
    const url = `${process.env.HF_ENDPOINT ?? "https://huggingface.co"}/${ONNX_REPOSITORY}/resolve/main/${name}`;
    const response = await fetch(url);
    if (!response.ok) fail(`${url} answered ${response.status}.`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, Buffer.from(await response.arrayBuffer()));
  }
}

export async function openBenchPage() {
  await fetchOnnxEmbedder();
  await build({
    absWorkingDir: root,
    entryPoints: { index: "dist/bindings/local/index.js", worker: "dist/web/engine/worker.js" },
    external: ["*/engine-threads.js"],
    outdir: join(folder, "web/engine"),
    bundle: true,
    minify: true,
    format: "esm",
  });
  const model = await defaultModel();
  const files = {
    "/chat.gguf": model,
    "/embedder.gguf": await defaultEmbedder(),
    "/build/bench/wasm/": join(root, "dist/wasm"),
  };
  return { ...(await openPage({ files, isolated: true })), model };
}
