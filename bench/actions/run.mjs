// Accuracy with no examples: BFCL and everyday app requests, on tools that the model has never seen.
//   --model NAME   --half test|dev   --share 0.25 (of each BFCL category)   --verbose
//   --only apps,simple_python,multiple,live_simple,irrelevance   --no-embedder (as for a model from a file, offline)
import { Agent } from "../../dist/bindings/index.js";
import { localModel } from "../../dist/bindings/local/index.js";
import { suiteOptions } from "../lib/options.mjs";
import { median, percent, printTable } from "../lib/stats.mjs";
import { appCases } from "./apps.mjs";
import { bfclCases } from "./cases.mjs";
import { isRight } from "./score.mjs";

const options = suiteOptions({
  model: { type: "string" },
  half: { type: "string", default: "test" },
  share: { type: "string", default: "1" },
  only: { type: "string" },
  "no-embedder": { type: "boolean" },
  verbose: { type: "boolean" },
});
const wanted = (name) => options.only?.split(",").includes(name) ?? true;
const bfcl = options.only === "apps" ? [] : bfclCases(options.data, options.half, Number(options.share));
const cases = [...(wanted("apps") ? appCases(options.half) : []), ...bfcl.filter(({ category }) => wanted(category))];
const model = await localModel(options.model, { embedder: !options["no-embedder"] });

async function measure(item) {
  const tools = item.tools.map(({ name, description, parameters }) => [
    name,
    { description, inputSchema: parameters, execute() {} },
  ]);
  const agent = new Agent({ model, tools: Object.fromEntries(tools), instructions: item.system ?? undefined });
  const start = performance.now();
  const calls = [];
  // What an answer goes on to say is not scored, so the run is left at its first word.
  for await (const event of agent.stream(item.prompt)) {
    if (event.type === "text-delta") break;
    if (event.type === "tool-call") calls.push({ tool: event.toolName, args: event.input });
  }
  const right = isRight(item, calls);
  if (options.verbose && !right) console.log(JSON.stringify({ prompt: item.prompt, calls, answer: item.answer }));
  return { category: item.category, right, seconds: (performance.now() - start) / 1000 };
}

const results = [];
for (const item of cases) results.push(await measure(item));

function row(name, categories) {
  const chosen = results.filter(({ category }) => categories.includes(category));
  const right = chosen.filter(({ right }) => right).length;
  const seconds = median(chosen.map(({ seconds }) => seconds)).toFixed(1);
  return {
    Cases: name,
    Count: chosen.length,
    Right: `${right} (${percent(right, chosen.length)})`,
    "Median seconds": seconds,
  };
}
const rows = [...new Set(results.map(({ category }) => category))].map((name) => row(name, [name]));
rows.push(row("simple, multiple and live simple", ["simple_python", "multiple", "live_simple"]));
printTable(
  `${model.traits().name}, ${model.threads} thread(s), ${options.half} cases`,
  rows.filter(({ Count }) => Count > 0),
);
