// The models that transformers.js is given, in a folder that the page serves.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, root, run } from "../../scripts/lib/process.mjs";
import { installPython } from "../lib/python.mjs";

const here = join(root, "bench/onnx");
const folder = join(root, "build/bench/onnx");
const EMBEDDER = "Xenova/all-MiniLM-L6-v2";

export async function fetchOnnxEmbedder() {
  for (const name of ["config.json", "tokenizer.json", "tokenizer_config.json", "onnx/model_quantized.onnx"]) {
    const path = join(folder, "embedder", name);
    if (existsSync(path)) continue;
    const url = `${process.env.HF_ENDPOINT ?? "https://huggingface.co"}/${EMBEDDER}/resolve/main/${name}`;
    const response = await fetch(url);
    if (!response.ok) fail(`${url} answered ${response.status}.`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, Buffer.from(await response.arrayBuffer()));
  }
}

/** Exports SmolLM2 of this size with optimum, once. The size is then its name in the page. */
export function exportOnnxChat(size) {
  const target = join(folder, size);
  if (existsSync(join(target, "onnx/model_int8.onnx"))) return;
  run(installPython("onnx-export", here), [join(here, "export.py"), `HuggingFaceTB/SmolLM2-${size}-Instruct`, target]);
}
