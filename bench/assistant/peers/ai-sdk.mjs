// The AI SDK in Node on native llama-server, which applies the template, the cache and a grammar of the tools.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { jsonSchema, streamText } from "ai";
import { fixedSample } from "../../lib/stats.mjs";
import { chatWith, exchange, LIMITS } from "./chat.mjs";
import { startNativeServer } from "./llama-server.mjs";
import { isWhole } from "./whole-call.mjs";

const CONTEXT_SIZE = 16_384;

/** As earlier exchanges, which a small model copies best. They are mixed, since it leans to the latest. */
function exampleMessages({ tools }, examples) {
  const named = examples.map((example) => ({ ...example, id: example.prompt }));
  return fixedSample(named, named.length).flatMap(({ prompt, tool, args, now }, place) => {
    const required = tools.find(({ name }) => name === tool)?.parameters.required ?? [];
    const missing = required.find((key) => !(key in args));
    const reply = missing ? `What is the ${missing}?` : "I can't help with that.";
    return [
      { role: "user", content: now ? `It is now ${now}.\n\n${prompt}` : prompt },
      ...(tool && !missing ? exchange(place, "", [{ tool, args, output: "ok" }]) : exchange(place, reply, [])),
    ];
  });
}

/** From OpenAI's form to the SDK's. */
function sdkMessages(messages) {
  const names = new Map();
  return messages.map(({ role, content, tool_calls, tool_call_id: toolCallId }) => {
    if (role === "tool") {
      const output = { type: "text", value: content };
      return { role, content: [{ type: "tool-result", toolCallId, toolName: names.get(toolCallId), output }] };
    }
    const calls = tool_calls?.map(({ id, function: { name, arguments: args } }) => {
      names.set(id, name);
      return { type: "tool-call", toolCallId: id, toolName: name, input: JSON.parse(args) };
    });
    return { role, content: calls ?? content };
  });
}

export async function enterAiSdk(app, examples) {
  const server = await startNativeServer(CONTEXT_SIZE);
  const model = createOpenAICompatible({ name: "llama", baseURL: server.baseURL })("granite");
  const define = ({ name, description, parameters }) => [name, { description, inputSchema: jsonSchema(parameters) }];
  const settings = {
    ...{ model, tools: Object.fromEntries(app.tools.map(define)), temperature: 0, maxOutputTokens: LIMITS.call },
    providerOptions: { llama: { parallel_tool_calls: true, cache_prompt: true } },
  };

  async function reply(history) {
    const messages = sdkMessages(history);
    const start = performance.now();
    const cut = new AbortController();
    const calls = [];
    let [text, tokens] = ["", 0];
    for await (const part of streamText({ ...settings, messages, abortSignal: cut.signal }).fullStream) {
      if (part.type === "error") throw part.error;
      if (part.type === "tool-input-start") calls.push({ tool: part.toolName, json: "" });
      if (part.type === "tool-input-delta") calls.at(-1).json += part.delta;
      if (part.type === "text-delta") [text, tokens] = [text + part.text, tokens + 1];
      if (calls.length === 0 ? tokens === LIMITS.answer : examples.length === 0 && isWhole(calls[0].json)) break;
    }
    const ms = performance.now() - start;
    cut.abort();
    const whole = calls.filter(({ json }) => isWhole(json));
    return { text, calls: whole.map(({ tool, json }) => ({ tool, args: JSON.parse(json) })), ms };
  }
  return { ...server, begin: chatWith(reply, exampleMessages(app, examples)) };
}
