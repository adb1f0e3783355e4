// Renders a sample conversation, from which src/prompt/trained_form.cpp learns the model's form of call.
import type { TemplateSample } from "../model.js";
import { attempt, type TemplateVariables, templateOf } from "./template.js";

const SYSTEM = "SAMPLE_INSTRUCTIONS";
const SAMPLE = {
  request: "SAMPLE_REQUEST",
  answer: "SAMPLE_ANSWER",
  result: "SAMPLE_RESULT",
  tool: "sample_tool",
  // In alphabetical order, because some templates sort them.
  args: { key_a: "SAMPLE_TEXT", key_b: 7301, key_c: ["SAMPLE_ITEM"], key_d: 7302 },
};

const described = (type: string, more?: object) => ({ type, description: "A value.", ...more });
const properties = {
  key_a: described("string"),
  key_b: described("integer"),
  key_c: described("array", { items: { type: "string" } }),
  key_d: described("integer"),
};
const TOOL = {
  name: SAMPLE.tool,
  description: "A tool.",
  parameters: { type: "object", properties, required: ["key_a"] },
};

const CALL = { type: "function", id: "call10001", function: { name: SAMPLE.tool, arguments: SAMPLE.args } };

function conversation(...later: TemplateVariables["messages"]): Required<TemplateVariables> {
  return {
    messages: [{ role: "system", content: SYSTEM }, { role: "user", content: SAMPLE.request }, ...later],
    tools: [{ type: "function", function: TOOL }],
    add_generation_prompt: true,
    enable_thinking: false,
    thinking: false,
    bos_token: "<s>",
    eos_token: "</s>",
  };
}

/** Nothing for a template that lists no tools, or that has no system message: the engine gives that one only text. */
export function sampleTemplate(source: string): TemplateSample | undefined {
  const template = attempt(() => templateOf(source));
  if (!template?.learnToList(conversation(), SAMPLE.tool)) return undefined;
  const render = (...later: TemplateVariables["messages"]) => attempt(() => template.render(conversation(...later)));
  const asked = render();
  if (!asked?.includes(SYSTEM)) return undefined;
  return {
    ...SAMPLE,
    asked,
    answered: render({ role: "assistant", content: SAMPLE.answer }, { role: "user", content: SAMPLE.result }),
    called: render(
      { role: "assistant", content: "", tool_calls: [CALL] },
      { role: "tool", content: SAMPLE.result, tool_call_id: CALL.id, name: SAMPLE.tool },
    ),
  };
}
