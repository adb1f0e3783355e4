import { join } from "node:path";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, jsonSchema } from "ai";
import { Agent, Memory, openaiModel } from "../../dist/bindings/index.js";
import { modelPath } from "../../dist/node/models/path.js";
import { sources, toolchain } from "../../scripts/lib/toolchain.mjs";

import { startLlamaServer } from "../../tests/support/servers.mjs";
import { readData } from "../lib/options.mjs";
import { fixedSample, printTable } from "../lib/stats.mjs";
import { isExact, summarise } from "../memory/scoring.mjs";
import { toolsFor } from "./tools.mjs";

const MAX_TOKENS = 128;
const execute = () => "ok";

/** SmolLM2's own template has no place for tools, so the server would show it none. This one, also ChatML, has. */
function toolTemplateFlags() {
  toolchain();
  return ["--chat-template-file", join(sources, "llama.cpp/models/templates/Qwen-Qwen2.5-7B-Instruct.jinja")];
}

/** An example as an earlier exchange, which is the form that a small model copies best. */
function exampleMessages({ prompt, tool: toolName, args }, i) {
  const call = { toolCallId: `example_${i}`, toolName };
  return [
    { role: "user", content: prompt },
    { role: "assistant", content: [{ type: "tool-call", ...call, input: args }] },
    { role: "tool", content: [{ type: "tool-result", ...call, output: { type: "text", value: execute() } }] },
  ];
}

function sdkContender(baseURL, definitions, memory) {
  const model = createOpenAICompatible({ name: "llama", baseURL })("default");
  const tools = toolsFor(definitions, execute, jsonSchema);
  return async (prompt) => {
    const { examples } = await memory.recall(prompt);
    const messages = [...examples.toReversed().flatMap(exampleMessages), { role: "user", content: prompt }];
    const { toolCalls } = await generateText({ model, tools, messages, temperature: 0, maxOutputTokens: MAX_TOKENS });
    return toolCalls[0] ? { tool: toolCalls[0].toolName, args: toolCalls[0].input } : null;
  };
}

function pipitContender(baseURL, definitions, memory) {
  const tools = toolsFor(definitions, execute);
  const agent = new Agent({ model: openaiModel({ baseURL }), tools, memory, maxTokens: MAX_TOKENS });
  return async (prompt) => (await agent.run(prompt)).steps[0] ?? null;
}

const CONTENDERS = {
  sdk: { name: "AI SDK 7", make: sdkContender, flags: toolTemplateFlags },
  pipit: { name: "Pipit", make: pipitContender, flags: () => [] },
};

async function score(ask, cases) {
  const results = [];
  for (const expected of cases) {
    const start = performance.now();
    const call = await ask(expected.prompt).catch((error) => {
      console.error(`${expected.id}: ${error.message}`);
      return { tool: "(failed)" };
    });
    results.push({ expected, call, ms: performance.now() - start });
    console.error(
      `${expected.id} ${isExact(expected, call) ? "exact" : `wrong: ${call?.tool} ${JSON.stringify(call?.args)}`}`,
    );
  }
  const { "settled by memory": _, ...row } = summarise(results);
  return row;
}

export async function measureAccuracy({ data, sample, contenders, model }) {
  const definitions = readData(data, "assistant/tools.json");
  const cases = fixedSample(readData(data, "assistant/test.jsonl"), Number(sample));
  const memory = await Memory.open({ persist: false });
  await memory.add(
    readData(data, "assistant/examples.jsonl").map(({ prompt, tool, args }) => ({ prompt, tool, args })),
  );
  const rows = [];
  for (const { name, make, flags } of contenders.split(",").map((key) => CONTENDERS[key])) {
    const server = await startLlamaServer(await modelPath(model), { contextSize: 4096, args: flags() });
    try {
      rows.push({ library: name, ...(await score(make(server.baseURL, definitions, memory), cases)) });
    } finally {
      await server.close();
    }
  }
  memory.dispose();
  printTable("Assistant requests (in scope + out of scope) on llama-server, with the same nearest examples", rows);
}
