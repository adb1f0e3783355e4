// Models of a few kilobytes with random weights, for architectures and tokenisers that the real test model lacks.
// They write nonsense, but always the same nonsense, and it depends on every token of the prompt.
const WIDTH = 64;
const [NORMAL, UNKNOWN, CONTROL, BYTE] = [1, 2, 3, 6];

const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const i32 = (value) => Buffer.from(Int32Array.of(value).buffer);
const u64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value) => Buffer.from(Float32Array.of(value).buffer);
const text = (value) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const TYPES = new Map([u32, i32, f32, undefined, text].map((write, index) => [write, index + 4]));
const ARRAY = 9;

function typed(write, value) {
  if (!Array.isArray(value)) return [u32(TYPES.get(write)), write(value)];
  return [u32(ARRAY), u32(TYPES.get(write)), u64(value.length), ...value.map(write)];
}

export function seededRandom(seed) {
  return () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
}

/** A SentencePiece vocabulary, which puts a space before a text, with Mistral's control tokens. */
const VOCABULARY = [
  ["<unk>", UNKNOWN],
  ...["<s>", "</s>", "[INST]", "[/INST]", "[TOOL_CALLS]"].map((token) => [token, CONTROL]),
  ...Array.from({ length: 256 }, (_, byte) => [`<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`, BYTE]),
  ...[..."▁abcdefghijklmnopqrstuvwxyz", "▁a", "ab", "▁ab", "he", "the"].map((token) => [token, NORMAL]),
];

/** It has no system role, and insists that the user and the assistant take turns. */
const TEMPLATE = `{{ bos_token }}{% for message in messages %}
{%- if (message.role == 'user') != (loop.index0 % 2 == 0) %}{{ raise_exception('Roles must alternate') }}{% endif %}
{%- if message.role == 'user' %}[INST]{{ message.content }}[/INST]{% else %}{{ message.content + eos_token }}{% endif %}
{%- endfor %}`;

const ARCHITECTURES = {
  llama: {
    sizes: { feed_forward_length: WIDTH, "attention.head_count": 1 },
    layer: Object.fromEntries([
      ["ffn_norm.weight", [WIDTH]],
      ...["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"].map((name) => [
        `${name}.weight`,
        [WIDTH, WIDTH],
      ]),
    ]),
  },
  mamba: {
    sizes: { "ssm.conv_kernel": 4, "ssm.inner_size": 2 * WIDTH, "ssm.state_size": 16, "ssm.time_step_rank": 8 },
    layer: {
      "ssm_in.weight": [WIDTH, 4 * WIDTH],
      "ssm_conv1d.weight": [4, 2 * WIDTH],
      "ssm_conv1d.bias": [2 * WIDTH],
      "ssm_x.weight": [2 * WIDTH, 8 + 2 * 16],
      "ssm_dt.weight": [8, 2 * WIDTH],
      "ssm_dt.bias": [2 * WIDTH],
      ssm_a: [16, 2 * WIDTH],
      ssm_d: [2 * WIDTH],
      "ssm_out.weight": [2 * WIDTH, WIDTH],
    },
  },
};

function weights(name, shape, random) {
  const value = () => {
    if (shape.length === 1) return 1;
    // A state that fades slowly remembers the start of the prompt.
    return name.endsWith("ssm_a") ? -0.01 * random() : (4 * (random() - 0.5)) / Math.sqrt(shape[0]);
  };
  return Buffer.from(Float32Array.from({ length: shape.reduce((a, b) => a * b) }, value).buffer);
}

/** A GGUF file of the architecture "llama" or "mamba". `sizes` replaces numbers of its metadata. */
export function tinyModel(architecture, { chatTemplate = TEMPLATE, sizes = {} } = {}) {
  const { layer, sizes: own } = ARCHITECTURES[architecture];
  const numbers = { context_length: 1024, embedding_length: WIDTH, block_count: 2, ...own, ...sizes };
  const metadata = [
    ["general.architecture", text, architecture],
    ...Object.entries(numbers).map(([key, value]) => [`${architecture}.${key}`, u32, value]),
    [`${architecture}.attention.layer_norm_rms_epsilon`, f32, 1e-5],
    ["tokenizer.ggml.model", text, "llama"],
    ["tokenizer.ggml.tokens", text, VOCABULARY.map(([token]) => token)],
    ["tokenizer.ggml.token_type", i32, VOCABULARY.map(([, type]) => type)],
    ["tokenizer.ggml.scores", f32, VOCABULARY.map(([token]) => token.length)],
    ["tokenizer.chat_template", text, chatTemplate],
  ];
  const layerShapes = Object.entries({ "attn_norm.weight": [WIDTH], ...layer });
  const tensors = [
    ["token_embd.weight", [WIDTH, VOCABULARY.length]],
    ["output.weight", [WIDTH, VOCABULARY.length]],
    ["output_norm.weight", [WIDTH]],
    ...[0, 1].flatMap((index) => layerShapes.map(([name, shape]) => [`blk.${index}.${name}`, shape])),
  ];
  const random = seededRandom(1);
  const data = tensors.map(([name, shape]) => weights(name, shape, random));
  const offset = (index) => data.slice(0, index).reduce((sum, bytes) => sum + bytes.length, 0);
  const header = Buffer.concat([
    ...[Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(metadata.length)],
    ...metadata.flatMap(([key, write, value]) => [text(key), ...typed(write, value)]),
    ...tensors.flatMap(([name, shape], index) => [
      text(name),
      u32(shape.length),
      ...shape.map(u64),
      u32(0),
      u64(offset(index)),
    ]),
  ]);
  return new Blob([header, Buffer.alloc(-header.length & 31), ...data]);
}
