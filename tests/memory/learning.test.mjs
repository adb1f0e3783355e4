import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { Memory } from "pipit-agent";
import { localEmbedder } from "pipit-agent/local";
import { defaultEmbedder, multilingualEmbedder } from "../support/models.mjs";
import { examples, tools as homeTools } from "./home.mjs";

const miniLm = await localEmbedder(await defaultEmbedder(), { threads: 1 });
after(() => miniLm.dispose());

async function taught(lessons, tools, embedder = miniLm) {
  const memory = await Memory.open({ persist: false, embedder });
  await memory.add(lessons);
  const advise = async (prompt, previous) => (await memory.recall({ prompt, tools, previous })).advice;
  /** The call that memory settles, or else its verdict. */
  const outcome = async (prompt, previous) => {
    const advice = await advise(prompt, previous);
    return advice?.verdict === "settle" ? [advice.drafts[0].tool, advice.drafts[0].args] : advice?.verdict;
  };
  return { memory, advise, outcome };
}

const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
const lessonsOf = (tool, pairs) => pairs.map(([prompt, args]) => ({ prompt, tool, args }));

for (const [name, embedder] of [
  ["with token vectors", miniLm],
  ["without token vectors", { id: "sentences", embed: miniLm.embed }],
]) {
  describe(name, () => {
    let home;
    before(async () => {
      home = await taught(examples, homeTools, embedder);
    });
    const expect = async (cases, previous) => {
      for (const [prompt, ...call] of cases) assert.deepEqual(await home.outcome(prompt, previous), call, prompt);
    };

    test("on and off are never confused, in any room or wording", async () => {
      for (const room of ["kitchen", "bedroom", "bathroom", "hall", "office", "garage"]) {
        for (const [word, on] of Object.entries({ on: true, off: false })) {
          const prompts = [`please turn the ${room} lamp ${word}`, `Switch ${word} the light in the ${room}!`];
          await expect(prompts.map((prompt) => [prompt, "switch_light", { room, on }]));
        }
      }
      await expect([["the hall light is on, switch it off", "switch_light", { room: "hall", on: false }]]);
    });

    test("numbers, lengths of time, spans and other spellings become values", () =>
      expect([
        ["set the hall lights to sixty-five percent", "set_brightness", { room: "hall", percent: 65 }],
        ["set the thermostat to 19.5 degrees", "set_thermostat", { degrees: 19.5 }],
        ["set a timer for an hour and a half", "start_timer", { minutes: 90 }],
        ["add maple syrup to the shopping list", "add_to_list", { item: "maple syrup" }],
        ["switch off the lounge light", "switch_light", { room: "living_room", on: false }],
        ["please unlock the back door now", "unlock_door", { door: "back" }],
      ]));

    test("what is forbidden, asked about or out of scope gets no call", async () => {
      const prompts = [
        "Please don’t turn the hall light on",
        "do not lock the side door",
        "never open the hall blinds",
      ];
      for (const prompt of prompts) assert.equal((await home.advise(prompt)).forbidden, true, prompt);
      for (const prompt of ["is the side door unlocked?", "what is the capital of Peru"]) {
        assert.equal(await home.outcome(prompt), "decline", prompt);
      }
    });

    test("a request with a value missing, spare or qualified is not settled", async () => {
      for (const prompt of [
        "turn on the light",
        "turn on the attic light",
        "turn on the kitchen and hall lights",
        "turn on the lights everywhere except the hall",
        "turn the thermostat up by 2",
        "set the thermostat to 70 fahrenheit",
        "lock the front door and close the hall blinds",
        "dim the hall to 300 percent",
        "the hall light is on",
        "open the lock of the side door",
      ]) {
        assert.ok(!Array.isArray(await home.outcome(prompt)), prompt);
      }
    });

    test("a follow-up takes what it leaves out from the call before", async () => {
      const light = { tool: "switch_light", args: { room: "garage", on: false } };
      await expect(
        [
          ["and the office too", "switch_light", { room: "office", on: false }],
          ["switch it on again", "switch_light", { room: "garage", on: true }],
          ["dim it to 15 percent", "set_brightness", { room: "garage", percent: 15 }],
          ["and unlock the side door", "unlock_door", { door: "side" }],
        ],
        light,
      );
      await expect([["and the side door", "unlock_door", { door: "side" }]], {
        tool: "unlock_door",
        args: { door: "back" },
      });
      const removal = await home.outcome("no, take it off the list", { tool: "add_to_list", args: { item: "honey" } });
      assert.notEqual(removal?.[0], "add_to_list");
      await expect([["and honey", "add_to_list", { item: "honey" }]], {
        tool: "add_to_list",
        args: { item: "eggs", quantity: 6 },
      });
    });

    test("a tool with no examples is still offered", async () => {
      for (const prompt of ["vacuum the office", "have the robot clean the garage"]) {
        const { verdict, tools } = await home.advise(prompt);
        assert.ok(verdict === "consider" && tools.includes("start_vacuum"), prompt);
      }
    });
  });
}

