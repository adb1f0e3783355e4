// The importer beside llama.cpp's converter, tokenizers, transformers and sentence-transformers.
//   --python PATH       a Python that has requirements.txt, in place of installing one
//   --checkpoints DIR   a folder of checkpoints by name, in place of downloading them
//   --only TEXT         only the models with this in their name, or "variants"
//   --data FOLDER       also tokenise the prompts of the public data
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { PINNED_MODELS } from "../../dist/bindings/local/files/catalog.js";
import { localEmbedder, localModel } from "../../dist/bindings/local/index.js";
import { modelPath } from "../../dist/node/models/path.js";
import { root } from "../../scripts/lib/process.mjs";
import { installPython } from "../../scripts/lib/python.mjs";
import { sources, toolchain } from "../../scripts/lib/toolchain.mjs";
import { readData, suiteOptions } from "../lib/options.mjs";
import { printTable } from "../lib/stats.mjs";
import { here, referenceWith } from "./reference.mjs";

const text = { type: "string" };
const options = suiteOptions({ python: text, checkpoints: text, only: { ...text, default: "" } });
const python = options.python ?? installPython("import-reference", here);
const reference = referenceWith(python);
toolchain();
const llamaCpp = join(sources, "llama.cpp");
const cacheDir = mkdtempSync(join(tmpdir(), "pipit-import-"));

const ownTexts = JSON.parse(readFileSync(join(root, "bench/import/texts.json"), "utf8"));
const dataFiles = options.data ? ["assistant/test.jsonl", "assistant/test-zh.jsonl", "calls/bfcl.jsonl"] : [];
const allTexts = [
  ...ownTexts,
  ...dataFiles.flatMap((name) => readData(options.data, name).map(({ prompt }) => prompt)),
];
const PASSAGE = `Hello ${ownTexts.slice(0, 3).join(" ")}`;
const TEXT_AS_IT_IS = { chatTemplate: "{% for message in messages %}{{ message.content }}{% endfor %}", threads: 1 };

async function using(pending, work) {
  const model = await pending;
  return work(model).finally(() => model.dispose());
}

/** The texts that the model tokenises otherwise. For an embedder, only what fits it is compared. */
async function textsThatDiffer(model, expected) {
  const different = [];
  for (const [index, ids] of expected.entries()) {
    const fitted = ids.length > model.maxTokens ? [...ids.slice(0, model.maxTokens - 1), ids.at(-1)] : ids;
    if (!isDeepStrictEqual(await model.tokenize(allTexts[index]), fitted)) different.push(allTexts[index]);
  }
  return different;
}

async function compareTokens(model, folder) {
  const input = { folder, texts: allTexts };
  const different = await textsThatDiffer(model, reference("tokens", { ...input, framed: "embed" in model }));
  for (const text of different) console.log(`${basename(folder)} differs on ${JSON.stringify(text.slice(0, 200))}`);
  const count = ({ length }) => `${allTexts.length - length} of ${allTexts.length}`;
  const original = reference("sentencepiece_tokens", input);
  const note = original ? ` (SentencePiece: ${count(await textsThatDiffer(model, original))})` : "";
  return { different, summary: count(different) + note };
}

/** The log probability of each token of the passage after its first word. */
async function logprobsOf(model) {
  const [first] = PASSAGE.split(" ");
  const request = { messages: [{ role: "user", content: first }], candidates: [PASSAGE.slice(first.length)] };
  return (await model.score(request)).logprobs[0];
}

async function perplexity(model) {
  const logprobs = await logprobsOf(model);
  return Math.exp(-logprobs.reduce((a, b) => a + b) / logprobs.length).toFixed(4);
}

