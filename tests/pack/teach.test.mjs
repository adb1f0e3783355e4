// `pipit teach` on a loopback server that writes what a careless model would, and on a real llama-server.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pipit } from "../cli/pipit.mjs";
import { mockServer, refuses, says } from "../remote/mock-server.mjs";
import { testModel } from "../support/models.mjs";
import { startLlamaServer } from "../support/servers.mjs";
import { DEFINITIONS, scratch } from "./site.mjs";

const REMIND = {
  name: "add_reminder",
  description: "Add a reminder.",
  parameters: {
    type: "object",
    properties: {
      text: { type: "string" },
      day: { type: "string", format: "date" },
      repeat: { type: "integer", default: 1 },
    },
    required: ["text"],
  },
};

function app(tools = [...DEFINITIONS, REMIND]) {
  const folder = scratch();
  writeFileSync(join(folder, "tools.json"), JSON.stringify(tools));
  return folder;
}

const taught = (folder) => readFileSync(join(folder, "taught.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
const writes = (...examples) => says(JSON.stringify(examples.map(([prompt, args]) => ({ prompt, args }))));

test("only examples that fit their schema and their own text are kept", async (t) => {
  const folder = app();
  writeFileSync(join(folder, "examples.jsonl"), '{"prompt": "Hall light on!", "tool": "switch_light", "args": {}}');
  const lights = writes(
    ["hall light on", { room: "hall", on: true }],
    ["turn on the garage light", { room: "garage", on: true }],
    ["turn on the light", { room: "kitchen", on: true }],
    ["turn off the kitchen light", { room: "kitchen", on: true }],
    ["switch_light in the hall", { room: "hall", on: true }],
    ["turn off the bedroom lamp", { room: "bedroom", on: false }],
    ["Light up the kitchen", { room: "kitchen", on: true }],
  );
  const timers = says(`<think>{"prompt": "a draft of 2 minutes", "args": {"minutes": 2}}</think> Here you are:
\`\`\`json
{"prompt": "time ten minutes", "args": {"minutes": 15}},
{"prompt": "set a timer for half an hour", "args": {"minutes": "30"}},
{"args": {"minutes": 7}, "prompt": "seven minute timer"},
{"prompt": "this one is cut o`);
  const reminders = writes(
    ["remind me to call Ana tomorrow", { text: "call Ana", day: "1999-01-01" }],
    ["remind me to call Ana on Friday", { text: "call Ana" }],
    ["remind me about the bins", { text: "take out the rubbish" }],
    ["remind me to pay rent on 5 March 2040", { text: "pay rent", day: "2040-03-05" }],
    ["don't let me forget the milk", { text: "the milk", repeat: 1 }],
  );
  const misses = ["light up the kitchen.", "who invented the lamp", "how do timers work", "I hate reminders"];
  const model = await mockServer(t, lights, timers, reminders, writes(...misses.map((prompt) => [prompt])));
  const { code, stdout, stderr } = await pipit(
    t,
    folder,
    ["teach", ".", "--count", "2", "--near-misses", "1", "--json"],
    { model },
  );
  assert.equal(code, 0, stderr + stdout);
  assert.deepEqual(
    taught(folder).map(({ prompt, args }) => [prompt, args]),
    [
      ["turn off the bedroom lamp", { room: "bedroom", on: false }],
      ["Light up the kitchen", { room: "kitchen", on: true }],
      ["set a timer for half an hour", { minutes: 30 }],
      ["seven minute timer", { minutes: 7 }],
      ["remind me to pay rent on 5 March 2040", { text: "pay rent", day: "2040-03-05" }],
      ["don't let me forget the milk", { text: "the milk" }],
      ...misses.slice(1).map((prompt) => [prompt, undefined]),
    ],
  );
  assert.match(taught(folder)[4].now, /^\d{4}-/);
  assert.deepEqual(JSON.parse(stdout).tools.add_reminder.dropped, {
    "a value is not in its text": 2,
    "its text has a value that the call lacks": 1,
    "it is a duplicate": 3,
  });
});

test("a file is never replaced unasked, nor by nothing, and a run that fails keeps its lines", async (t) => {
  const folder = app([DEFINITIONS[1]]);
  writeFileSync(join(folder, "taught.jsonl"), '{"prompt": "mine"}\n');
  const chatty = await mockServer(t, says("I would rather not."));
  const refused = await pipit(t, folder, ["teach", "."], { model: chatty });
  assert.deepEqual([refused.code, /there already.*--force/.test(refused.stderr), chatty.requests], [2, true, []]);
  const empty = await pipit(t, folder, ["teach", ".", "--force", "--count", "5"], { model: chatty });
  assert.deepEqual([empty.code, taught(folder)], [1, [{ prompt: "mine" }]]);

  const model = await mockServer(t, writes(["a 3 minute timer", { minutes: 3 }]), refuses(401, "Bad key"));
  const failed = await pipit(t, folder, ["teach", ".", "--force"], { model });
  assert.deepEqual([failed.code, taught(folder).map(({ args }) => args)], [3, [{ minutes: 3 }]]);
});

test("llama-server is held to the form of an example", async (t) => {
  const model = await startLlamaServer(await testModel());
  t.after(model.close);
  const folder = app([DEFINITIONS[1]]);
  const { stdout, stderr } = await pipit(t, folder, ["teach", ".", "--count", "1", "--near-misses", "1", "--json"], {
    model,
  });
  const { examples, nearMisses, dropped } = JSON.parse(stdout).tools?.start_timer ?? assert.fail(stderr);
  // What so small a model writes is luck. That it can be read is not.
  assert.equal(dropped["the reply held no example"] ?? dropped["it breaks the schema"], undefined);
  assert.equal(existsSync(join(folder, "taught.jsonl")) && taught(folder).length, examples + nearMisses);
});
