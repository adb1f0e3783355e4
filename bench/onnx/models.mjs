// The models that transformers.js is given, in folders that the page serves.
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, root, run } from "../../scripts/lib/process.mjs";
import { installPython } from "../../scripts/lib/python.mjs";
import { sources } from "../../scripts/lib/toolchain.mjs";
import { defaultModel } from "../../tests/support/models.mjs";

const here = join(root, "bench/onnx");
const folder = join(root, "build/bench/onnx");

async function fetchFromHub(repository, names, target) {
  for (const name of names) {
    const path = join(target, name);
    if (existsSync(path)) continue;
    const url = `${process.env.HF_ENDPOINT ?? "https://huggingface.co"}/${repository}/resolve/main/${name}`;
    const response = await fetch(url);
    if (!response.ok) fail(`${url} answered ${response.status}.`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, Buffer.from(await response.arrayBuffer()));
  }
}

export function fetchOnnxEmbedder() {
  const names = ["config.json", "tokenizer.json", "tokenizer_config.json", "onnx/model_quantized.onnx"];
  return fetchFromHub("Xenova/all-MiniLM-L6-v2", names, join(folder, "embedder"));
}

/** Exports SmolLM2 of this size with optimum, once. The size is then its name in the page. */
export function exportOnnxChat(size) {
  const target = join(folder, size);
  if (existsSync(join(target, "onnx/model_int8.onnx"))) return;
  run(installPython("onnx-export", here), [join(here, "export.py"), `HuggingFaceTB/SmolLM2-${size}-Instruct`, target]);
}

/** Exports the Granite that Pipit runs, once, and gives its folder, which is beside the toolchain. */
export async function exportOnnxGranite() {
  const target = join(dirname(sources), "onnx-granite-4.0-350m");
  const names = ["config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.jinja"];
  await fetchFromHub("ibm-granite/granite-4.0-350m", names, target);
  const model = join(target, "onnx/model_int8.onnx");
  if (!existsSync(model)) {
    mkdirSync(dirname(model), { recursive: true });
    const python = installPython("onnx-from-gguf", join(here, "granite"));
    run(python, [join(here, "granite/from_gguf.py"), await defaultModel(), `${model}.part`]);
    renameSync(`${model}.part`, model);
  }
  return target;
}
