// Chat messages and tools as OpenAI's Responses API takes them.
import { type Item, replay } from "./kept.js";
import type { WireMessage, WireTool } from "./wire.js";

interface InputItem extends Item {
  content?: string | { text?: string; refusal?: string }[];
  [member: string]: unknown;
}

export function responsesTexts(messages: WireMessage[], tools: WireTool[] | undefined): object {
  return {
    input: messages.flatMap(inputItems),
    // Strict mode, the default there, would make every optional argument required.
    tools: tools?.map(({ type, function: definition }) => ({ type, ...definition, strict: false })),
  };
}

function inputItems(message: WireMessage): InputItem[] {
  const { role, content, tool_calls = [], tool_call_id } = message;
  if (role === "tool") return [{ type: "function_call_output", call_id: tool_call_id, output: content }];
  const callType = "function_call";
  const calls = tool_calls.map(({ id, function: call }): InputItem => ({ type: callType, call_id: id, ...call }));
  const words = content || calls.length === 0 ? [{ role, content }] : [];
  return replay(message, calls, { callType, textOf }) ?? [...words, ...calls];
}

function textOf({ type, content }: InputItem): string {
  return type === "message" && Array.isArray(content) ? content.map((it) => it.text ?? it.refusal).join("") : "";
}
