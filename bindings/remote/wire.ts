// A request's long texts go round the core, not through it. Here they only get the member names that servers use.
import type { GenerateRequest, Message, ToolDefinition } from "../model.js";
import type { Outgoing, Server } from "./connection.js";

/** All that the core needs to know of a request. */
interface Outline extends Pick<GenerateRequest, "schema" | "stop" | "maxTokens" | "temperature" | "seed"> {
  /** Those on offer, and those of earlier calls. */
  toolNames: string[];
  tools: boolean;
  grammar: boolean;
  prefill: boolean;
  /** Someone wants the text as it comes. */
  watched: boolean;
}

export interface WireMessage {
  role: Message["role"];
  content: string;
  tool_calls?: { id: string; type: "function"; function: { name: string; arguments: string | object } }[];
  tool_call_id?: string;
  tool_name?: string;
}

export interface WireTool {
  type: "function";
  function: { name: string; description?: string; parameters: object };
}

type Rename = (name: string) => string;

export function outline(request: GenerateRequest, watched: boolean): Outline {
  const { messages, tools = [], grammar, prefill, schema, stop, maxTokens, temperature, seed } = request;
  const named = [...tools, ...messages.flatMap(({ toolCalls }) => toolCalls ?? [])];
  const toolNames = [...new Set(named.map(({ name }) => name))];
  const has = { tools: tools.length > 0, grammar: Boolean(grammar), prefill: Boolean(prefill) };
  return { toolNames, ...has, watched, schema, stop, maxTokens, temperature, seed };
}

/** The core's request, completed. */
export function withTexts(outgoing: Outgoing, request: GenerateRequest, { dialect }: Server): Outgoing {
  const standIns = new Map(outgoing.standIns);
  const rename: Rename = (name) => standIns.get(name) ?? name;
  const messages = request.messages.map((message) => wireMessage(message, rename, dialect === "ollama"));
  if (request.prefill) messages.push({ role: "assistant", content: request.prefill });
  const tools = request.tools?.length ? request.tools.map((tool) => wireTool(tool, rename)) : undefined;
  return { ...outgoing, body: { messages, tools, grammar: request.grammar, ...outgoing.body } };
}

function wireMessage(
  { role, content, toolCalls, toolCallId, toolName }: Message,
  rename: Rename,
  ollama: boolean,
): WireMessage {
  if (role === "tool")
    return { role, content, tool_call_id: toolCallId, tool_name: ollama ? rename(toolName ?? "") : undefined };
  if (!toolCalls?.length) return { role, content };
  const tool_calls = toolCalls.map(({ id, name, arguments: text }) => ({
    id,
    type: "function" as const,
    function: { name: rename(name), arguments: ollama ? JSON.parse(text) : text },
  }));
  return { role, content, tool_calls };
}

function wireTool({ name, description, parameters }: ToolDefinition, rename: Rename): WireTool {
  // Servers insist on an object with properties, and some refuse `$schema`.
  const schema = { type: "object", properties: {}, ...parameters, $schema: undefined };
  return { type: "function", function: { name: rename(name), description, parameters: schema } };
}
