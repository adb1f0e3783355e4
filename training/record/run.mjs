// Plays the training conversations to the pipeline, and writes what it weighed, with labels, to build/training/rows.
//   --data FOLDER   --only APP,APP   --share 0.5   --settings bare,taught
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { current, importPipit } from "../../bench/deciding/contenders.mjs";
import { play } from "../../bench/deciding/play.mjs";
import { rememberedEmbedder, rememberedModel } from "../../bench/deciding/remembered.mjs";
import { conversationTotals } from "../../bench/deciding/tally.mjs";
import { suiteOptions } from "../../bench/lib/options.mjs";
import { fixedSample, printTable } from "../../bench/lib/stats.mjs";
import { root } from "../../scripts/lib/process.mjs";
import { trainingApps, withoutRecord, withoutTool } from "./cases.mjs";
import { rowsOf } from "./labels.mjs";

/**
 * What an app may have. The weights must hold for each. The model is slow, so it hears only a `share` of the
 * conversations, and the settings without it hear more. `vary` makes hard cases out of easy ones.
 */
const SETTINGS = {
  bare: { model: true, reader: true, share: 1 },
  taught: { model: true, reader: true, examples: true, share: 1 },
  recordless: { model: true, reader: true, share: 1, vary: withoutRecord },
  unread: { model: true, share: 0.1 },
  alone: { reader: true, examples: true, share: 1 },
  untaught: { reader: true, share: 1 },
  toolless: { reader: true, share: 0.6, vary: withoutTool },
  unlisted: { reader: true, examples: true, share: 1, vary: withoutRecord },
  unoffered: { reader: true, examples: true, share: 0.5, vary: withoutTool },
  blind: { examples: true, share: 0.2 },
};
const WORK = join(root, "build/training");
const REPLIES = process.env.PIPIT_REPLIES ?? join(WORK, "replies");

const options = suiteOptions({
  only: { type: "string" },
  share: { type: "string", default: "1" },
  settings: { type: "string", default: Object.keys(SETTINGS).join() },
});
const pipit = await importPipit();
const model = rememberedModel(await pipit.localModel(undefined, { embedder: false }), REPLIES);

function readerVersion(name = "english") {
  const folder = join(root, "prebuilt/reader");
  const file = readdirSync(folder).find((file) => file.includes(name));
  return createHash("sha256")
    .update(readFileSync(join(folder, file)))
    .digest("hex");
}

async function record(app, name, embedder, memory) {
  const setting = SETTINGS[name];
  const { read: _, ...unread } = embedder;
  const own = setting.reader ? embedder : unread;
  const recall = setting.examples ? (...query) => memory.recall(...query) : () => ({ examples: [] });
  const begin = current(pipit, {
    model: setting.model ? { ...model, embedder: async () => own } : undefined,
    memory: setting.examples || !setting.model ? { embedder: own, recall } : undefined,
    evidence: true,
  });
  const count = Math.ceil(app.conversations.length * setting.share * Number(options.share));
  const [rows, played] = [[], []];
  // In their own order, a small app's conversations share their prompts.
  const isWhole = app.isSmall && setting.reader;
  for (const original of isWhole ? app.conversations : fixedSample(app.conversations, count)) {
    const conversation = setting.vary ? setting.vary(app, original) : original;
    if (!conversation) continue;
    const turns = await play(app, conversation, begin);
    played.push({ conversation, turns });
    for (const [place, { evidence }] of turns.entries()) rows.push(...rowsOf(conversation.turns, place, evidence));
  }
  const write = (folder, items) => {
    mkdirSync(join(WORK, folder), { recursive: true });
    writeFileSync(
      join(WORK, folder, `${app.name}.${name}.jsonl`),
      items.map((item) => JSON.stringify(item)).join("\n"),
    );
  };
  write("rows", rows);
  write("played", played);
  return { App: app.name, Setting: name, ...conversationTotals(played.map(({ turns }) => turns)) };
}

const totals = [];
for (const app of trainingApps(options.data)) {
  if (options.only && !options.only.split(",").includes(app.name)) continue;
  const engine = await pipit.localEmbedder(app.embedder);
  const embedder = rememberedEmbedder(engine, REPLIES, readerVersion(app.embedder));
  const memory = await pipit.Memory.open({ persist: false, embedder });
  await memory.add(app.examples.map(({ id: _, ...example }) => example));
  for (const name of options.settings.split(",")) {
    const isTaught = SETTINGS[name].examples;
    if (app.isUnheard && SETTINGS[name].model) continue;
    if (isTaught ? app.examples.length === 0 : app.isAlwaysTaught) continue;
    totals.push(await record(app, name, embedder, memory));
  }
  engine.dispose();
}
printTable("The training conversations, with the weights as they were", totals);
