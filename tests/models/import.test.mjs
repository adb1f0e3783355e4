import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { localEmbedder, localModel } from "pipit-agent/local";
import { resolveModel } from "../../dist/bindings/local/files/index.js";
import { loadEngine } from "../../dist/bindings/local/module.js";
import { multilingualEmbedder } from "../support/models.mjs";
import {
  bert,
  filesOf,
  granite,
  graniteHybrid,
  halfBits,
  llama,
  newFolder,
  save,
  sentencePieceTokenizer,
} from "./checkpoints.mjs";
import { floatsOf, readGguf } from "./gguf.mjs";

const engine = await loadEngine();
const cacheDir = newFolder();

async function importFolder(folder, options) {
  const file = await resolveModel(folder, { engine, cacheDir, ...options });
  file.close();
  return readGguf(file.path);
}

const imported = (checkpoint, options) => importFolder(save(filesOf(checkpoint)), options);

function changed(checkpoint, change) {
  change(checkpoint);
  return checkpoint;
}

async function opened(t, open, checkpoint, options) {
  const model = await open(save(filesOf(checkpoint)), { cacheDir, threads: 1, ...options });
  t.after(() => model.dispose());
  return model;
}

async function piecesOf(model, { tokenizer }, text) {
  const tokens = Object.keys(tokenizer.model.vocab);
  return (await model.tokenize(text)).map((id) => tokens[id]);
}

/** Q8_0 as GGUF defines it, in single precision. */
function quantized(values) {
  const blocks = [];
  for (let start = 0; start < values.length; start += 32) {
    const block = values.subarray(start, start + 32);
    const scale = Math.fround(Math.max(...block.map(Math.abs)) / 127);
    const scaled = block.map((value) => value * (scale && Math.fround(1 / scale)));
    const rounded = Int8Array.from(scaled, (value) => Math.sign(value) * Math.round(Math.abs(value)));
    blocks.push(Buffer.from(Uint16Array.of(halfBits(scale)).buffer), Buffer.from(rounded.buffer));
  }
  return Buffer.concat(blocks);
}

