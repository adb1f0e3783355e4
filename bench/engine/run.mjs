// Prefill, decode and perplexity beside other engines, and samples, on one thread. docs/performance.md lists the options.
import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../../scripts/lib/cmake.mjs";
import { fail, root } from "../../scripts/lib/process.mjs";
import { openPage } from "../../tests/support/browser.mjs";
import { codingModel, defaultModel, smolModel, testModel } from "../../tests/support/models.mjs";
import { suiteOptions } from "../lib/options.mjs";
import { median, printTable } from "../lib/stats.mjs";
import { exportOnnxChat } from "../onnx/models.mjs";
import { runNative } from "./native.mjs";
import { REWRITES } from "./rewrites.mjs";

const MODELS = { "135M": testModel, "360M": smolModel, granite: defaultModel, "1.7B": codingModel };
const PERPLEXITY_TOKENS = 500;
const SAMPLES = 8;
/** What each build of llama.cpp is tried with. The last is its default. */
const SETTINGS = [
  { flash: false, cache: "f32" },
  { flash: true, cache: "f32" },
  { flash: true, cache: "q8_0" },
  { flash: true, cache: "f16" },
];

const option = (value) => ({ type: "string", default: value });
const options = suiteOptions({
  only: option("speed,perplexity,samples"),
  model: option("360M"),
  formats: option("Q8_0"),
  peers: option("plain,stock,wllama,transformers,native"),
  settings: option(String(SETTINGS.length)),
  prompt: option("256"),
  new: option("16"),
});
const peers = options.peers.split(",").filter(Boolean);
const text = readFileSync(join(root, "bench/engine/text.txt"), "utf8");

/** Formats other than Q8_0 are made from it by llama.cpp's quantiser, once. */
async function modelIn(format) {
  const original = await MODELS[options.model]();
  const folder = join(root, "build/bench/formats");
  const path = format === "Q8_0" ? original : join(folder, `${options.model}-${format}.gguf`);
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    runNative("quantise", original, `${path}.part`, format);
    renameSync(`${path}.part`, path);
  }
  return path;
}

/** Calls a function of page.mjs, in a page with nothing else loaded. */
async function inPage(path, name, ...words) {
  const { page, close } = await openPage({ files: { "/model.gguf": path }, isolated: true, onDisk: true });
  const call = async ([name, words]) => (await import("/bench/engine/page.mjs"))[name](...words);
  return page.evaluate(call, [name, words]).finally(close);
}

function workFor(path) {
  const promptTokens = Number(options.prompt);
  const long = text.repeat(Math.ceil(promptTokens / PERPLEXITY_TOKENS));
  const prompt = long.slice(0, runNative("prefix", path, long, promptTokens));
  return { size: options.model, prompt, promptTokens, newTokens: Number(options.new) };
}

function timeNative(path, { prompt, promptTokens, newTokens }, { flash, cache }) {
  return { promptTokens, newTokens, ...runNative("speed", path, prompt, promptTokens, newTokens, flash, cache) };
}

async function tokensPerSecond(path, engine, work, setting) {
  const usage = engine === "native" ? timeNative(path, work, setting) : await inPage(path, engine, work, setting);
  if (usage.promptTokens !== work.promptTokens || usage.newTokens !== work.newTokens) {
    throw new Error(`${engine} did other work than was asked: ${JSON.stringify(usage)}`);
  }
  // The first new token comes with the prompt.
  const speed = {
    prefill: (1000 * usage.promptTokens) / usage.prefillMs,
    decode: (1000 * (usage.newTokens - 1)) / usage.decodeMs,
  };
  console.error(engine, setting ?? "", speed.prefill.toFixed(1), speed.decode.toFixed(1));
  return speed;
}

const summary = (tries, pick) => ({
  prefill: pick(tries.map(({ prefill }) => prefill)),
  decode: pick(tries.map(({ decode }) => decode)),
});

async function speed(format, path) {
  const work = workFor(path);
  const time = async (engine, settings) => {
    const tries = [];
    for (const setting of settings) tries.push(await tokensPerSecond(path, engine, work, setting));
    return tries;
  };
  const thrice = [undefined, undefined, undefined];
  const ours = summary(await time("pipit", thrice), median);
  const row = (name, theirs) => ({
    Format: format,
    Engine: name,
    Prefill: theirs.prefill.toFixed(1),
    Decode: theirs.decode.toFixed(1),
    "Pipit's prefill": `${(ours.prefill / theirs.prefill).toFixed(2)}x`,
    "Pipit's decode": `${(ours.decode / theirs.decode).toFixed(2)}x`,
  });
  const rows = [row("Pipit", ours)];
  for (const peer of peers) {
    const hasSettings = peer !== "plain" && peer !== "transformers";
    const tries = await time(peer, hasSettings ? SETTINGS.slice(0, Number(options.settings)) : thrice);
    rows.push(row(peer, summary(tries, peer === "plain" ? median : (speeds) => Math.max(...speeds))));
    if (tries.length === SETTINGS.length) rows.push(row(`${peer}, default settings`, tries.at(-1)));
  }
  return rows;
}

async function perplexity(format, path) {
  const of = (build) => inPage(path, "perplexity", build, text, PERPLEXITY_TOKENS);
  const stock = await of("stock");
  const beside = (value) => `${value.toFixed(3)} (${(100 * (value / stock - 1)).toFixed(2)}%)`;
  const row = { Format: format, Stock: stock.toFixed(3) };
  row.Pipit = beside(await of("relaxed"));
  row["Pipit, plain"] = beside(await of("kernels"));
  if (peers.includes("transformers")) {
    row["transformers.js, int8"] = beside(
      await inPage(path, "transformersPerplexity", options.model, text, PERPLEXITY_TOKENS),
    );
  }
  return [row];
}

async function samples(format, path) {
  const rows = [];
  const whole = ({ prefillMs, decodeMs }) => prefillMs + decodeMs;
  for (const [name, request] of Object.entries(REWRITES)) {
    const [one, many] = await inPage(path, "samples", request, SAMPLES);
    rows.push({
      Format: format,
      Work: name,
      "Tokens read; written by one; by all": [one.promptTokens, one.newTokens, many.newTokens].join("; "),
      Distinct: many.distinct,
      "One, ms": whole(one).toFixed(0),
      "All, ms": whole(many).toFixed(0),
      Times: (whole(many) / whole(one)).toFixed(2),
      "Times, writing alone": (many.decodeMs / one.decodeMs).toFixed(2),
    });
  }
  return rows;
}

const PARTS = {
  samples: { measure: samples, title: `${SAMPLES} samples beside one, in Chromium` },
  speed: { measure: speed, title: `tokens a second in Chromium: ${options.prompt} in the prompt, ${options.new} new` },
  perplexity: { measure: perplexity, title: `perplexity of ${PERPLEXITY_TOKENS} tokens` },
};

if (!MODELS[options.model]) fail(`--model is one of ${Object.keys(MODELS).join(", ")}.`);
const parts = options.only.split(",").map((name) => PARTS[name] ?? fail("--only takes speed, perplexity and samples."));
if (parts.some((part) => part !== PARTS.samples)) {
  compile("engine", "stock_runner", ...(parts.includes(PARTS.perplexity) ? ["kernels_runner", "relaxed_runner"] : []));
  if (peers.includes("transformers")) exportOnnxChat(options.model);
}
for (const { measure, title } of parts) {
  const rows = [];
  for (const format of options.formats.split(",")) rows.push(...(await measure(format, await modelIn(format))));
  printTable(`${options.model}, ${title}`, rows);
}