async function compareEmbedder(embedder, folder) {
  const { different, summary } = await compareTokens(embedder, folder);
  // The last text is longer than the models take.
  const texts = [...ownTexts, ownTexts.join(" ")];
  const expected = reference("embeddings", { folder, texts });
  const cosines = (await embedder.embed(texts)).map((vector, row) =>
    vector.reduce((sum, value, column) => sum + value * expected[row][column], 0),
  );
  const among = (differ) => cosines.filter((_, row) => different.includes(texts[row]) === differ);
  const others = among(true).map((cosine) => cosine.toFixed(4));
  const note = others.length > 0 ? ` (where tokens differ: ${others.join(", ")})` : "";
  return { "same tokens": summary, output: `least cosine ${Math.min(...among(false)).toFixed(4)}${note}` };
}

function compareCost(name, folder, converted) {
  const cost = ({ error, seconds, cpuSeconds, peakBytes }) =>
    error ? "fails" : `${seconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} s CPU, ${Math.round(peakBytes / 1e6)} MB`;
  const measure = (...command) => reference("measure", { command });
  const ours = measure(process.execPath, join(root, "bench/import/import.mjs"), folder, cacheDir);
  const converter = join(llamaCpp, "convert_hf_to_gguf.py");
  const theirs = measure(python, converter, folder, "--outtype", "q8_0", "--outfile", converted);
  const ratio = theirs.error ? "n/a" : (theirs.cpuSeconds / ours.cpuSeconds).toFixed(1);
  return {
    row: { model: name, Pipit: cost(ours), converter: cost(theirs), "CPU ratio": ratio },
    converts: !theirs.error,
  };
}

async function compareResults(folder, converted) {
  const ours = await modelPath(folder, { cacheDir });
  const tensors = converted && reference("same_tensors", { llama_cpp: llamaCpp, ours, theirs: converted });
  const row = {
    "identical tensors": tensors ? `${tensors.same} of ${tensors.all}` : "n/a",
    "settings that differ": tensors ? tensors.otherSettings.join(", ") || "none" : "n/a",
  };
  if (JSON.parse(readFileSync(join(folder, "config.json"), "utf8")).model_type === "bert") {
    return { ...row, ...(await using(localEmbedder(ours, { threads: 1 }), (model) => compareEmbedder(model, folder))) };
  }
  const theirs = await using(localModel(converted, TEXT_AS_IT_IS), perplexity);
  return using(localModel(ours, TEXT_AS_IT_IS), async (model) => ({
    ...row,
    "same tokens": (await compareTokens(model, folder)).summary,
    output: `perplexity ${await perplexity(model)}, converter's ${theirs}`,
  }));
}

async function compareModels(repositories) {
  const [costs, results] = [[], []];
  for (const repository of repositories) {
    const name = basename(repository);
    const { revision } = PINNED_MODELS[repository];
    const folder = options.checkpoints
      ? join(options.checkpoints, name)
      : reference("download", { repository, revision });
    const converted = join(cacheDir, "converted.gguf");
    const { row, converts } = compareCost(name, folder, converted);
    costs.push(row);
    results.push({ model: name, ...(await compareResults(folder, converts ? converted : undefined)) });
  }
  printTable("From a folder to Q8_0, each as a whole process", costs);
  printTable("The result", results);
}

async function compareVariant({ name, folder, logprobs: expected }) {
  return using(localModel(folder, { ...TEXT_AS_IT_IS, cacheDir, quantization: "F16" }), async (model) => {
    const logprobs = await logprobsOf(model);
    const gaps = logprobs.map((value, index) => Math.abs(value - expected.at(index - logprobs.length)));
    const tokens = (await compareTokens(model, folder)).summary;
    return { variant: name, "same tokens": tokens, "largest gap in log probability": Math.max(...gaps).toFixed(4) };
  });
}

try {
  const repositories = Object.keys(PINNED_MODELS).filter((name) => name.includes(options.only));
  if (repositories.length > 0) await compareModels(repositories);
  if ("variants".includes(options.only)) {
    const rows = [];
    for (const variant of reference("make_variants", { folder: cacheDir, texts: ownTexts, passage: PASSAGE })) {
      rows.push(await compareVariant(variant));
    }
    printTable("Small random models as F16, beside transformers", rows);
  }
} finally {
  rmSync(cacheDir, { recursive: true });
}
