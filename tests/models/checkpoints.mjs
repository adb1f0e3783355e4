// Small checkpoints with seeded weights. Each is an object that a test may alter before `filesOf` or `save`.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";

const scratch = mkdtempSync(join(tmpdir(), "pipit-models-"));
after(() => rmSync(scratch, { recursive: true }));

export const newFolder = () => mkdtempSync(join(scratch, "test-"));

/** Multiples of 1/256 below a half, which all three stored types hold exactly. */
function weights(shape, seed) {
  let state = seed;
  const values = Float32Array.from({ length: shape.reduce((a, b) => a * b) }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return ((state >>> 24) - 128) / 256;
  });
  return { shape, values, type: "BF16" };
}

const tensorsOf = (shapes) =>
  Object.fromEntries(Object.entries(shapes).map(([name, shape], index) => [name, weights(shape, index + 1)]));

/** For zero and for numbers in f16's normal range. */
export function halfBits(value) {
  const [bits] = new Uint32Array(Float32Array.of(value).buffer);
  const magnitude = bits & 0x7fffffff;
  const rounded = (magnitude + 0xfff + ((magnitude >>> 13) & 1)) >>> 13;
  return ((bits >>> 16) & 0x8000) | (magnitude === 0 ? 0 : rounded - (112 << 10));
}

function storedBytes({ values, type }) {
  if (type === "F16") return Buffer.from(Uint16Array.from(values, halfBits).buffer);
  if (type !== "BF16") return Buffer.from(values.buffer);
  return Buffer.from(Uint16Array.from(new Uint32Array(values.buffer), (bits) => bits >>> 16).buffer);
}

function safetensors(tensors) {
  const parts = tensors.map(([, tensor]) => storedBytes(tensor));
  let end = 0;
  const entries = tensors.map(([name, { shape, type }], index) => {
    end += parts[index].length;
    return [name, { dtype: type, shape, data_offsets: [end - parts[index].length, end] }];
  });
  const header = Buffer.from(JSON.stringify({ __metadata__: { format: "pt" }, ...Object.fromEntries(entries) }));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer), header, ...parts]);
}

function weightFiles(tensors, shards) {
  if (shards === 1) return { "model.safetensors": safetensors(tensors) };
  const [files, weight_map] = [{}, {}];
  const each = Math.ceil(tensors.length / shards);
  for (let shard = 0; shard < shards; shard++) {
    const name = `model-0000${shard + 1}-of-0000${shards}.safetensors`;
    const held = tensors.slice(shard * each, (shard + 1) * each);
    files[name] = safetensors(held);
    for (const [tensor] of held) weight_map[tensor] = name;
  }
  return { ...files, "model.safetensors.index.json": Buffer.from(JSON.stringify({ weight_map })) };
}

/** Each file's bytes, by path. */
export function filesOf({ config, tokenizer, settings, tensors, shards = 1 }) {
  const json = Object.entries({ "config.json": config, "tokenizer.json": tokenizer, ...settings });
  return {
    ...Object.fromEntries(json.map(([name, value]) => [name, Buffer.from(JSON.stringify(value, null, 1))])),
    ...weightFiles(Object.entries(tensors), shards),
  };
}

