// A request's long texts go round the core, not through it. Here they only get the member names that servers use.
import type { Whole } from "../effects/index.js";
import type { GenerateRequest, Message, ToolDefinition } from "../model.js";
import type { Outgoing } from "./connection.js";
import { type Item, keptWith } from "./kept.js";
import { responsesTexts } from "./responses.js";

/** All that the core needs to know of a request. */
export interface Outline extends Pick<GenerateRequest, "schema" | "stop" | "maxTokens" | "temperature" | "seed"> {
  /** Those on offer, and those of earlier calls. */
  toolNames: string[];
  tools: boolean;
  grammar: boolean;
  prefill: boolean;
  /** Some message has something to pass back. */
  opaque: boolean;
  /** Someone wants the text as it comes. */
  watched: boolean;
}

/** The core's decisions about how messages are written. */
export interface Shape {
  api: "chat" | "responses" | "ollama";
  /** For each tool whose name the server would refuse, that name and the one to use. */
  names: [string, string][] | null;
  /** Whose `opaque` goes back. Left out, nobody's does. */
  author?: string;
  /** Members that an assistant's message, and its first call, must have even when nothing was kept. */
  standIns: Whole<{ message?: object; call?: object }>;
}

export interface WireCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string | object };
  extra_content?: { google?: { thought_signature?: string } };
}

export interface WireMessage {
  role: Message["role"];
  content: string;
  tool_calls?: WireCall[];
  tool_call_id?: string;
  tool_name?: string;
  reasoning_content?: string;
  /** Only for the APIs whose replies are lists. */
  items?: Item[];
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
  const opaque = messages.some((message) => message.opaque);
  return { toolNames, ...has, opaque, watched, schema, stop, maxTokens, temperature, seed };
}

/** The core's request, completed. */
export function withTexts(outgoing: Outgoing, request: GenerateRequest): Outgoing {
  const shape = outgoing.shape as Shape;
  const names = new Map(shape.names);
  const rename: Rename = (name) => names.get(name) ?? name;
  const messages = wireMessages(request.messages, shape, rename);
  if (request.prefill) messages.push({ role: "assistant", content: request.prefill });
  const tools = request.tools?.length ? request.tools.map((tool) => wireTool(tool, rename)) : undefined;
  const texts =
    shape.api === "responses" ? responsesTexts(messages, tools) : { messages, tools, grammar: request.grammar };
  return { ...outgoing, body: { ...texts, ...outgoing.body } };
}

function wireMessages(messages: Message[], { api, author, standIns }: Shape, rename: Rename): WireMessage[] {
  const ollama = api === "ollama";
  // A call goes back under the id that its provider gave it, unless an earlier call had that id too.
  const ids = new Map<string | undefined, string>();
  const taken = new Set<string>();
  return messages.map((message) => {
    const { role, content, toolCalls, toolCallId, toolName } = message;
    if (role === "tool") {
      const tool_name = ollama ? rename(toolName ?? "") : undefined;
      return { role, content, tool_call_id: ids.get(toolCallId) ?? toolCallId, tool_name };
    }
    if (role !== "assistant") return { role, content };
    const kept = keptWith(message, author);
    const calls = toolCalls?.map(({ id: ours, name, arguments: text }, place): WireCall => {
      const theirs = kept?.calls?.[place];
      const id = theirs?.id && !taken.has(theirs.id) ? theirs.id : ours;
      ids.set(ours, id);
      taken.add(id);
      const call = { name: rename(name), arguments: ollama ? JSON.parse(text) : text };
      return { ...(place === 0 && standIns.call), ...theirs, id, type: "function", function: call };
    });
    const tool_calls = calls?.length ? calls : undefined;
    return { ...standIns.message, ...kept?.message, role, content, tool_calls, items: kept?.items };
  });
}

function wireTool({ name, description, parameters }: ToolDefinition, rename: Rename): WireTool {
  // Servers insist on an object with properties, and some refuse `$schema`.
  const schema = { type: "object", properties: {}, ...parameters, $schema: undefined };
  return { type: "function", function: { name: rename(name), description, parameters: schema } };
}
