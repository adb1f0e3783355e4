import assert from "node:assert/strict";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, isStepCount, jsonSchema, streamText } from "ai";
import { z } from "zod";
import { Agent, openaiModel } from "../../dist/bindings/index.js";
import { median, printTable } from "../lib/stats.mjs";
import { instantFetch, pipitModel, STEPS, sdkModel, toolDefinitions } from "./instant.mjs";
import { toolsFor } from "./tools.mjs";

const ROUNDS = 7;
const RUNS = 60;
const WARM_UP_RUNS = 400;
const prompt = "the den";
const execute = ({ level }) => ({ level });

/** The SDK checks arguments, as Pipit always does, only when a tool has a schema such as zod's. */
const checked = (schema) => z.fromJSONSchema(schema);

function pipitRun(model, definitions, streamed) {
  const agent = new Agent({ model, tools: toolsFor(definitions, execute), maxSteps: STEPS });
  if (!streamed) return async () => (await agent.run(prompt)).text;
  return async () => {
    let text = "";
    for await (const event of agent.stream(prompt)) if (event.type === "text-delta") text += event.text;
    return text;
  };
}

function sdkRun(wrap, model, definitions, streamed) {
  const call = {
    model,
    prompt,
    tools: toolsFor(definitions, execute, wrap),
    stopWhen: isStepCount(STEPS),
  };
  if (!streamed) return async () => (await generateText(call)).text;
  return async () => {
    let text = "";
    for await (const piece of streamText(call).textStream) text += piece;
    return text;
  };
}

/** The median time of a step, in microseconds, for each runner. Their rounds take turns. */
async function race(runners) {
  const times = runners.map(() => []);
  for (const run of runners) {
    for (let i = 0; i < WARM_UP_RUNS; i++) assert.equal(await run(), `Finished ${prompt}.`);
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const [which, run] of runners.entries()) {
      const start = performance.now();
      for (let i = 0; i < RUNS; i++) await run();
      times[which].push(((performance.now() - start) * 1000) / RUNS / STEPS);
    }
  }
  return times.map(median);
}

export async function measureOverhead(baseURL) {
  const overHttp = (fetch) => [
    openaiModel({ baseURL, model: "instant", fetch }),
    createOpenAICompatible({ name: "instant", baseURL, fetch, includeUsage: true })("instant"),
  ];
  const rows = [];
  for (const [route, [ours, theirs], streamed, toolCount] of [
    ["model object", [pipitModel, sdkModel], false, 7],
    ["model object", [pipitModel, sdkModel], false, 30],
    ["in-process fetch", overHttp(instantFetch), false, 7],
    ["in-process fetch, streamed", overHttp(instantFetch), true, 7],
    ["loopback HTTP", overHttp(), false, 7],
    ["loopback HTTP, streamed", overHttp(), true, 7],
  ]) {
    const definitions = toolDefinitions(toolCount);
    const peers = [checked, jsonSchema].map((wrap) => sdkRun(wrap, theirs, definitions, streamed));
    const [own, withZod, unchecked] = await race([pipitRun(ours, definitions, streamed), ...peers]);
    const beside = (time) => `${time.toFixed(0)} (${(own / time).toFixed(2)})`;
    const columns = { "AI SDK, zod": beside(withZod), "AI SDK, unchecked": beside(unchecked) };
    rows.push({ route, tools: toolCount, Pipit: own.toFixed(0), ...columns });
  }
  printTable("Microseconds a step against an instant model, and Pipit's share of the SDK's time", rows);
}
