// A whole action in each engine, in the page. Each gives a function from a request to its call.

import { localEmbedder, localModel } from "/build/bench/web/engine/index.js";
import { Agent } from "/dist/bindings/index.js";
import { loadTransformersChat, loadWllama } from "../lib/peers.mjs";

const MAX_TOKENS = 64;
const OPENING = '{"name": "';
/** For one worked example, without which this model does not write calls. */
const SAMPLE = {
  name: "water_plant",
  description: "Water a plant.",
  parameters: { type: "object", properties: { plant: { type: "string" }, minutes: { type: "integer" } } },
};

// The peers get the least work that gives a call: the tools are cached, the call is begun, and it ends at its brace.
// They never have to decide against calling, which Pipit does each time.
const turn = (request) => `<|im_start|>user\n${request}<|im_end|>\n<|im_start|>assistant\n${OPENING}`;
const front = (tools) =>
  `<|im_start|>system\nAnswer each request with a call of one of these functions:\n${JSON.stringify([...tools, SAMPLE])}<|im_end|>\n` +
  `${turn("water the roses for 5 minutes")}water_plant", "arguments": {"plant": "roses", "minutes": 5}}<|im_end|>\n`;

function callIn(text) {
  try {
    const { name, arguments: args } = JSON.parse(`${OPENING}${text.split("}")[0]}}}`);
    return { tool: name, args };
  } catch {
    return undefined;
  }
}

export const ACTORS = {
  async pipit(definitions) {
    const embedder = await localEmbedder("/embedder.gguf", { threads: 1 });
    const tools = Object.fromEntries(
      definitions.map(({ name, description, parameters }) => [
        name,
        { description, inputSchema: parameters, execute: () => "done" },
      ]),
    );
    const agent = new Agent({ model: await localModel("/chat.gguf", { threads: 1, embedder }), tools });
    return async (request) => (await agent.run(request)).steps[0];
  },

  async wllama(tools) {
    const wllama = await loadWllama("/chat.gguf", 1024, { flash: false, cache: "f32" });
    const settings = { max_tokens: MAX_TOKENS, temperature: 0, cache_prompt: true, stop: ["}"] };
    return async (request) =>
      callIn((await wllama.createCompletion({ prompt: front(tools) + turn(request), ...settings })).choices[0].text);
  },

  async transformers(tools) {
    const { library, tokenizer, model } = await loadTransformersChat("360M");
    const cached = await model.generate({
      ...tokenizer(front(tools)),
      max_new_tokens: 1,
      return_dict_in_generate: true,
    });
    class AtBrace extends library.StoppingCriteria {
      _call = (sequences) => sequences.map((ids) => tokenizer.decode([ids.at(-1)]).includes("}"));
    }
    return async (request) => {
      const input = tokenizer(front(tools) + turn(request));
      const output = await model.generate({
        ...input,
        past_key_values: new library.DynamicCache({ ...cached.past_key_values }),
        max_new_tokens: MAX_TOKENS,
        stopping_criteria: new AtBrace(),
        do_sample: false,
      });
      return callIn(tokenizer.decode(output.tolist()[0].slice(input.input_ids.dims[1])));
    };
  },
};
