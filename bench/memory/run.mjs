// What memory proposes by itself, with no model, on one thread. docs/memory.md has the results.
//   --parts folds,test,chinese    "folds" cross-validates on the examples, and is the only part to tune by
//   --examples 100,30,10,3        how many each tool is given
import { isDeepStrictEqual } from "node:util";
import { Memory } from "../../dist/bindings/index.js";
import { localEmbedder } from "../../dist/bindings/local/index.js";
import { readData, suiteOptions } from "../lib/options.mjs";
import { median, percent, printTable } from "../lib/stats.mjs";

const FOLDS = 5;
const SURE = 0.9;

const text = (fallback) => ({ type: "string", default: fallback });
const options = suiteOptions({ parts: text("folds,test,chinese"), examples: text("100,30,10,3") });
const counts = options.examples.split(",").map(Number);
const data = (name) => readData(options.data, `assistant/${name}`);
const [tools, examples] = [data("tools.json"), data("examples.jsonl")];

/** Embeds each text once, so that the times are memory's own. */
async function keptEmbedder(source) {
  const embedder = await localEmbedder(source, { threads: 1 });
  const kept = new Map();
  async function embedTokens(texts) {
    const missing = texts.filter((it) => !kept.has(it));
    for (const [i, tokens] of (await embedder.embedTokens(missing)).entries()) kept.set(missing[i], tokens);
    return texts.map((it) => kept.get(it));
  }
  return { id: embedder.id, embedTokens, embed: async (texts) => (await embedTokens(texts)).map((it) => it.vector) };
}

/** The best proposal's tool, with the best tagging's values. */
function callOf([best]) {
  const values = best?.reading?.values.filter((it) => it.best) ?? [];
  return { tool: best?.tool, args: Object.fromEntries(values.map(({ argument, value }) => [argument, value])) };
}

/** Time is the processor's, so that other work on the machine does not count. */
async function measure(embedder, lessons, cases) {
  const memory = await Memory.open({ persist: false, embedder });
  await memory.add(lessons);
  await embedder.embed(cases.map(({ prompt }) => prompt));
  const results = [];
  for (const expected of cases) {
    const start = process.cpuUsage();
    const { proposals } = await memory.recall({ prompt: expected.prompt, tools });
    const { user, system } = process.cpuUsage(start);
    const call = callOf(proposals);
    const isSure = proposals[0]?.reading?.probability >= SURE;
    results.push({
      isRight: call.tool === expected.tool,
      exact: call.tool === expected.tool && isDeepStrictEqual(call.args, expected.args),
      isSure,
      ms: (user + system) / 1000,
    });
  }
  return results;
}

function row(results) {
  const share = (some, key) => percent(some.filter((it) => it[key]).length, some.length);
  const sure = results.filter(({ isSure }) => isSure);
  return {
    requests: results.length,
    "right tool": share(results, "isRight"),
    exact: share(results, "exact"),
    [`probability from ${SURE}`]: share(results, "isSure"),
    "exact among those": share(sure, "exact"),
    "median ms": median(results.map(({ ms }) => ms)).toFixed(1),
  };
}

const byTool = (some) => tools.map(({ name }) => some.filter(({ tool }) => tool === name));
const firstOfEach = (lists, count) => lists.flatMap((list) => list.slice(0, count));

async function crossValidate(embedder, count) {
  const results = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    // Each fold starts elsewhere, so that small counts do not always get the same examples.
    const turned = byTool(examples).map((list) => {
      const [start, end] = [fold, fold + 1].map((it) => Math.round((it * list.length) / FOLDS));
      return { held: list.slice(start, end), rest: [...list.slice(end), ...list.slice(0, start)] };
    });
    const lessons = firstOfEach(
      turned.map(({ rest }) => rest),
      count,
    );
    results.push(
      ...(await measure(
        embedder,
        lessons,
        turned.flatMap(({ held }) => held),
      )),
    );
  }
  return results;
}

async function printCounts(title, resultsFor) {
  const embedder = await keptEmbedder();
  const rows = [];
  for (const count of counts) rows.push({ "examples a tool": count, ...row(await resultsFor(embedder, count)) });
  printTable(title, rows);
}

const PARTS = {
  folds: () =>
    printCounts(
      `Cross-validation on the examples, which leaves a tool ${FOLDS - 1} in ${FOLDS} at most`,
      crossValidate,
    ),
  test() {
    const cases = data("test.jsonl").filter(({ tool }) => tool !== null);
    return printCounts("Held-out requests", (embedder, count) =>
      measure(embedder, firstOfEach(byTool(examples), count), cases),
    );
  },
  async chinese() {
    const results = await measure(await keptEmbedder("multilingual"), examples, data("test-zh.jsonl"));
    const { requests, "right tool": right } = row(results);
    printTable("Chinese requests, English examples", [{ requests, "right tool": right }]);
  },
};
for (const part of options.parts.split(",")) await PARTS[part]();
