// What examples do for the default model, on one thread. docs/memory.md has the results.
//   --parts assistant,home,chinese     --methods pipit,memory,model,plain     --examples 100,30,10,3
//   --sample N    the requests on which all methods are compared; memory alone also gets every request
//   --wide N      the larger sample that Pipit gets at 100 examples a tool; by default, every request
//   --verbose     lists the requests that went wrong
import { fileURLToPath } from "node:url";
import { Memory } from "../../dist/bindings/index.js";
import { localEmbedder, localModel } from "../../dist/bindings/local/index.js";
import { readData, suiteOptions } from "../lib/options.mjs";
import { fixedSample, percent, printTable } from "../lib/stats.mjs";
import { METHODS, measure } from "./methods.mjs";
import { isExact, isOpposite, summarise } from "./scoring.mjs";

const text = (fallback) => ({ type: "string", default: fallback });
const options = suiteOptions({
  parts: text("assistant,home,chinese"),
  methods: text("pipit,memory,model,plain"),
  examples: text("100,30,10,3"),
  sample: text("32"),
  wide: text("1000"),
  verbose: { type: "boolean" },
});
const methods = options.methods.split(",");
const model = methods.some((name) => name !== "memory") ? await localModel(undefined, { threads: 1 }) : undefined;
const english = await localEmbedder(undefined, { threads: 1 });
const assistantData = (name) => readData(options.data, `assistant/${name}`);

async function memoryOf(examples, embedder = english) {
  const memory = await Memory.open({ persist: false, embedder });
  await memory.add(examples);
  return memory;
}

async function run(method, setup, cases) {
  const results = await measure(METHODS[method]({ model, ...setup }), cases);
  for (const { expected, call } of options.verbose ? results : []) {
    if (!isExact(expected, call)) console.error(`${method}: ${expected.prompt} => ${JSON.stringify(call)}`);
  }
  return results;
}

async function assistant() {
  const [tools, examples, cases] = ["tools.json", "examples.jsonl", "test.jsonl"].map(assistantData);
  const sample = fixedSample(cases, Number(options.sample));
  const counts = options.examples.split(",").map(Number);
  for (const count of counts) {
    const chosen = tools.flatMap(({ name }) => examples.filter(({ tool }) => tool === name).slice(0, count));
    const memory = await memoryOf(chosen);
    const rows = [];
    for (const method of methods.filter((name) => name !== "model" || count === counts[0])) {
      const larger = { memory: cases, pipit: count === 100 ? fixedSample(cases, Number(options.wide)) : undefined }[
        method
      ];
      const results = await run(method, { memory, tools }, larger ?? sample);
      if (larger) rows.push({ method, ...summarise(results) });
      rows.push({ method, ...summarise(results.filter(({ expected }) => sample.includes(expected))) });
    }
    if (rows.length > 0) printTable(`Assistant, ${count} examples a tool (requests in scope + out of scope)`, rows);
  }
}

async function home() {
  const folder = fileURLToPath(new URL("home", import.meta.url));
  const [tools, examples, cases] = ["tools.json", "examples.jsonl", "test.jsonl"].map((name) => readData(folder, name));
  // Follow-ups are not taught: those among the examples are for tuning.
  const memory = await memoryOf(examples.filter(({ previous }) => !previous));
  const rows = [];
  for (const method of methods.filter((name) => name === "pipit" || name === "memory")) {
    const results = await run(method, { memory, tools }, cases);
    for (const kind of ["all", ...new Set(cases.map((it) => it.kind))]) {
      const some = results.filter(({ expected }) => kind === "all" || expected.kind === kind);
      const exact = percent(some.filter(({ expected, call }) => isExact(expected, call)).length, some.length);
      const opposite = some.filter(({ expected, call }) => isOpposite(expected, call)).length;
      rows.push({ method, kind, requests: some.length, exact, opposite });
    }
  }
  if (rows.length > 0) printTable("Home app (model-labelled)", rows);
}

async function chinese() {
  const [tools, examples, cases] = ["tools.json", "examples.jsonl", "test-zh.jsonl"].map(assistantData);
  const memory = await memoryOf(examples, await localEmbedder("multilingual", { threads: 1 }));
  let right = 0;
  let known = 0;
  for (const { prompt, tool } of cases) {
    const { advice } = await memory.recall({ prompt, tools });
    if (advice?.tools?.[0] !== tool) continue;
    right++;
    // Under these verdicts the model is offered no other tool, and must call.
    if (advice.verdict === "fill" || advice.verdict === "settle") known++;
  }
  const row = { requests: cases.length, "right tool first": percent(right, cases.length) };
  printTable("Chinese requests, English examples", [{ ...row, "and decided by memory": percent(known, cases.length) }]);
}

const PARTS = { assistant, home, chinese };
for (const part of options.parts.split(",")) await PARTS[part]();