export function save(files, folder = newFolder()) {
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    if (bytes !== undefined) writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

const numbered = (tokens) => Object.fromEntries(tokens.map((token, id) => [token, id]));
const specials = (tokens) => tokens.map((content, id) => ({ id, content, special: true }));
const framedBy = (first, last) => ({
  type: "TemplateProcessing",
  single: [
    { SpecialToken: { id: first } },
    { Sequence: { id: "A" } },
    ...(last ? [{ SpecialToken: { id: last } }] : []),
  ],
});
const MARKERS = ["<unk>", "<s>", "</s>"];
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

export const byteLevelTokenizer = () => ({
  added_tokens: specials(MARKERS),
  pre_tokenizer: { type: "ByteLevel", add_prefix_space: false },
  model: {
    type: "BPE",
    vocab: numbered([...MARKERS, ...LETTERS, "Ġ", "Ċ", "he", "Ġt", "Ġthe"]),
    merges: ["h e", "Ġ t", "Ġt he"],
  },
});

export function sentencePieceTokenizer() {
  const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`);
  const spaces = { type: "Replace", pattern: { String: " " }, content: "▁" };
  return {
    added_tokens: specials(MARKERS),
    normalizer: { type: "Sequence", normalizers: [{ type: "Prepend", prepend: "▁" }, spaces] },
    post_processor: framedBy("<s>"),
    model: {
      type: "BPE",
      byte_fallback: true,
      unk_token: "<unk>",
      vocab: numbered([...MARKERS, ...bytes, ...LETTERS, "▁", "th", "he"]),
      // In another order than their ids.
      merges: [[..."he"], [..."th"]],
    },
  };
}

export function wordPieceTokenizer() {
  const markers = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"];
  return {
    added_tokens: specials(markers),
    normalizer: { type: "BertNormalizer", lowercase: true, strip_accents: null },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: framedBy("[CLS]", "[SEP]"),
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      vocab: numbered([
        ...markers,
        "cafe",
        "Café",
        "##s",
        "!",
        "\u1112",
        "##\u1161",
        "##\u11ab",
        "क",
        "##ा",
        ...LETTERS,
      ]),
    },
  };
}

export function llama({ vocabulary = 320, width = 64, inner = 96 } = {}) {
  const layer = (index) => ({
    [`model.layers.${index}.input_layernorm.weight`]: [width],
    [`model.layers.${index}.self_attn.q_proj.weight`]: [width, width],
    [`model.layers.${index}.self_attn.k_proj.weight`]: [width / 2, width],
    [`model.layers.${index}.self_attn.v_proj.weight`]: [width / 2, width],
    [`model.layers.${index}.self_attn.o_proj.weight`]: [width, width],
    [`model.layers.${index}.post_attention_layernorm.weight`]: [width],
    [`model.layers.${index}.mlp.gate_proj.weight`]: [inner, width],
    [`model.layers.${index}.mlp.up_proj.weight`]: [inner, width],
    [`model.layers.${index}.mlp.down_proj.weight`]: [width, inner],
  });
  const ends = { "model.embed_tokens.weight": [vocabulary, width], "model.norm.weight": [width] };
  return {
    config: {
      model_type: "llama",
      vocab_size: vocabulary,
      hidden_size: width,
      intermediate_size: inner,
      num_hidden_layers: 2,
      num_attention_heads: 2,
      num_key_value_heads: 1,
      max_position_embeddings: 256,
      tie_word_embeddings: true,
    },
    tokenizer: byteLevelTokenizer(),
    settings: {
      "tokenizer_config.json": {
        bos_token: "<s>",
        eos_token: { content: "</s>" },
        chat_template: "{% for message in messages %}{{ message.content }}</s>{% endfor %}",
      },
    },
    tensors: tensorsOf({ ...ends, ...layer(0), ...layer(1) }),
  };
}

/** Granite 3: `llama()` with scaling factors. */
export function granite() {
  const checkpoint = llama();
  const scales = {
    attention_multiplier: 0.125,
    embedding_multiplier: 12,
    residual_multiplier: 0.25,
    logits_scaling: 4,
  };
  Object.assign(checkpoint.config, { model_type: "granite", ...scales });
  return checkpoint;
}

/** The same model as Granite 4 saves it. */
export function graniteHybrid() {
  const checkpoint = granite();
  const { config, tensors } = checkpoint;
  Object.assign(config, {
    model_type: "granitemoehybrid",
    layer_types: ["attention", "attention"],
    position_embedding_type: "rope",
    num_local_experts: 0,
    shared_intermediate_size: config.intermediate_size,
    intermediate_size: 32,
  });
  for (const layer of ["model.layers.0", "model.layers.1"]) {
    const [gate, up, down] = ["gate", "up", "down"].map((part) => {
      const name = `${layer}.mlp.${part}_proj.weight`;
      const tensor = tensors[name];
      delete tensors[name];
      return tensor;
    });
    const stacked = { shape: [2 * up.shape[0], up.shape[1]], values: Float32Array.of(...gate.values, ...up.values) };
    tensors[`${layer}.shared_mlp.input_linear.weight`] = { ...up, ...stacked };
    tensors[`${layer}.shared_mlp.output_linear.weight`] = down;
  }
  return checkpoint;
}

export function bert() {
  const biased = (name, ...shape) => ({ [`${name}.weight`]: shape, [`${name}.bias`]: [shape[0]] });
  const attention = ["self.query", "self.key", "self.value", "output.dense"];
  return {
    config: {
      model_type: "bert",
      vocab_size: 48,
      hidden_size: 64,
      intermediate_size: 96,
      num_hidden_layers: 1,
      num_attention_heads: 2,
      max_position_embeddings: 64,
    },
    tokenizer: wordPieceTokenizer(),
    settings: {
      "modules.json": [{ type: "sentence_transformers.models.Pooling", path: "1_Pooling" }],
      "1_Pooling/config.json": { pooling_mode_mean_tokens: true, pooling_mode_cls_token: false },
      "sentence_bert_config.json": { max_seq_length: 16 },
    },
    tensors: tensorsOf({
      "embeddings.word_embeddings.weight": [48, 64],
      "embeddings.position_embeddings.weight": [64, 64],
      "embeddings.token_type_embeddings.weight": [2, 64],
      ...biased("embeddings.LayerNorm", 64),
      ...Object.assign(...attention.map((name) => biased(`encoder.layer.0.attention.${name}`, 64, 64))),
      ...biased("encoder.layer.0.attention.output.LayerNorm", 64),
      ...biased("encoder.layer.0.intermediate.dense", 96, 64),
      ...biased("encoder.layer.0.output.dense", 64, 96),
      ...biased("encoder.layer.0.output.LayerNorm", 64),
      ...biased("pooler.dense", 64, 64),
    }),
  };
}
