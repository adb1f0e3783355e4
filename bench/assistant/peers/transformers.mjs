// transformers.js in the page. It has no grammar, and no cache between calls but the one that is kept here.
import { loadTransformersChat } from "../../lib/peers.mjs";
import { isWhole } from "./whole-call.mjs";

let library;
let tokenizer;
let model;
let chat_template;
/** The latest prompt and reply, and their keys and values. */
let latest = { ids: [], cache: {} };

export async function load() {
  ({ library, tokenizer, model } = await loadTransformersChat("granite"));
  chat_template = await (await fetch("/build/bench/onnx/granite/chat_template.jinja")).text();
}

export async function complete(text, count) {
  const input = tokenizer(text);
  const output = await model.generate({ ...input, max_new_tokens: count, do_sample: false });
  return tokenizer.decode(output.tolist()[0].slice(input.input_ids.dims[1]));
}

/** The library's own `slice` copies one number at a time. */
function firstTokens({ type, data, dims: [, heads, length, width] }, count) {
  const kept = new data.constructor(heads * count * width);
  for (let head = 0; head < heads; head++) {
    kept.set(data.subarray(head * length * width, (head * length + count) * width), head * count * width);
  }
  return new library.Tensor(type, kept, [1, heads, count, width]);
}

/** All that this prompt has in common with the latest, as llama.cpp would keep it. */
function cacheFor(ids) {
  let shared = 0;
  while (shared < Math.min(ids.length, latest.ids.length) - 1 && ids[shared] === latest.ids[shared]) shared++;
  if (shared === 0) return undefined;
  const tensors = Object.entries(latest.cache).map(([name, tensor]) => [name, firstTokens(tensor, shared)]);
  return new library.DynamicCache(Object.fromEntries(tensors));
}

export async function reply(messages, tools, limits) {
  const start = performance.now();
  const input = tokenizer.apply_chat_template(messages, { tools, chat_template, add_generation_prompt: true });
  const [ids] = input.input_ids.tolist();
  const written = (sequence) => tokenizer.decode(sequence.slice(ids.length)).replace(tokenizer.eos_token, "");
  class Enough extends library.StoppingCriteria {
    _call([sequence]) {
      const [, call] = written(sequence).split("<tool_call>");
      return [call === undefined ? sequence.length - ids.length >= limits.answer : isWhole(call)];
    }
  }
  const { sequences, past_key_values } = await model.generate({
    ...input,
    past_key_values: cacheFor(ids),
    ...{ max_new_tokens: limits.call, stopping_criteria: new Enough() },
    ...{ do_sample: false, return_dict_in_generate: true },
  });
  latest = { ids: sequences.tolist()[0], cache: past_key_values };
  const text = written(latest.ids);
  return { text: text.includes("<tool_call>") ? `${text}\n</tool_call>` : text, ms: performance.now() - start };
}
