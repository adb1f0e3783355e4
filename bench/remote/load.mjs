import assert from "node:assert/strict";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Agent, openaiModel } from "../../dist/bindings/index.js";
import { printTable } from "../lib/stats.mjs";
import { STEPS, toolDefinitions } from "./instant.mjs";
import { toolsFor } from "./tools.mjs";

const CONCURRENT = 1000;
const LANES = 20;
const SAMPLES = 5;

function agentAt(baseURL, maxSteps) {
  const tools = toolsFor(toolDefinitions(7), ({ room }) => room);
  return new Agent({ model: openaiModel({ baseURL, model: "instant" }), tools, maxSteps });
}

export async function measureConcurrency(baseURL) {
  const agent = agentAt(baseURL, STEPS);
  const prompts = Array.from({ length: CONCURRENT }, (_, i) => `room ${i}`);
  const start = performance.now();
  const results = await Promise.all(prompts.map((prompt) => agent.run(prompt)));
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const isOwn = ({ text, steps }, prompt) =>
    text === `Finished ${prompt}.` && steps.length === STEPS - 1 && steps.every(({ output }) => output === prompt);
  const crossed = results.filter((result, i) => !isOwn(result, prompts[i])).length;
  printTable("Runs at once on one agent, over loopback HTTP", [
    { runs: CONCURRENT, "steps each": STEPS, crossed, seconds },
  ]);
}

export async function measureMemory(baseURL, total) {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const agent = agentAt(baseURL, 1);
  // One signal for all runs, as a server's shutdown signal would be, shows listeners that are never removed.
  const { signal } = new AbortController();
  const megabytes = (bytes) => (bytes / 2 ** 20).toFixed(1);
  const rows = [];
  let started = 0;
  for (let sample = 1; sample <= SAMPLES; sample++) {
    const lane = async () => {
      while (started < (total * sample) / SAMPLES) {
        const prompt = `room ${started++}`;
        assert.equal((await agent.run(prompt, { signal })).value, prompt);
      }
    };
    await Promise.all(Array.from({ length: LANES }, lane));
    // Finalizers of fetch's objects run between two collections.
    collect();
    await new Promise((resolve) => setTimeout(resolve, 100));
    collect();
    const { heapUsed, external, rss } = process.memoryUsage();
    rows.push({
      runs: started,
      heap: megabytes(heapUsed),
      "WebAssembly and buffers": megabytes(external),
      resident: megabytes(rss),
    });
  }
  printTable(`MiB in use after a collection, ${LANES} runs at a time over loopback HTTP`, rows);
}
