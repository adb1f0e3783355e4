// An app of bench/deciding, with its two sets of examples and the conversations that this suite plays.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { root } from "../../scripts/lib/process.mjs";
import { readApp } from "../deciding/apps.mjs";
import { readData } from "../lib/options.mjs";
import { fixedSample } from "../lib/stats.mjs";

const MORE = "more-examples.jsonl";
const WARM_UPS = 2;

export const opensWithCall = ({ turns }) => turns[0].calls.length > 0;

/** `sample` has `requests` turns or just over, and `warmUps` are other conversations. */
export function loadApp(path, requests) {
  const folder = resolve(root, path);
  const app = readApp(folder);
  const more = existsSync(join(folder, MORE)) ? readData(folder, MORE) : [];
  const lessons = (examples) => examples.map(({ id: _, ...example }) => example);

  const shuffled = fixedSample(app.conversations, app.conversations.length);
  const warmUps = shuffled.filter(opensWithCall).slice(-WARM_UPS);
  const sample = [];
  let turns = 0;
  for (const conversation of shuffled.filter((one) => !warmUps.includes(one))) {
    if (turns >= requests) break;
    sample.push(conversation);
    turns += conversation.turns.length;
  }
  // The date is in a peer's prompt, and seldom changes for a real visitor. In this order its cache holds the longest.
  sample.sort((a, b) => (a.now ?? "").localeCompare(b.now ?? ""));

  return {
    ...{ ...app, sample, warmUps },
    examples: { none: [], ten: lessons(app.examples), thirty: lessons([...app.examples, ...more]) },
    isBlind: folder.startsWith(join(root, "bench/apps")),
  };
}
