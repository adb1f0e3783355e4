// Prefill, decode and perplexity beside other builds of llama.cpp, on one thread. docs/engine.md lists the options.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../../scripts/lib/cmake.mjs";
import { fail, root } from "../../scripts/lib/process.mjs";
import { openPage } from "../../tests/support/browser.mjs";
import { codingModel, defaultModel, testModel } from "../../tests/support/models.mjs";
import { suiteOptions } from "../lib/options.mjs";
import { printTable } from "../lib/stats.mjs";
import { runRunner } from "./runner.mjs";

const MODELS = { "135M": testModel, "360M": defaultModel, "1.7B": codingModel };
const PERPLEXITY_TOKENS = 500;
/** What each peer is tried with. The last is llama.cpp's default. */
const SETTINGS = [
  { flash: false, cache: "f32" },
  { flash: true, cache: "f32" },
  { flash: true, cache: "q8_0" },
  { flash: true, cache: "f16" },
];

const option = (value) => ({ type: "string", default: value });
const options = suiteOptions({
  only: option("speed,perplexity"),
  model: option("360M"),
  formats: option("Q8_0"),
  peers: option("stock,wllama"),
  settings: option(String(SETTINGS.length)),
  prompt: option("256"),
  new: option("16"),
});
const text = readFileSync(join(root, "bench/engine/text.txt"), "utf8");

/** Formats other than Q8_0 are made from it by llama.cpp's quantiser, once. */
async function modelIn(format) {
  const original = await MODELS[options.model]();
  const folder = join(root, "build/bench/formats");
  const path = format === "Q8_0" ? original : join(folder, `${options.model}-${format}.gguf`);
  if (!existsSync(path)) {
    const { read } = await runRunner("stock", readFileSync(original), "quantise", "/made", format);
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${path}.part`, read("/made"));
    renameSync(`${path}.part`, path);
  }
  return path;
}

async function workFor(path) {
  const promptTokens = Number(options.prompt);
  const long = text.repeat(Math.ceil(promptTokens / PERPLEXITY_TOKENS));
  const { result: bytes } = await runRunner("stock", readFileSync(path), "prefix", long, promptTokens);
  return { prompt: long.slice(0, bytes), promptTokens, newTokens: Number(options.new) };
}

/** Tokens a second, in a page with nothing else loaded. */
async function timeIn(page, engine, work, setting) {
  await page.reload();
  const usage = await page.evaluate(
    async ([name, ...rest]) => (await import("/bench/engine/page.mjs"))[name](...rest),
    [engine, work, setting],
  );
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

async function speed(format, path) {
  const work = await workFor(path);
  const { page, close } = await openPage({ files: { "/model.gguf": path }, isolated: true });
  try {
    const ours = await timeIn(page, "pipit", work);
    const row = (name, theirs) => ({
      Format: format,
      Engine: name,
      Prefill: theirs.prefill.toFixed(1),
      Decode: theirs.decode.toFixed(1),
      "Pipit's prefill": `${(ours.prefill / theirs.prefill).toFixed(2)}x`,
      "Pipit's decode": `${(ours.decode / theirs.decode).toFixed(2)}x`,
    });
    const rows = [row("Pipit", ours)];
    for (const peer of options.peers.split(",").filter(Boolean)) {
      const tries = [];
      for (const setting of SETTINGS.slice(0, Number(options.settings))) {
        tries.push(await timeIn(page, peer, work, setting));
      }
      const best = (phase) => Math.max(...tries.map((each) => each[phase]));
      rows.push(row(`${peer}, best settings`, { prefill: best("prefill"), decode: best("decode") }));
      if (tries.length === SETTINGS.length) rows.push(row(`${peer}, default settings`, tries.at(-1)));
    }
    return rows;
  } finally {
    await close();
  }
}

async function perplexity(format, path) {
  const of = async (build) =>
    (await runRunner(build, readFileSync(path), "perplexity", text, PERPLEXITY_TOKENS)).result;
  const [ours, theirs] = [await of("kernels"), await of("stock")];
  const change = `${(100 * (ours / theirs - 1)).toFixed(2)}%`;
  return [{ Format: format, Pipit: ours.toFixed(3), Stock: theirs.toFixed(3), Change: change }];
}

const PARTS = {
  speed: { measure: speed, title: `tokens a second in Chromium: ${options.prompt} in the prompt, ${options.new} new` },
  perplexity: { measure: perplexity, title: `perplexity of ${PERPLEXITY_TOKENS} tokens` },
};

if (!MODELS[options.model]) fail(`--model is one of ${Object.keys(MODELS).join(", ")}.`);
const parts = options.only.split(",").map((name) => PARTS[name] ?? fail("--only takes speed and perplexity."));
compile("engine", "stock_runner", ...(parts.includes(PARTS.perplexity) ? ["kernels_runner"] : []));
for (const { measure, title } of parts) {
  const rows = [];
  for (const format of options.formats.split(",")) rows.push(...(await measure(format, await modelIn(format))));
  printTable(`SmolLM2-${options.model}, ${title}`, rows);
}
