// How many coding tasks are solved, by checks that no contender sees. Of a blind set, only totals are printed.
//   --who pipit,released,plain   --released FOLDER (a built checkout of 0.1.0)   --model NAME   --tries 64
//   --only SET,SET (see tasks.mjs)   --share 0.5   --resume (keep the tasks that an earlier run finished)
// For a development set: --match PATTERN (of ids)   --verbose   --remember FOLDER (keep the model's replies there)
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { modelPath } from "../../dist/node/models/path.js";
import { root } from "../../scripts/lib/process.mjs";
import { rememberedModel } from "../deciding/remembered.mjs";
import { readData, suiteOptions } from "../lib/options.mjs";
import { fixedSample, median, percent, printTable } from "../lib/stats.mjs";
import { agent, importPipit, plain } from "./contenders.mjs";
import { WORK } from "./packages.mjs";
import { SETS, shell } from "./tasks.mjs";

const text = (fallback) => ({ type: "string", default: fallback });
const options = suiteOptions({
  who: text("pipit,released,plain"),
  released: text(""),
  model: text("ibm-granite/granite-4.0-350m"),
  tries: text(""),
  only: text("bugs,everyday"),
  share: text("1"),
  match: text(""),
  remember: text(""),
  resume: { type: "boolean" },
  verbose: { type: "boolean" },
});
const RESULTS = join(root, "bench/results/coding");

async function enter(who, isBlind) {
  const pipit = await importPipit(who === "released" ? options.released : root);
  // 0.1.0 cannot import every model that it can run.
  const model = await pipit.localModel(who === "released" ? await modelPath(options.model) : options.model);
  return {
    pipit,
    model: options.remember && !isBlind ? rememberedModel(model, options.remember) : model,
    tries: (who !== "released" && Number(options.tries)) || undefined,
    log: options.verbose && !isBlind ? console.log : () => {},
  };
}

async function attempt(who, contender, task) {
  mkdirSync(WORK, { recursive: true });
  const scratch = mkdtempSync(join(WORK, "task-"));
  const folder = join(scratch, "project");
  try {
    task.create(folder);
    const start = performance.now();
    const work = (who === "plain" ? plain : agent)(contender, task, folder);
    const { ok, passed, strategy, error } = await work.catch((error) => ({ error: error.code ?? error.name }));
    const seconds = (performance.now() - start) / 1000;
    const isFalsePass = Boolean(passed && task.test && !shell(task.test, folder).passed);
    return { id: task.id, kind: task.kind, solved: task.check(folder), ok, isFalsePass, error, seconds, strategy };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function attemptAll(who, name, tasks) {
  const { isBlind } = SETS[name];
  const file = `${who}-${name}-${basename(options.model)}-${options.tries || "default"}.jsonl`;
  if (!options.resume) rmSync(join(RESULTS, file), { force: true });
  const results = new Map((existsSync(join(RESULTS, file)) ? readData(RESULTS, file) : []).map((one) => [one.id, one]));
  let contender;
  for (const task of tasks.filter(({ id }) => !results.has(id))) {
    contender ??= await enter(who, isBlind);
    const result = await attempt(who, contender, task);
    results.set(task.id, result);
    appendFileSync(join(RESULTS, file), `${JSON.stringify(result)}\n`);
    if (!isBlind) console.log(`${task.id}: ${result.solved ? "solved" : (result.error ?? "not solved")}`);
  }
  contender?.model.dispose();
  return tasks.map(({ id }) => results.get(id));
}

function totals(results) {
  const count = (holds) => results.filter(holds).length;
  const solved = results.filter((result) => result.solved);
  return {
    Solved: `${solved.length} of ${results.length} (${percent(solved.length, results.length)})`,
    'False "passed"': count(({ isFalsePass }) => isFalsePass),
    "Ok, but wrong": count(({ ok, solved }) => ok && !solved),
    Errors: count(({ error }) => error),
    "Median seconds, solved": solved.length > 0 ? median(solved.map(({ seconds }) => seconds)).toFixed(1) : "n/a",
  };
}

const valuesOf = (results, field) => [...new Set(results.map((result) => result[field]))].filter(Boolean).sort();

mkdirSync(RESULTS, { recursive: true });
for (const name of options.only.split(",")) {
  const all = (await SETS[name].load()).filter(({ id }) => SETS[name].isBlind || new RegExp(options.match).test(id));
  const tasks = fixedSample(all, Math.round(all.length * Number(options.share)));
  const rows = [];
  for (const who of options.who.split(",").filter((who) => who !== "released" || options.released)) {
    const results = await attemptAll(who, name, tasks);
    rows.push({ Who: who, Kind: "all", ...totals(results) });
    for (const kind of valuesOf(results, "kind"))
      rows.push({ Who: who, Kind: kind, ...totals(results.filter((result) => result.kind === kind)) });
    const wins = (strategy) => results.filter((result) => result.solved && result.strategy === strategy).length;
    const strategies = valuesOf(results, "strategy").map((strategy) => `${strategy} ${wins(strategy)}`);
    if (strategies.length > 0) console.log(`\nSolved by each strategy: ${strategies.join(", ")}`);
  }
  printTable(`${name}, ${options.model}`, rows);
}
