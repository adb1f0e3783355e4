// Forms of call, learned from chat templates. The weights are random, so a script says most of what the model writes.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Agent } from "pipit-agent";
import { localModel } from "pipit-agent/local";
import { scriptedModel } from "pipit-agent/testing";
import { templateOf } from "../../dist/bindings/local/template.js";
import { sampleTemplate } from "../../dist/bindings/local/template-sample.js";
import { sources, toolchain } from "../../scripts/lib/toolchain.mjs";
import { tinyModel } from "./tiny-model.mjs";

const ARGS = { room: "the <den>", level: 5, mood: "calm", zones: ["a", "b"], slow: true };
const JSON_ARGS = '{"room": "the <den>", "level": 5, "mood": "calm", "zones": ["a", "b"], "slow": true}';
const XML_ARGS = Object.entries({ ...ARGS, zones: '["a", "b"]' }).map(
  ([key, value]) => `<parameter=${key}>\n${value}\n</parameter>\n`,
);
const XML_CALL = `<tool_call>\n<function=dim>\n${XML_ARGS.join("")}</function>\n</tool_call>`;
const XML_RESULT = "<|im_end|>\n<|im_start|>user\n<tool_response>\ndimmed\n</tool_response>";

/** Each template's call, and what must follow it once it has run. */
const FORMS = {
  "qwen3.5": [XML_CALL, XML_RESULT],
  "qwen3-coder": [XML_CALL, XML_RESULT],
  lfm2: [
    '<|tool_call_start|>[dim(room="the <den>", level=5, mood="calm", zones=["a", "b"], slow=true)]<|tool_call_end|>',
    "<|im_end|>\n<|im_start|>tool\n<|tool_response_start|>dimmed<|tool_response_end|>",
  ],
  gemma4: [
    '<|tool_call>call:dim{level:5,mood:<|"|>calm<|"|>,room:<|"|>the <den><|"|>,slow:true,zones:[<|"|>a<|"|>,<|"|>b<|"|>]}<tool_call|>',
    '<|tool_response>response:dim{value:<|"|>dimmed<|"|>}<tool_response|>',
  ],
  "phi4-mini": [
    `<|tool_call|>[{"name": "dim", "arguments": ${JSON_ARGS}}]<|/tool_call|>`,
    "<|end|><|tool|>dimmed<|end|>",
  ],
  smollm3: [
    `<tool_call>\n{"name": "dim", "arguments": ${JSON_ARGS}}\n</tool_call>`,
    "<|im_end|>\n<|im_start|>user\ndimmed<",
  ],
  "llama3.2": [
    `{"name": "dim", "parameters": ${JSON_ARGS}}`,
    '<|eot_id|><|start_header_id|>ipython<|end_header_id|>\n\n"dimmed"',
  ],
  ministral: [`[TOOL_CALLS]dim[ARGS]${JSON_ARGS}`, "</s>[TOOL_RESULTS]dimmed[/TOOL_RESULTS]"],
};

const inputSchema = {
  type: "object",
  properties: {
    room: { type: "string" },
    level: { type: "integer" },
    mood: { enum: ["calm", "bright"] },
    zones: { type: "array", items: { type: "string" } },
    slow: { type: "boolean" },
  },
  required: ["room", "level"],
};

const REQUEST = "Dim the <den> to 5";
const SURE = async ({ candidates }) => ({ logprobs: candidates.map(() => [0]) });
const LOCAL = { local: true, strong: true, grammar: true, prefill: true };

const ownTemplate = (name) => readFileSync(new URL(`templates/${name}.jinja`, import.meta.url), "utf8");
const traitsOf = (chatTemplate) => ({ ...LOCAL, chatTemplate, templateSample: sampleTemplate(chatTemplate) });

/** Runs an agent whose model gives these replies. */
async function played(script, traits, { moreTools, ...options } = {}) {
  const model = Object.assign(scriptedModel(script, traits), { score: SURE });
  const ran = [];
  const dim = { description: "Dim a room.", inputSchema, execute: (args) => ran.push(args) && "dimmed" };
  const result = await new Agent({ model, tools: { dim, ...moreTools }, maxSteps: 2, ...options }).run(REQUEST);
  return { ran, result, requests: model.requests };
}

/** A request's prompt, as the engine makes it. */
function promptOf(source, { messages, tools }) {
  const asFunction = (own) => ({ type: "function", function: own });
  const callOf = ({ id, name, arguments: text }) => ({ id, ...asFunction({ name, arguments: JSON.parse(text) }) });
  const shown = messages.map(({ role, content, toolCalls, toolCallId, toolName }) => ({
    ...{ role, content },
    ...(toolCalls && { tool_calls: toolCalls.map(callOf) }),
    ...(toolName && { tool_call_id: toolCallId, name: toolName }),
  }));
  const settings = { add_generation_prompt: true, enable_thinking: false, bos_token: "<s>", eos_token: "</s>" };
  return templateOf(source).render({ ...settings, messages: shown, tools: tools?.map(asFunction) });
}

