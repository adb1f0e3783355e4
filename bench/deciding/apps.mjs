// Every set of cases in one form: an app is `{ name, tools, records, examples, conversations }`.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { readData } from "../lib/options.mjs";
import { fixedSample } from "../lib/stats.mjs";

const isEnglish = ({ id }) => !/^(es|de|fr|ru|zh)[-_\d]/.test(id);

export function readApp(folder) {
  const conversations = readData(folder, "test.jsonl");
  return {
    name: basename(folder),
    tools: readData(folder, "tools.json"),
    records: existsSync(join(folder, "records.json")) ? readData(folder, "records.json") : {},
    examples: readData(folder, "examples.jsonl"),
    conversations,
    embedder: conversations.every(isEnglish) ? undefined : "multilingual",
  };
}

/** The size of a sample in each category, in proportion to the data. */
const BFCL_SIZES = { simple_python: 70, multiple: 35, live_simple: 45, irrelevance: 50 };
/** The start of each category's order was used to tune 0.1.0. The measured sample is its end. */
function splitBfcl(data) {
  const all = readData(data, "calls/bfcl.jsonl").filter(({ conflict }) => !conflict);
  const measured = Object.entries(BFCL_SIZES).flatMap(([category, size]) =>
    fixedSample(
      all.filter((item) => item.category === category),
      all.length,
    ).slice(-size),
  );
  // Some requests stand in two categories.
  const held = new Set(measured.map(({ prompt }) => prompt));
  return { measured, fit: all.filter(({ prompt }) => !held.has(prompt)) };
}

/** Each BFCL case brings its own tools, and so is an app of one conversation. `part` is "measured" or "fit". */
export function bfclApp(data, part) {
  const conversations = splitBfcl(data)[part].map(({ id, category, system, prompt, tools, answer }) => ({
    id,
    category,
    tools,
    instructions: system ?? undefined,
    turns: [{ say: prompt, calls: answer ? [answer] : [] }],
  }));
  return { name: "bfcl", records: {}, examples: [], conversations };
}

/** Arguments must be exact, letter case included. */
export function assistantApp(data, cases = readData(data, "assistant/test.jsonl")) {
  return {
    name: "assistant",
    tools: readData(data, "assistant/tools.json"),
    records: {},
    examples: readData(data, "assistant/examples.jsonl"),
    conversations: cases.map(({ id, prompt, tool, args }) => ({
      id,
      turns: [{ say: prompt, calls: tool ? [{ tool, exactly: args }] : [] }],
    })),
  };
}