test("any weights are quantised as Q8_0 defines, halves and empty blocks included", async () => {
  const edges = [0, 0.5, -0.5, 0.49999997, -0.49999997, 1.5, 2.5, -126.5];
  const number = fc.oneof(fc.constantFrom(...edges), fc.float({ min: -127, max: 127, noNaN: true }));
  const block = fc.tuple(fc.constantFrom(127, -127, 0.03125, 900), fc.array(number, { minLength: 31, maxLength: 31 }));
  const property = fc.asyncProperty(fc.array(block, { minLength: 20, maxLength: 20 }), async (blocks) => {
    const checkpoint = llama();
    const tensor = Object.assign(checkpoint.tensors["model.embed_tokens.weight"], { type: "F32" });
    tensor.values.set([...blocks.flat(2), ...Array(32).fill(0)]);
    const { tensors } = await imported(checkpoint);
    assert.ok(tensors["token_embd.weight"].bytes.equals(quantized(tensor.values)));
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});

test("shards, the stored type and the size of a tensor do not change the result", async () => {
  const large = () => llama({ vocabulary: 9000 });
  const { tensors } = await imported(large());
  assert.ok(tensors["token_embd.weight"].bytes.equals(quantized(large().tensors["model.embed_tokens.weight"].values)));
  for (const type of ["F16", "F32"]) {
    const checkpoint = { ...large(), shards: 3 };
    for (const tensor of Object.values(checkpoint.tensors)) tensor.type = type;
    assert.deepEqual((await imported(checkpoint)).tensors, tensors);
  }
});

test("the halves of each query and key head are interleaved, in matrices and biases", async () => {
  const checkpoint = changed(llama(), ({ config, tensors }) => {
    config.attention_bias = true;
    for (const [name, { shape }] of Object.entries(tensors).filter(([name]) => name.includes("self_attn"))) {
      const values = Float32Array.from({ length: shape[0] }, (_, row) => row);
      tensors[name.replace("weight", "bias")] = { shape: [shape[0]], values, type: "F32" };
    }
  });
  const { tensors } = await imported(checkpoint);
  const order = floatsOf(tensors["blk.1.attn_q.bias"]);
  assert.deepEqual(
    [order.slice(0, 4), order.slice(30, 36)],
    [
      [0, 16, 1, 17],
      [15, 31, 32, 48, 33, 49],
    ],
  );
  assert.deepEqual(floatsOf(tensors["blk.1.attn_k.bias"]), order.slice(0, 32));
  assert.deepEqual(floatsOf(tensors["blk.1.attn_v.bias"]).slice(0, 3), [0, 1, 2]);
  const { values } = checkpoint.tensors["model.layers.1.self_attn.q_proj.weight"];
  const rows = order.map((row) => quantized(values.subarray(row * 64, row * 64 + 64)));
  assert.ok(tensors["blk.1.attn_q.weight"].bytes.equals(Buffer.concat(rows)));
});

test("each quantization runs, and keeps more bits where they matter or where blocks do not fit", async (t) => {
  const names = ["blk.0.ffn_up.weight", "token_embd.weight", "blk.0.ffn_down.weight", "output_norm.weight"];
  const expected = { Q8_0: "Q8_0 Q8_0 F16 F32", Q4_0: "Q4_0 Q8_0 F16 F32", F16: "F16 F16 F16 F32" };
  for (const [quantization, types] of Object.entries(expected)) {
    const { tensors } = await imported(llama({ inner: 80 }), { quantization });
    assert.equal(names.map((name) => tensors[name].type).join(" "), types);
    const model = await opened(t, localModel, llama({ inner: 80 }), { quantization });
    const { logprobs } = await model.score({ messages: [{ role: "user", content: "hi" }], candidates: ["a"] });
    assert.ok(logprobs[0][0] < 0 && logprobs[0][0] > -30);
  }
  await assert.rejects(imported(llama(), { quantization: "Q3_K" }), { code: "invalid-option", message: /Q3_K/ });
});

test("rope settings are read in both of transformers' spellings", async () => {
  const withConfig = (more) => imported(changed(llama(), ({ config }) => Object.assign(config, more)));
  const older = await withConfig({ rope_theta: 5000, rope_scaling: { type: "linear", factor: 2 } });
  const newer = await withConfig({ rope_parameters: { rope_type: "linear", factor: 2, rope_theta: 5000 } });
  for (const { metadata } of [older, newer]) {
    const values = ["freq_base", "scaling.type", "scaling.factor"].map((key) => metadata[`llama.rope.${key}`]);
    assert.deepEqual(values, [5000, "linear", 2]);
  }
  const rope_scaling = { rope_type: "llama3", factor: 8, original_max_position_embeddings: 64 };
  const factors = floatsOf((await withConfig({ rope_scaling })).tensors["rope_freqs.weight"]);
  assert.deepEqual([factors.length, factors[1], factors[2].toFixed(3), factors[5]], [16, 1, "1.294", 8]);
  const { metadata } = await withConfig({ model_type: "mistral", sliding_window: 128 });
  assert.equal(metadata["llama.context_length"], 128);
});

test("Granite has Llama's tensors and its own scales, however its feed-forward block is stored", async (t) => {
  const { metadata, tensors } = await imported(graniteHybrid());
  assert.deepEqual(tensors, (await imported(llama())).tensors);
  const keys = ["attention.scale", "embedding_scale", "residual_scale", "logit_scale", "feed_forward_length"];
  assert.deepEqual(
    keys.map((key) => metadata[`granite.${key}`]),
    [0.125, 12, 0.25, 4, 96],
  );
  const scores = [];
  for (const make of [graniteHybrid, granite, llama]) {
    const model = await opened(t, localModel, make());
    scores.push((await model.score({ messages: [{ role: "user", content: "hi" }], candidates: ["the"] })).logprobs);
  }
  assert.deepEqual(scores[0], scores[1]);
  assert.notDeepEqual(scores[0], scores[2]);
});

test("byte-level BPE and SentencePiece follow their merges", async (t) => {
  const byteLevel = llama();
  assert.deepEqual(await piecesOf(await opened(t, localModel, byteLevel), byteLevel, "he the"), ["he", "Ġthe"]);
  const pieces = { ...llama(), tokenizer: sentencePieceTokenizer() };
  const expected = ["▁", "t", "he", "▁", "th", "<0xC3>", "<0xA9>"];
  assert.deepEqual(await piecesOf(await opened(t, localModel, pieces), pieces, "the thé"), expected);
});

test("WordPiece drops accents only when uncased, and never the vowels of Hangul or Devanagari", async (t) => {
  const uncased = bert();
  const embedder = await opened(t, localEmbedder, uncased);
  const expected = ["[CLS]", "cafe", "##s", "!", "\u1112", "##\u1161", "##\u11ab", "क", "##ा", "[UNK]", "[SEP]"];
  assert.deepEqual(await piecesOf(embedder, uncased, "Cafés! 한 का ж"), expected);
  assert.equal(embedder.maxTokens, 16);
  const cased = changed(bert(), ({ tokenizer }) => Object.assign(tokenizer.normalizer, { lowercase: false }));
  const pieces = await piecesOf(await opened(t, localEmbedder, cased), cased, "Cafés");
  assert.deepEqual(pieces, ["[CLS]", "Café", "##s", "[SEP]"]);
});

test("the multilingual embedder's Unigram gives the ids of its own tokenizer", async (t) => {
  const embedder = await localEmbedder(await multilingualEmbedder(), { threads: 1 });
  t.after(() => embedder.dispose());
  assert.deepEqual(
    await embedder.tokenize("  Включи ＬＥＤ   请开灯 ﬁne"),
    [0, 417, 13713, 89, 8908, 6, 9736, 4185, 36480, 5885, 2],
  );
});

test("BERT's older names, its head's prefix and first-token pooling are understood", async () => {
  const checkpoint = changed(bert(), (old) => {
    const rename = (name) => `bert.${name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")}`;
    old.tensors = Object.fromEntries(Object.entries(old.tensors).map(([name, tensor]) => [rename(name), tensor]));
    old.settings["1_Pooling/config.json"] = { pooling_mode: "cls" };
  });
  const { metadata, tensors } = await imported(checkpoint);
  assert.deepEqual(tensors, (await imported(bert())).tensors);
  assert.equal(metadata["bert.pooling_type"], 2);
});

test("a fine-tune's own template, markers and end tokens are kept", async () => {
  const checkpoint = changed(llama(), ({ tokenizer, settings }) => {
    tokenizer.added_tokens.push({ id: 40, content: "<|end|>", special: false }, { id: 41, content: "<think>" });
    settings["generation_config.json"] = { eos_token_id: [2, 40] };
  });
  const { metadata } = await importFolder(save({ ...filesOf(checkpoint), "chat_template.jinja": "\ufeffa\r\nb" }));
  assert.equal(metadata["tokenizer.chat_template"], "a\nb");
  assert.deepEqual([metadata["tokenizer.ggml.eos_token_id"], metadata["tokenizer.ggml.eot_token_id"]], [2, 40]);
  // Control, user-defined and unused.
  assert.deepEqual(metadata["tokenizer.ggml.token_type"].slice(40, 43), [3, 4, 5]);
});

test("settings saved with a BOM and CRLF, in a folder with spaces and Cyrillic, give the same model", async () => {
  const files = filesOf(llama());
  for (const name of Object.keys(files).filter((name) => name.endsWith(".json"))) {
    files[name] = `\ufeff${files[name].toString().replaceAll("\n", "\r\n")}\r\n\r\n`;
  }
  const folder = save(files, join(newFolder(), "моя модель [2]"));
  const [clean, windows] = [await imported(llama()), await importFolder(join(folder, "model.safetensors"))];
  assert.deepEqual(windows, { ...clean, metadata: { ...clean.metadata, "general.name": "моя модель [2]" } });
});

test("a folder is imported once, and again after it changes", async () => {
  const checkpoint = llama();
  const folder = save(filesOf(checkpoint));
  const phases = [];
  const options = { cacheDir: newFolder(), onProgress: ({ phase }) => phases.push(phase) };
  await importFolder(folder, options);
  assert.deepEqual(new Set(phases.splice(0)), new Set(["import"]));
  await importFolder(folder, options);
  assert.deepEqual(phases, []);
  checkpoint.tensors["model.norm.weight"].values[0] = 4;
  const { tensors } = await importFolder(save(filesOf(checkpoint), folder), options);
  assert.equal(floatsOf(tensors["output_norm.weight"])[0], 4);
  assert.equal(readdirSync(join(options.cacheDir, "models")).length, 2);
});

const config = (more) => (checkpoint) => Object.assign(checkpoint.config, more);
const tokenizer = (more) => (checkpoint) => Object.assign(checkpoint.tokenizer, more);
const settings = (more) => (checkpoint) => Object.assign(checkpoint.settings, more);
const REFUSALS = [
  [llama, config({ model_type: "qwen2" }), /architecture "qwen2"/],
  [llama, config({ quantization_config: { bits: 4 } }), /already quantised/],
  [llama, config({ auto_map: {} }), /own Python code/],
  [llama, config({ hidden_act: "relu" }), /"hidden_act": "relu"/],
  [llama, config({ rope_scaling: { type: "dynamic", factor: 2 } }), /rope scaling "dynamic"/],
  [llama, config({ partial_rotary_factor: 0.5 }), /partial_rotary_factor/],
  [llama, config({ tie_word_embeddings: false }), /lm_head.weight is missing/],
  [llama, config({ num_hidden_layers: 1 }), /tensor model.layers.1/],
  [llama, config({ num_attention_heads: 0 }), /valid "num_attention_heads"/],
  [llama, config({ intermediate_size: 128 }), /gate_proj.weight does not have the shape/],
  [llama, ({ tensors }) => Object.assign(tensors["model.norm.weight"], { type: "I32" }), /type I32/],
  [llama, tokenizer({ normalizer: { type: "NFKC" } }), /steps "NFKC ByteLevel/],
  [llama, tokenizer({ model: { type: "WordLevel", vocab: {} } }), /WordLevel tokenizer/],
  [llama, ({ tokenizer }) => tokenizer.added_tokens.push({ id: 999, content: "<new>" }), /"<new>" has an id/],
  [llama, ({ tokenizer }) => tokenizer.added_tokens.push({ id: 99, content: "he" }), /"he" twice/],
  [graniteHybrid, config({ layer_types: ["attention", "mamba"] }), /Granite checkpoint with Mamba layers/],
  [graniteHybrid, config({ layer_types: null }), /Granite checkpoint with Mamba layers/],
  [graniteHybrid, config({ num_local_experts: 8 }), /Granite checkpoint with experts/],
  [graniteHybrid, config({ position_embedding_type: "nope" }), /without rotary positions/],
  [graniteHybrid, config({ shared_intermediate_size: 192 }), /input_linear.weight does not have the shape/],
  [granite, config({ logits_scaling: 0 }), /valid "logits_scaling"/],
  [granite, config({ model_type: "granitemoe" }), /architecture "granitemoe"/],
  [bert, config({ position_embedding_type: "relative_key" }), /relative_key/],
  [bert, settings({ "1_Pooling/config.json": { pooling_mode_max_tokens: true } }), /pooling "max_tokens"/],
  [bert, settings({ "modules.json": [{ type: "sentence_transformers.models.Dense" }] }), /module .*Dense/],
];

test("what would come out wrong is refused by name", async () => {
  for (const [make, change, message] of REFUSALS) {
    await assert.rejects(imported(changed(make(), change)), { code: "invalid-model", message });
  }
});

test("a missing or damaged file is named, and nothing is cached", async () => {
  const files = filesOf(llama());
  const shards = filesOf({ ...llama(), shards: 2 });
  const cases = [
    [{ ...files, "model.safetensors": files["model.safetensors"].subarray(0, -100) }, /where its header says/],
    [{ ...files, "model.safetensors": "version https://git-lfs.github.com/spec/v1" }, /Git LFS pointer/],
    [{ ...files, "model.safetensors": "" }, /safetensors header/],
    [{ ...files, "model.safetensors": undefined, "pytorch_model.bin": "" }, /without model.safetensors/],
    [{ ...files, "tokenizer.json": undefined }, /without tokenizer.json/],
    [{ ...files, "tokenizer.json": "[".repeat(100_000) }, /nests too deeply/],
    [{ ...files, "config.json": "{" }, /config.json is not valid JSON/],
    [{ ...shards, "model-00002-of-00002.safetensors": undefined }, /00002.safetensors is missing/],
  ];
  const options = { cacheDir: newFolder() };
  for (const [broken, message] of cases) {
    await assert.rejects(importFolder(save(broken), options), { code: "invalid-model", message });
  }
  assert.deepEqual(readdirSync(join(options.cacheDir, "models")), []);
  const huge = save({ ...files, "config.json": " ".repeat(3 * 2 ** 20) });
  await assert.rejects(importFolder(huge), { code: "limit", message: /config.json .* 2 MiB/ });
});

test("a changed byte in the settings or the header gives a model or a refusal, never a crash", async () => {
  const files = filesOf({ ...llama(), tokenizer: sentencePieceTokenizer() });
  const folder = save(files);
  const edit = fc.tuple(fc.constantFrom(...Object.keys(files)), fc.nat(2000), fc.constantFrom(...'09-.e"[{ax'));
  const property = fc.asyncProperty(edit, async ([name, place, character]) => {
    const bytes = Buffer.from(files[name]);
    bytes.write(character, place % bytes.length);
    save({ [name]: bytes }, folder);
    await importFolder(folder).catch((error) => assert.equal(error.code, "invalid-model", error.message));
    save({ [name]: files[name] }, folder);
  });
  await fc.assert(property, { seed: 1, numRuns: 120 });
});
