// The whole engine as an app uses it, in Chromium: npm run bench -- local [--only load,embed] [--rounds 5]
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../../scripts/lib/process.mjs";
import { suiteOptions } from "../lib/options.mjs";
import { median, printTable } from "../lib/stats.mjs";
import { fetchOnnxEmbedder } from "../onnx/models.mjs";
import { openBenchPage } from "./site.mjs";

const options = suiteOptions({ only: { type: "string" }, rounds: { type: "string", default: "5" } });
const { page, model, close } = await openBenchPage();
const source = (path) => readFileSync(join(root, path), "utf8");

/** Calls a function of page.mjs. */
const inPage = (name, ...args) =>
  page.evaluate(async ([name, args]) => (await import("/bench/local/page.mjs"))[name](...args), [name, args]);

/** Each one's median. They take turns, so that a busy moment falls on all of them. */
async function race(...measures) {
  // A round that is not counted fills caches, and has the code compiled.
  for (const measure of measures) await measure();
  const results = measures.map(() => []);
  for (let round = 0; round < Number(options.rounds); round++) {
    for (const [index, measure] of measures.entries()) results[index].push(await measure());
  }
  return results.map(median);
}

function row(work, against, ours, theirs, unit) {
  const shown = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`;
  return { Work: work, Against: against, Pipit: shown(ours), Other: shown(theirs), Ratio: (theirs / ours).toFixed(2) };
}

const PARTS = {
  async size() {
    const kilobytes = (...paths) =>
      paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(root, path))).length, 0) / 1024;
    const ours = kilobytes(
      "dist/wasm/engine-relaxed.wasm",
      ...["index", "worker"].map((name) => `build/bench/web/engine/${name}.js`),
    );
    const theirs = kilobytes(
      ...["wasm/wllama.wasm", "index.min.js"].map((name) => `bench/node_modules/@wllama/wllama/esm/${name}`),
    );
    return [row("Download, gzipped", "wllama", ours, theirs, "KB")];
  },

  async load() {
    const afterReload = (name) => () => page.reload().then(() => inPage(name));
    const measures = [afterReload("firstToken"), afterReload("wllamaFirstToken")];
    return [row("Cached model to first token", "wllama", ...(await race(...measures)), "ms")];
  },

  async memory() {
    const { heap, cache } = await inPage("heapAfter", source("bindings/local/connection.ts").slice(0, 1200));
    return [
      row("Peak heap", "the file and its KV cache", heap / 2 ** 20, (statSync(model).size + cache) / 2 ** 20, "MB"),
    ];
  },

  async threads() {
    const text = source("bench/local/inventory.py").slice(0, 900);
    const speed = (threads, phase) => () => inPage("timeOf", phase, text, threads);
    const rows = [];
    for (const phase of ["prefill", "decode"]) {
      rows.push(row(`Two threads, ${phase}`, "one", ...(await race(speed(2, phase), speed(1, phase))), "ms"));
    }
    return rows;
  },

  async rewrite() {
    const file = source("bench/local/inventory.py");
    const plain = await inPage("rewrite", file, false);
    const drafted = await inPage("rewrite", file, true);
    const kept = file.split("\n").filter((line) => line && plain.text.includes(line)).length;
    console.log(`The rewrite has ${plain.tokens} tokens, and keeps ${kept} lines.`);
    console.log(`With drafts, its text is ${drafted.text === plain.text ? "the same" : "DIFFERENT"}.`);
    return [row("Rewriting a 60-line file", "no drafts", drafted.ms, plain.ms, "ms")];
  },

  async embed() {
    await fetchOnnxEmbedder();
    const requests = source("bench/local/requests.txt").trim().split("\n");
    const code = source("bindings/local/service.ts");
    const chunks = Array.from({ length: 8 }, (_, index) => code.slice(600 * index, 600 * (index + 1)));
    const rows = [];
    for (const [work, texts, batch] of [
      ["Embedding one short request", requests, 1],
      ["Embedding short requests in a batch, each", requests, requests.length],
      ["Embedding code chunks, each", chunks, 1],
    ]) {
      const measures = ["pipit", "transformers"].map((engine) => () => inPage("embedding", engine, texts, batch));
      rows.push(row(work, "transformers.js, int8", ...(await race(...measures)), "ms"));
    }
    return rows;
  },
};

try {
  const rows = [];
  for (const name of options.only?.split(",") ?? Object.keys(PARTS)) rows.push(...(await PARTS[name]()));
  printTable("SmolLM2-360M and all-MiniLM-L6-v2, Q8_0, one thread unless it says. Above 1, Pipit needs less.", rows);
} finally {
  await close();
}