test("a correction wins for its request and near paraphrases, and changes no other", async () => {
  const { memory, outcome } = await taught(examples, homeTools);
  const call = ["set_brightness", { room: "bedroom", percent: 10 }];
  await memory.add({ prompt: "turn on the bedroom night light", tool: call[0], args: call[1] });
  for (const prompt of ["Turn on the bedroom night light, please.", "switch on the bedroom night light"]) {
    assert.deepEqual(await outcome(prompt), call, prompt);
  }
  assert.deepEqual(await outcome("turn on the bedroom light"), ["switch_light", { room: "bedroom", on: true }]);
  assert.notDeepEqual(await outcome("turn off the bedroom night light"), call);
});

test("a tool is not offered for the opposite of its name", async () => {
  const tools = ["mute", "unmute"].map((name) => ({
    name: `${name}_channel`,
    parameters: object({ channel: { type: "string" } }),
  }));
  const lessons = ["general", "random", "sales", "design"].map((channel) => [
    `mute the ${channel} channel`,
    { channel },
  ]);
  const { advise, outcome } = await taught(lessonsOf("mute_channel", lessons), tools);
  assert.deepEqual(await outcome("mute the legal channel"), ["mute_channel", { channel: "legal" }]);
  assert.deepEqual((await advise("unmute the sales channel")).tools, ["unmute_channel"]);
});

test("a negation inside a value, or one that examples have, does not stop the call", async () => {
  const tools = [{ name: "play", parameters: object({ title: { type: "string" } }) }, { name: "focus" }];
  const titles = ["Yellow Submarine", "Hey Jude", "Let It Be", "Paint It Black", "Come As You Are"];
  const { outcome } = await taught(
    [
      ...lessonsOf(
        "play",
        titles.map((title) => [`play the song ${title}`, { title }]),
      ),
      ...lessonsOf(
        "focus",
        ["do not disturb", "set do not disturb mode", "don't disturb me"].map((it) => [it, {}]),
      ),
    ],
    tools,
  );
  assert.deepEqual(await outcome("play the song Don't Stop Me Now"), ["play", { title: "Don't Stop Me Now" }]);
  assert.deepEqual(await outcome("set do not disturb"), ["focus", {}]);
  assert.equal(await outcome("don't play the song Hey Jude"), "decline");
});

test("two arguments with the same options are told apart by their places", async () => {
  const account = { enum: ["savings", "checking", "travel"] };
  const tools = [{ name: "transfer", parameters: object({ from: account, to: account, amount: { type: "number" } }) }];
  const { outcome } = await taught(
    lessonsOf("transfer", [
      ["move 20 from savings to checking", { amount: 20, from: "savings", to: "checking" }],
      ["transfer 5 to savings from travel", { amount: 5, from: "travel", to: "savings" }],
      ["send 300 from checking to travel", { amount: 300, from: "checking", to: "travel" }],
      ["move 75 to travel from savings", { amount: 75, from: "savings", to: "travel" }],
      ["transfer 12 from travel to checking", { amount: 12, from: "travel", to: "checking" }],
    ]),
    tools,
  );
  assert.deepEqual(await outcome("move 20 from checking to savings"), [
    "transfer",
    { from: "checking", to: "savings", amount: 20 },
  ]);
  assert.deepEqual(await outcome("send 1,250.50 to checking from savings"), [
    "transfer",
    { from: "savings", to: "checking", amount: 1250.5 },
  ]);
});

test("a date that was worked out is left to the model, even for the same request", async () => {
  const tools = [{ name: "agenda", parameters: object({ day: { type: "string" } }, []) }];
  const days = { tomorrow: "2031-05-18", today: "2031-05-17", Monday: "2031-05-19", Friday: "2031-05-23" };
  const lessons = Object.entries(days).map(([word, day]) => [`show my agenda for ${word}`, { day }]);
  const { advise } = await taught(lessonsOf("agenda", lessons), tools);
  const { verdict, drafts } = await advise("show my agenda for tomorrow");
  assert.deepEqual({ verdict, drafts }, { verdict: "consider", drafts: [] });
});

test("an English name in a Chinese request does not outweigh what is asked", async (t) => {
  const multilingual = await localEmbedder(await multilingualEmbedder(), { threads: 1 });
  t.after(() => multilingual.dispose());
  const tools = [
    { name: "delete_file", description: "Delete a file." },
    { name: "get_weather", description: "Get the weather." },
  ];
  const lessons = [
    ...lessonsOf("delete_file", [["delete the old report"], ["remove that document"], ["erase my notes"]]),
    ...lessonsOf("get_weather", [["will it rain tomorrow"], ["is it sunny today"], ["is a storm coming"]]),
  ];
  const { advise, memory } = await taught(lessons, tools, multilingual);
  const prompt = "删除文件Rainy Weather Today";
  assert.equal((await advise(prompt)).tools[0], "delete_file");
  await memory.add([{ prompt, tool: "delete_file" }]);
  assert.equal((await memory.recall(prompt)).examples[0].score, 1);
});
