// Memory finds which words are each number and date. It never reads them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Memory } from "pipit-agent";
import { bestOf, lessonsOf, object, storePath, wordEmbedder } from "./support.mjs";

const WEDNESDAY = { now: "2027-01-06T10:00:00" };
const [text, number] = [{ type: "string" }, { type: "number" }];

async function taught(properties, pairs, more) {
  const memory = await Memory.open({ persist: false, embedder: wordEmbedder() });
  await memory.add(lessonsOf("do", pairs, more));
  const tools = [{ name: "do", parameters: object(properties) }];
  const proposal = async (prompt) => (await memory.recall({ prompt, tools })).proposals[0];
  return {
    proposal,
    facts: (await proposal(pairs[0][0])).reading.arguments,
    found: async (prompt) => (await bestOf(memory, prompt, tools))[1],
  };
}

test("numbers in words and in other units are aligned, and the unit is learned", async () => {
  const { found, facts, proposal } = await taught({ minutes: number, label: text }, [
    ["set a timer for an hour", { minutes: 60 }],
    ["set a tea timer for four minutes", { minutes: 4, label: "tea" }],
    ["start a 25 minute timer", { minutes: 25 }],
    ["start a pasta timer for half an hour", { minutes: 30, label: "pasta" }],
    ["set a timer", {}],
  ]);
  assert.deepEqual(facts.minutes, { given: 0.8, copied: 0.8, unit: "minute" });
  assert.deepEqual(await found("set a rice timer for twenty five minutes"), {
    label: "rice",
    minutes: "twenty five minutes",
  });
  assert.deepEqual(await found("start a timer"), {});
  assert.ok(
    (await proposal("set a timer for 5 minutes")).reading.values.every(
      (it) => it.argument !== "minutes" || !("value" in it),
    ),
  );
});

test("a constant scale is reported, and a coincidence is not", async () => {
  const dimmed = await taught({ level: number }, [
    ["dim to 30 percent", { level: 0.3 }],
    ["dim to 75 percent", { level: 0.75 }],
  ]);
  assert.equal(dimmed.facts.level.scale, 0.01);
  const { facts } = await taught({ id: number }, [
    ["open room 3", { id: 4711 }],
    ["open room 4", { id: 815 }],
  ]);
  assert.deepEqual(facts.id, { given: 1, copied: 0 });
});

test("two numbers are told apart", async () => {
  const { found } = await taught({ adults: number, children: number }, [
    ["a room for two adults and 3 children", { adults: 2, children: 3 }],
    ["one child and four adults", { adults: 4, children: 1 }],
    ["book for 5 adults", { adults: 5 }],
    ["we are 2 children and 6 adults", { adults: 6, children: 2 }],
  ]);
  assert.deepEqual(await found("book for seven children and 9 adults"), { children: "seven", adults: "9" });
});

test("with now, examples teach which of two dates is the return, and never the date itself", async () => {
  const { found, facts, proposal } = await taught(
    { leave: text, back: text },
    [
      ["fly out tomorrow and return Sunday", { leave: "2027-01-07", back: "2027-01-10" }],
      ["return March 3, leaving Friday", { leave: "2027-01-08", back: "2027-03-03" }],
      ["a flight leaving Saturday", { leave: "2027-01-09" }],
      ["return Monday and fly out today", { leave: "2027-01-06", back: "2027-01-11" }],
    ],
    WEDNESDAY,
  );
  assert.deepEqual(facts, { leave: { given: 1, copied: 1, past: 0 }, back: { given: 0.75, copied: 0.75, past: 0 } });
  assert.deepEqual(await found("return April 9, leaving tomorrow"), { back: "April 9", leave: "tomorrow" });
  const repeated = await proposal("a flight leaving Saturday");
  assert.ok(repeated.repeats);
  assert.doesNotMatch(JSON.stringify(repeated), /2027/);
});

test("dates that lay before now are counted, in the example's own zone", async () => {
  const { facts } = await taught(
    { day: text },
    [
      ["spending yesterday", { day: "2027-01-06" }],
      ["spending today", { day: "2027-01-07" }],
    ],
    { now: new Date("2027-01-06T20:00:00Z"), timeZone: "Asia/Tokyo" },
  );
  assert.deepEqual(facts.day, { given: 1, copied: 1, past: 0.5 });
});

test("without now, a date is aligned with the only moment", async () => {
  const days = { tomorrow: "2031-05-18", today: "2031-05-17", Monday: "2031-05-19" };
  const { found, facts } = await taught(
    { day: text },
    Object.entries(days).map(([word, day]) => [`show my agenda ${word}`, { day }]),
  );
  assert.deepEqual(facts.day, { given: 1, copied: 1 });
  assert.deepEqual(await found("show my agenda next Friday"), { day: "next Friday" });
});

test("one moment gives both a date and a time", async () => {
  const { found } = await taught(
    { date: text, time: text },
    [
      ["book a table tomorrow at 5pm", { date: "2027-01-07", time: "17:00" }],
      ["book a table Friday at 8pm", { date: "2027-01-08", time: "20:00" }],
      ["reserve Saturday at noon", { date: "2027-01-09", time: "12:00" }],
    ],
    WEDNESDAY,
  );
  assert.deepEqual(await found("book a table Sunday at 7pm"), { date: "Sunday at 7pm", time: "Sunday at 7pm" });
});

test("now and timeZone are stored, exported and checked, and a changed one replaces its example", async (t) => {
  const open = (path) => Memory.open({ path, embedder: wordEmbedder() });
  const [path, plain] = [storePath(t), { prompt: "a bus on Friday", tool: "bus", args: { date: "2027-01-08" } }];
  const dated = { ...plain, ...WEDNESDAY, timeZone: "Europe/Lisbon" };
  await (await open(path)).add([plain]);
  assert.equal((await (await open(path)).add([dated])).replaced, 1);
  const copy = await open(storePath(t));
  await copy.import(await (await open(path)).export());
  for (const bad of [
    { now: "Friday" },
    { now: 5 },
    { now: new Date(Number.NaN) },
    { now: "2027-02-30" },
    { timeZone: "Mars/Base" },
  ]) {
    await assert.rejects(copy.add({ ...dated, ...bad }), { code: "invalid-example", message: /now|timeZone/ });
  }
  assert.deepEqual(await copy.list(), [dated]);
});
