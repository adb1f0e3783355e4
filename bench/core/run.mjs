// What the core costs: its download, and its time for a step when the model and the tools take none.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Agent } from "../../dist/bindings/index.js";
import { root } from "../../scripts/lib/process.mjs";
import { median, printTable } from "../lib/stats.mjs";

const folder = join(root, "dist/wasm");
const gzipped = (name) => gzipSync(readFileSync(join(folder, name)), { level: 9 }).length;
const modules = readdirSync(folder).flatMap((name) => name.match(/^(core.*)\.wasm$/)?.[1] ?? []);
printTable(
  "Download, with its glue",
  modules.map((name) => ({
    Module: name,
    "KB gzipped": Math.round((gzipped(`${name}.wasm`) + gzipped(`${name}.js`)) / 1000),
  })),
);

function tools(count) {
  const properties = {
    name: { type: "string", description: "The name of the thing to change." },
    level: { type: "integer", minimum: 0, maximum: 100, description: "How far to turn it up." },
    mode: { enum: ["slow", "fast"] },
  };
  const inputSchema = { type: "object", properties, required: ["name", "level"] };
  const one = (n) => [
    `adjust_${n}`,
    { description: `Adjust device ${n}.`, inputSchema, repeatable: true, execute() {} },
  ];
  return Object.fromEntries(Array.from({ length: count }, (_, n) => one(n)));
}

const REPLY = '[ACTION: adjust_7, ARGS: {"name": "den", "level": 20}]';
const instant = (traits) => ({ traits: () => traits, generate: async () => ({ text: REPLY, finish: "stop" }) });
const MODELS = {
  callback: () => REPLY,
  "native tools": instant({ nativeTools: true }),
  grammar: instant({ grammar: true }),
  schema: instant({ schema: true }),
};

async function millisecondsPerStep(options, request, runs) {
  const agent = new Agent(options);
  const times = [];
  for (let run = 0; run < 2 * runs; run++) {
    const start = performance.now();
    const { steps } = await agent.run(request);
    times.push((performance.now() - start) / steps.length);
  }
  // The first half warms the compiler.
  return median(times.slice(runs)).toFixed(2);
}

const rows = [];
for (const [Model, model] of Object.entries(MODELS)) {
  const request = "turn the den down to 20";
  rows.push({
    Model,
    "20 tools": await millisecondsPerStep({ model, tools: tools(20) }, request, 200),
    "500 tools": await millisecondsPerStep({ model, tools: tools(500) }, request, 10),
    "20 tools, 16 KB request": await millisecondsPerStep({ model, tools: tools(20) }, `${request} `.repeat(700), 30),
    "20 tools, 200 steps": await millisecondsPerStep({ model, tools: tools(20), maxSteps: 200 }, request, 1),
  });
}
printTable("Median milliseconds a step, in Node", rows);