for (const [name, [call, afterCall]] of Object.entries(FORMS)) {
  const source = ownTemplate(name);

  test(`${name}: a call runs, and the next prompt has it and its result as the model was trained`, async () => {
    const { ran, result, requests } = await played([call, "Dimmed."], traitsOf(source));
    assert.deepEqual([ran, result.text], [[ARGS], "Dimmed."]);
    const prompt = promptOf(source, requests[1]);
    assert.ok(prompt.includes(call + afterCall), prompt);
    assert.match(prompt.slice(0, prompt.indexOf(REQUEST)), /\bdim\b/);
  });

  test(`${name}: what the engine writes under the learned grammar is a call`, async (t) => {
    const file = tinyModel("llama", { chatTemplate: source });
    const model = await localModel(file, { threads: 1, strong: true });
    t.after(() => model.dispose());
    const { mood, slow } = inputSchema.properties;
    const set = { inputSchema: { properties: { mood, slow }, required: ["mood"] }, execute: (args) => args };
    const agent = new Agent({ model: { ...model, score: SURE }, tools: { set }, repair: false, maxRetries: 1 });
    const { value, steps } = await agent.run("go");
    assert.ok(mood.enum.includes(value?.mood), JSON.stringify(steps));
  });

  test(`${name}: a model that only proposes is started on a call, and its values are typed`, async () => {
    const finish = ({ prefill }) => (call.startsWith(prefill) ? call.slice(prefill.length) : `Not so: ${prefill}`);
    const { requests, result } = await played([finish], { ...traitsOf(source), strong: false }, { maxSteps: 1 });
    assert.match(requests[0].prefill, /dim/);
    assert.ok(call.startsWith(requests[0].prefill), requests[0].prefill);
    assert.equal(requests[0].tools[0].name, "dim");
    const [{ room, level }] = result.explanations[0].draft.args;
    assert.deepEqual([room, level], [ARGS.room, ARGS.level]);
  });
}

test("a template that lists no tools, throws on them, or writes a form that we cannot read gets our own listing", async () => {
  const plain = "{% for m in messages %}{{ m.content }}{% endfor %}";
  const odd = ownTemplate("ministral").replace("[TOOL_CALLS]", "RUN ").replace("[ARGS]", " WITH ");
  for (const source of [plain, `{{ raise_exception('No') if tools }}${plain}`, odd]) {
    const { ran, requests } = await played(['{"tool": "dim", "room": "den", "level": 5}', "Done."], traitsOf(source));
    assert.equal(ran.length, 1);
    assert.equal(requests[0].tools, undefined);
    assert.match(requests[0].messages[0].content, /You can use these tools/);
  }
});

toolchain();
const PUBLISHED = join(sources, "llama.cpp/models/templates");
const published = (file) => readFileSync(join(PUBLISHED, file), "utf8");
const BRACKET_CALL = `[ACTION: dim, ARGS: ${JSON_ARGS}]`;

test("every published template that llama.cpp keeps shows a call and its result, in its own form or in ours", async (t) => {
  const properties = {
    either: { anyOf: [{ type: "integer" }, { type: "null" }] },
    maybe: { type: ["string", "null"] },
    rows: { type: "array", items: { properties: { cell: {} } } },
    list: { type: "array" },
  };
  const moreTools = { bare: { execute() {} }, awkward: { inputSchema: { properties }, execute() {} } };
  const learned = [];
  for (const file of readdirSync(PUBLISHED).filter((name) => name.endsWith(".jinja"))) {
    const source = published(file);
    const { ran, requests } = await played([BRACKET_CALL, "Dimmed."], traitsOf(source), { moreTools });
    assert.deepEqual(ran, [ARGS], file);
    if (!requests[0].tools) continue;
    learned.push(file);
    assert.match(promptOf(source, requests[1]), /Dim the <den>.*dim.*the <den>.*dimmed/s, file);
  }
  t.diagnostic(`${learned.length} were learned`);
  const families = ["Qwen3.5", "Qwen3-Coder", "LFM2-", "LFM2.5", "gemma-4", "Llama-3.2", "Ministral", "GLM", "gpt-oss"];
  for (const family of families) assert.ok(learned.join().includes(family), family);
});

test("Granite and SmolLM2 keep the very prompts that the deciding weights were fitted on", async () => {
  const turns = async (traits) => {
    const examples = [{ prompt: "hall off", tool: "dim", args: { room: "hall", level: 0 } }];
    const { requests } = await played(["}"], { ...traits, strong: false }, { maxSteps: 1, examples });
    return [
      ...requests[0].messages.slice(-4, -2).map(({ role, content }) => `${role}: ${content}`),
      requests[0].prefill,
    ];
  };
  assert.deepEqual(await turns(traitsOf(published("ibm-granite-granite-4.0.jinja"))), [
    'assistant: <tool_call>\n{"name": "dim", "arguments": {"room": "hall", "level": 0}}\n</tool_call>',
    "user: <tool_response>\nok\n</tool_response>",
    '<tool_call>\n{"name": "dim", "arguments": {',
  ]);
  assert.deepEqual(await turns(traitsOf("You are named SmolLM.{% for m in messages %}{{ m.content }}{% endfor %}")), [
    'assistant: <tool_call>[{"name": "dim", "arguments": {"room": "hall", "level": 0}}]</tool_call>',
    "user: Observation: ok",
    '<tool_call>[{"name": "dim", "arguments": {',
  ]);
});
