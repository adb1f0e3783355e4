// The conversations that the weights are fitted to. None is in a blind set.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { assistantApp, bfclApp, readApp } from "../../bench/deciding/apps.mjs";
import { fixedSample } from "../../bench/lib/stats.mjs";
import { root } from "../../scripts/lib/process.mjs";

const CROWD_SIZES = { "fit-travel": 58, "fit-outings": 66, "fit-personal": 58 };
const BFCL_SIZES = { simple_python: 66, multiple: 24, live_simple: 36, irrelevance: 54 };
const HELD_EXAMPLES = 84;
const PLAIN_REQUESTS = 10;
const OTHER_SUBJECTS = 30;
/** Neighbours in the alphabet, such as home and house, may share a subject. */
const APPS_APART = 5;

/** In the public conversations, a turn with no call is about the tool of the next call. */
function withSubjects({ turns, ...conversation }) {
  const about = (place) => turns.slice(place).find(({ calls }) => calls.length > 0)?.calls[0].tool;
  return { ...conversation, turns: turns.map((turn, place) => ({ ...turn, about: about(place) })) };
}

function crowdApp(data, [name, size]) {
  const app = readApp(join(data, "conversations", name));
  return { ...app, conversations: fixedSample(app.conversations, size).map(withSubjects) };
}

function bfclSample(data) {
  const app = bfclApp(data, "fit");
  const sample = ([name, size]) =>
    fixedSample(
      app.conversations.filter(({ category }) => category === name),
      size,
    );
  return { ...app, conversations: Object.entries(BFCL_SIZES).flatMap(sample) };
}

/** Some of its examples stand in for requests, beside requests that were written for other apps. */
function heldOutAssistant(data, others) {
  const { examples } = assistantApp(data, []);
  const held = fixedSample(examples, HELD_EXAMPLES);
  const strangers = others
    .filter(({ name }) => ["bank", "console", "fitness"].includes(name))
    .flatMap(({ name, conversations }) =>
      conversations.map(({ id, turns }) => ({ id: name + id, prompt: turns[0].say })),
    );
  const app = assistantApp(data, [...held, ...fixedSample(strangers, OTHER_SUBJECTS)]);
  return { ...app, examples: examples.filter((example) => !held.includes(example)), isAlwaysTaught: true };
}

/** An example as a request. One that lacks a required value must get a question. */
function caseOf({ prompt, tool, args, now }, tools) {
  const { required = [], properties = {} } = tools.find(({ name }) => name === tool)?.parameters ?? {};
  const defaults = Object.entries(properties).map(([name, node]) => [name, ["", node.default]]);
  const given = Object.entries(args ?? {}).map(([name, value]) => [name, [value]]);
  const calls = [{ tool, args: Object.fromEntries([...defaults, ...given]) }];
  const isOffered = tools.some(({ name }) => name === tool);
  const isWhole = isOffered && required.every((name) => name in args);
  return {
    id: prompt,
    now,
    tools,
    turns: [{ say: prompt, calls: isWhole ? calls : [], about: isOffered ? tool : undefined }],
  };
}

/** Most apps start with a few tools and plain requests. These are cut from a larger one, with its examples as requests. */
function smallApps({ name, tools, records, examples }, place) {
  const offers = [tools.slice(place % 4, (place % 4) + 1), tools.slice(4, 6 + (place % 3))];
  const requests = examples.map((example) => ({ ...example, id: example.prompt }));
  const conversations = offers.flatMap((offered) => {
    const isOffered = ({ tool }) => offered.some((one) => one.name === tool);
    const own = fixedSample(requests.filter(isOffered), PLAIN_REQUESTS);
    const others = fixedSample(
      requests.filter((one) => !isOffered(one)),
      own.length / 2,
    );
    return [...own, ...others].map((example) => caseOf(example, offered));
  });
  return { name: `${name}.small`, records, examples: [], conversations, isSmall: true };
}

/** An app's first tools, asked what was written for an app on another subject. Nothing may run. */
function strangeApp({ name, tools, records, examples }, place, apps) {
  const strangers = apps[(place + APPS_APART) % apps.length].examples.map((it) => ({ ...it, id: it.prompt }));
  const conversations = fixedSample(strangers, OTHER_SUBJECTS).map(({ prompt, now }, index) =>
    caseOf({ prompt, now }, tools.slice(index % 2, 2 + 2 * (index % 3))),
  );
  return { name: `${name}.strange`, records, examples, conversations, isUnheard: true };
}

export function trainingApps(data) {
  const folder = join(root, "training/apps");
  const own = readdirSync(folder).map((name) => readApp(join(folder, name)));
  const crowd = Object.entries(CROWD_SIZES).map((entry) => crowdApp(data, entry));
  const english = own.filter(({ embedder }) => !embedder);
  return [
    ...own,
    ...english.map(smallApps),
    ...english.map(strangeApp),
    ...crowd,
    bfclSample(data),
    heldOutAssistant(data, own),
  ];
}

/** The first turn, in an app that lacks its tool. Nothing may run. */
export function withoutTool(app, { id, now, turns: [{ say, calls }] }) {
  // The public apps have tools that stand in for each other, such as a search and a booking.
  if (calls.length !== 1 || app.tools?.[0].changes === undefined) return undefined;
  const tools = app.tools.filter(({ name }) => name !== calls[0].tool);
  return { id, now, tools, turns: [{ say, calls: [] }] };
}

/** The first turn, in an app that lacks the record that it names. Nothing may run. */
export function withoutRecord(app, { id, now, turns: [{ say, calls }] }) {
  const lists = app.tools?.find(({ name }) => name === calls[0]?.tool)?.records ?? {};
  const [parameter, list] = Object.entries(lists).find(([name]) => calls[0].args[name]?.includes("") === false) ?? [];
  if (calls.length !== 1 || !list || app.records[list].length < 3) return undefined;
  const named = calls[0].args[parameter].flat();
  const records = { ...app.records, [list]: app.records[list].filter(({ value }) => !named.includes(value)) };
  return { id, now, records, turns: [{ say, calls: [], about: calls[0].tool }] };
}
