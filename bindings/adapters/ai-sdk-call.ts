// A request in OpenAI's format as a call of an AI SDK model.
import { replay } from "../remote/kept.js";
import type { WireCall, WireMessage, WireTool } from "../remote/wire.js";
import type { CallOptions, Part, PromptMessage } from "./ai-sdk-types.js";

export interface WireBody {
  messages: WireMessage[];
  tools?: WireTool[];
  response_format?: { json_schema: { name: string; schema: object } };
  max_tokens?: number;
  max_completion_tokens?: number;
  temperature?: number;
  seed?: number;
  stop?: string[];
}

export function callOptions(body: WireBody): CallOptions {
  const format = body.response_format?.json_schema;
  return {
    prompt: promptOf(body.messages),
    tools: body.tools?.map(({ function: { name, description, parameters } }) => ({
      type: "function",
      name,
      description,
      inputSchema: parameters,
    })),
    responseFormat: format && { type: "json", name: format.name, schema: format.schema },
    maxOutputTokens: body.max_tokens ?? body.max_completion_tokens,
    temperature: body.temperature,
    seed: body.seed,
    stopSequences: body.stop,
  };
}

function promptOf(messages: WireMessage[]): PromptMessage[] {
  const toolNames = new Map<string, string>();
  return messages.map((message) => {
    const { role, content, tool_calls = [], tool_call_id: toolCallId = "" } = message;
    if (role === "system") return { role, content };
    for (const { id, function: call } of tool_calls) toolNames.set(id, call.name);
    if (role !== "tool") return { role, content: partsOf(message) };
    const output = { type: "text", value: content };
    return { role, content: [{ type: "tool-result", toolCallId, toolName: toolNames.get(toolCallId) ?? "", output }] };
  });
}

function partsOf(message: WireMessage): Part[] {
  const { content, tool_calls = [], reasoning_content: standIn } = message;
  const calls = tool_calls.map(callPart);
  // Providers refuse an empty text beside a call.
  const words: Part[] = content || calls.length === 0 ? [{ type: "text", text: content }] : [];
  const textOf = (part: Part) => (part.type === "text" ? part.text : "");
  const parts = replay(message, calls, { callType: "tool-call", textOf }) ?? [...words, ...calls];
  const lacksReasoning = standIn && !parts.some(({ type }) => type === "reasoning");
  return lacksReasoning ? [{ type: "reasoning", text: standIn }, ...parts] : parts;
}

function callPart({ id, function: call, extra_content }: WireCall): Part {
  const thoughtSignature = extra_content?.google?.thought_signature;
  const standIn = thoughtSignature && { providerOptions: { google: { thoughtSignature } } };
  const input = JSON.parse(call.arguments as string);
  return { type: "tool-call", toolCallId: id, toolName: call.name, input, ...standIn };
}
