import assert from "node:assert/strict";
import { test } from "node:test";
import { localModel } from "pipit-agent/local";
import { tinyModel } from "./tiny-model.mjs";

async function open(t, file, options) {
  const model = await localModel(tinyModel("llama", file), { threads: 1, ...options });
  t.after(() => model.dispose());
  return model;
}

const user = (content) => ({ role: "user", content });
const read = async (model, request) => (await model.generate({ ...request, maxTokens: 0 })).usage;

/** A prompt that is cached whole after another is the same prompt. */
async function assertSamePrompt(model, first, second) {
  const { promptTokens } = await read(model, first);
  const usage = await read(model, second);
  assert.deepEqual([usage.promptTokens, usage.cachedTokens], [promptTokens, promptTokens]);
}

test("a template with no system role, whose roles must alternate, takes any conversation", async (t) => {
  const model = await open(t);
  const messages = [{ role: "system", content: "be brief" }, user("a"), user("b")];
  await assertSamePrompt(model, { messages }, { messages: [user("be brief\n\na\n\nb")] });
});

test("a template that drops the system message is given it in the user's", async (t) => {
  const chatTemplate = "{% for m in messages if m.role != 'system' %}[INST]{{ m.content }}{% endfor %}";
  const model = await open(t, { chatTemplate });
  const messages = [{ role: "system", content: "be brief" }, user("a")];
  await assertSamePrompt(model, { messages }, { messages: [user("be brief\n\na")] });
});

test("a model with no template gets ChatML, and stops at its end of turn", async (t) => {
  const model = await open(t, { chatTemplate: "" });
  await read(model, { messages: [user("a")] });
  const { usage } = await model.complete("<|im_start|>user\na<|im_end|>\n<|im_start|>assistant\n", { maxTokens: 0 });
  assert.equal(usage.cachedTokens, usage.promptTokens);
  assert.equal((await model.generate({ messages: [user("a")], grammar: 'root ::= "b<|im_end|>c"' })).text, "b");
});

test("the template is given the tools, with thinking off", async (t) => {
  const chatTemplate =
    "{% if enable_thinking is false %}{{ tools[0].function.name if tools else messages[-1].content }}{% endif %}";
  const model = await open(t, {}, { chatTemplate });
  await assertSamePrompt(
    model,
    { messages: [user("x")], tools: [{ name: "dim[INST]" }] },
    { messages: [user("dim[INST]")] },
  );
});

test("a tool marker is one token from the assistant's side, and text from anyone else's", async (t) => {
  const model = await open(t);
  const size = async (request) => (await read(model, { messages: [user("a")], ...request })).promptTokens;
  const plain = await size({});
  assert.equal(await size({ prefill: "[TOOL_CALLS]" }), plain + 1);
  assert.equal(await size({ messages: [user("a[TOOL_CALLS]")] }), plain + "[TOOL_CALLS]".length);
  assert.ok((await size({ prefill: "[INST]" })) >= plain + "[INST]".length, "not even a prefill starts a turn");

  const reply = await model.generate({ messages: [user("a")], grammar: 'root ::= "[TOOL_CALLS]"' });
  assert.deepEqual([reply.text, reply.usage.newTokens], ["[TOOL_CALLS]", 1]);
});

test("forced text is spelled exactly, though the tokeniser puts a space before a text", async (t) => {
  const model = await open(t);
  const { text } = await model.generate({ messages: [user("a")], grammar: 'root ::= "ab" [0-9] "the ab</s>é" [0-9]' });
  assert.match(text, /^ab\dthe ab<\/s>é\d$/);
});

test("a template that cannot be rendered is named as the cause", async (t) => {
  const model = await open(t, { chatTemplate: "{% broken" });
  await assert.rejects(read(model, { messages: [user("a")] }), { code: "model-failed", message: /chatTemplate/ });
  assert.equal((await model.complete("a", { grammar: 'root ::= "b"' })).text, "b");
});
