// How often the right call runs, and how often a wrong one does, on blind cases and with default settings.
//   --who pipit,released,plain   --released FOLDER (a built checkout of 0.1.0)   --only SET,SET   --share 0.5
//   --resume (keep the conversations that an earlier run finished)   --remember FOLDER (keep the model's replies there)
// bench/results/deciding keeps each call's confidence and whether it was right, also for calls that waited for a yes.
import { appendFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/lib/process.mjs";
import { readData, suiteOptions } from "../lib/options.mjs";
import { fixedSample, percent, printTable } from "../lib/stats.mjs";
import { assistantApp, bfclApp, readApp } from "./apps.mjs";
import { coverageChart } from "./chart.mjs";
import { current, importPipit, plain, released } from "./contenders.mjs";
import { play } from "./play.mjs";
import { rememberedModel } from "./remembered.mjs";
import { conversationTotals, coverageCurve, requestTotals } from "./tally.mjs";

const options = suiteOptions({
  who: { type: "string", default: "pipit,released,plain" },
  released: { type: "string" },
  only: { type: "string" },
  share: { type: "string", default: "1" },
  resume: { type: "boolean" },
  remember: { type: "string" },
});
const RESULTS = join(root, "bench/results/deciding");
const own = (name) => readApp(join(root, "bench/apps", name));
const crowd = (name) => readApp(join(options.data, "conversations", name));
const SETS = {
  english: { apps: () => [own("records"), own("restraint")], taught: [true, false] },
  languages: { apps: () => [own("languages")], taught: [true, false] },
  crowd: { apps: () => [crowd("trips"), crowd("town")], taught: [true, false] },
  bfcl: { apps: () => [bfclApp(options.data, "measured")], taught: [false], totals: requestTotals },
  assistant: { apps: () => [assistantApp(options.data)], taught: [true], totals: requestTotals },
};

async function enter(who, app, isTaught) {
  const pipit = await importPipit(who === "released" ? options.released : root);
  const embedder = await pipit.localEmbedder(app.embedder);
  const model = await pipit.localModel(undefined, { embedder });
  const memory = isTaught ? await pipit.Memory.open({ persist: false, embedder }) : undefined;
  await memory?.add(app.examples.map(({ id: _, ...example }) => example));
  const asked = who === "pipit" && options.remember ? rememberedModel(model, options.remember) : model;
  const begin = { pipit: current, released, plain }[who](pipit, { model: asked, memory });
  return { begin, leave: () => [model, embedder].map((engine) => engine.dispose()) };
}

async function playAll(who, app, isTaught) {
  const file = `${who}-${app.name}-${isTaught ? "taught" : "untaught"}.jsonl`;
  if (!options.resume) rmSync(join(RESULTS, file), { force: true });
  const played = new Map(existsSync(join(RESULTS, file)) ? readData(RESULTS, file) : []);
  const sample = fixedSample(app.conversations, Math.round(app.conversations.length * Number(options.share)));
  let contender;
  for (const conversation of sample.filter(({ id }) => !played.has(id))) {
    contender ??= await enter(who, app, isTaught);
    const turns = await play(app, conversation, contender.begin);
    const scored = ({ right, changes, confidence }) => ({ right, changes, confidence });
    const scores = turns.map(({ wanted, right, untrue, ms, calls, offered }) => ({
      ...{ wanted, right, untrue, ms },
      ...{ calls: calls.map(scored), offered: offered.map(scored) },
    }));
    played.set(conversation.id, scores);
    appendFileSync(join(RESULTS, file), `${JSON.stringify([conversation.id, scores])}\n`);
  }
  contender?.leave();
  return sample.map(({ id }) => played.get(id));
}

mkdirSync(RESULTS, { recursive: true });
const entrants = options.who.split(",").filter((who) => who !== "released" || options.released);
const ours = [];
for (const [name, { apps, taught, totals = conversationTotals }] of Object.entries(SETS)) {
  if (options.only && !options.only.split(",").includes(name)) continue;
  const rows = [];
  for (const who of entrants) {
    for (const isTaught of who === "plain" ? [false] : taught) {
      const conversations = [];
      for (const app of apps()) conversations.push(...(await playAll(who, app, isTaught)));
      if (who === "pipit") ours.push(...conversations);
      rows.push({ Who: who, Examples: isTaught ? "yes" : "no", ...totals(conversations) });
    }
  }
  printTable(name, rows);
}

if (ours.length > 0) {
  const curve = coverageCurve(ours, [0.7, 0.75, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97]);
  const row = ({ bar, calls, coverage, error }) => ({
    "Confidence from": bar,
    Calls: calls,
    "Wanted calls made": percent(coverage, 1),
    "Calls wrong": percent(error, 1),
  });
  printTable("Coverage against error, over all sets", curve.map(row));
  writeFileSync(join(RESULTS, "coverage.svg"), coverageChart(curve));
}
