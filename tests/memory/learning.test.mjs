import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { Memory } from "pipit-agent";
import { localEmbedder } from "pipit-agent/local";
import { defaultEmbedder, multilingualEmbedder } from "../support/models.mjs";
import { examples, tools as homeTools } from "./home.mjs";
import { bestOf, lessonsOf, object } from "./support.mjs";

const miniLm = await localEmbedder(await defaultEmbedder(), { threads: 1 });
after(() => miniLm.dispose());

async function taught(lessons, tools, embedder = miniLm) {
  const memory = await Memory.open({ persist: false, embedder });
  await memory.add(lessons);
  const recall = (prompt, read) => memory.recall({ prompt, tools, read });
  const proposal = async (prompt, tool) => (await recall(prompt, [tool])).proposals.find((it) => it.tool === tool);
  return { memory, recall, proposal, best: (prompt) => bestOf(memory, prompt, tools) };
}

for (const [name, embedder] of [
  ["with token vectors", miniLm],
  ["without token vectors", { id: "sentences", embed: miniLm.embed }],
]) {
  describe(name, () => {
    let home;
    before(async () => {
      home = await taught(examples, homeTools, embedder);
    });
    const expect = async (cases) => {
      for (const [prompt, ...call] of cases) assert.deepEqual(await home.best(prompt), call, prompt);
    };
    const choices = async (prompt) => (await home.proposal(prompt, "switch_light")).reading.choices;

    test("on and off are never confused, in any room or wording", async () => {
      for (const room of ["kitchen", "bedroom", "bathroom", "hall", "office", "garage"]) {
        for (const [word, on] of Object.entries({ on: true, off: false })) {
          const prompts = [`please turn the ${room} lamp ${word}`, `Switch ${word} the light in the ${room}!`];
          await expect(prompts.map((prompt) => [prompt, "switch_light", { room, on }]));
        }
      }
    });

    test("copied text and other spellings become values", () =>
      expect([
        ["add maple syrup to the shopping list", "add_to_list", { item: "maple syrup" }],
        ["switch off the lounge light", "switch_light", { room: "living_room", on: false }],
        ["please unlock the back door now", "unlock_door", { door: "back" }],
      ]));

    test("an option is sure when it is named, and never when it is not", async () => {
      const named = await choices("turn off the hall lamp");
      assert.deepEqual([named.room[0].value, named.on[0].value], ["hall", false]);
      assert.ok(named.room[0].probability > 0.9 && named.on[0].probability > 0.9);
      assert.equal((await choices("turn on the light")).room[0].value, null);
      assert.equal((await choices("the kitchen light")).on[0].value, null);
      const [guess] = (await choices("turn on the attic light")).room;
      assert.ok(guess.value === null || guess.probability < 0.6);
    });

    test("words that no example has can still lean to an option", async () => {
      assert.equal((await choices("kill the lights in the hall")).on[0].value, false);
    });

    test("each tool with examples is proposed, the best first, and only some are read", async () => {
      const { proposals, none } = await home.recall("please switch the hall lamp off", ["lock_door"]);
      assert.ok(proposals.every(({ score }, i) => i === 0 || score <= proposals[i - 1].score));
      for (const { tool, examples: count, reading, nearest } of proposals) {
        assert.equal(count, examples.filter((it) => it.tool === tool).length);
        const isWanted = tool === "lock_door" || proposals.slice(0, 3).some((it) => it.tool === tool);
        assert.equal(reading !== undefined, isWanted && count > 0, tool);
        assert.ok(nearest >= 0 && nearest <= proposals[0].nearest);
      }
      assert.ok(examples.every(({ tool }) => tool === null || proposals.some((it) => it.tool === tool)));
      assert.ok(proposals[0].score > 0.5 && proposals[0].known === 1 && none.score < 0.3);
    });

    test("an unrelated request is like nothing, and a tool with no examples ranks by its description", async () => {
      const [best] = (await home.recall("what is the capital of Peru")).proposals;
      assert.ok(best.score < 0.2 && best.nearest < 0.3 && best.known < 0.7, JSON.stringify(best));
      const [vacuum] = (await home.recall("start the robot vacuum")).proposals;
      assert.deepEqual([vacuum.tool, vacuum.examples, vacuum.nearest], ["start_vacuum", 0, 0]);
    });
  });
}

test("a correction repeats for its request, is offered for a paraphrase, and changes no other", async () => {
  const { memory, best, proposal } = await taught(examples, homeTools);
  const correction = {
    prompt: "turn on the bedroom night light",
    tool: "set_brightness",
    args: { room: "bedroom", percent: 10 },
  };
  await memory.add(correction);
  for (const [prompt, repeats] of [
    ["Turn on the bedroom night-light!", true],
    ["switch on the bedroom night light", false],
  ]) {
    const found = await proposal(prompt, "set_brightness");
    assert.deepEqual([found.repeats, found.example, found.args], [repeats, correction.prompt, correction.args]);
  }
  assert.deepEqual(await best("turn on the bedroom light"), ["switch_light", { room: "bedroom", on: true }]);
});

test("two arguments with the same options are told apart by their places", async () => {
  const account = { enum: ["savings", "checking", "travel"] };
  const tools = [{ name: "transfer", parameters: object({ from: account, to: account }) }];
  const lessons = lessonsOf("transfer", [
    ["move it from savings to checking", { from: "savings", to: "checking" }],
    ["transfer all to savings from travel", { from: "travel", to: "savings" }],
    ["send money from checking to travel", { from: "checking", to: "travel" }],
    ["move it to travel from savings", { from: "savings", to: "travel" }],
    ["transfer all from travel to checking", { from: "travel", to: "checking" }],
  ]);
  const { best, proposal } = await taught(lessons, tools);
  assert.deepEqual(await best("move it from checking to savings"), ["transfer", { from: "checking", to: "savings" }]);
  const { from, to } = (await proposal("send money to checking from savings", "transfer")).reading.choices;
  assert.deepEqual([from[0].value, to[0].value], ["savings", "checking"]);
});

test("a list is tagged item by item, in the examples' style and in bytes of the prompt", async () => {
  const tools = [{ name: "invite", parameters: object({ people: { type: "array", items: { type: "string" } } }) }];
  const lessons = lessonsOf("invite", [
    ["invite ann and bob", { people: ["Ann", "Bob"] }],
    ["invite carla, dev and eve", { people: ["Carla", "Dev", "Eve"] }],
    ["please invite frank miller", { people: ["Frank Miller"] }],
    ["invite gina and hal jones please", { people: ["Gina", "Hal Jones"] }],
    ["invite ivan, jo", { people: ["Ivan", "Jo"] }],
  ]);
  const { best, proposal } = await taught(lessons, tools);
  assert.deepEqual(await best("invite zoë, liam and mia"), ["invite", { people: ["Zoë", "Liam", "Mia"] }]);
  const { values, arguments: facts } = (await proposal("invite zoë and liam", "invite")).reading;
  assert.deepEqual(
    values.filter(({ best }) => best).map(({ begin, end }) => [begin, end]),
    [
      [7, 11],
      [16, 20],
    ],
  );
  assert.deepEqual(facts, { people: { given: 1, copied: 1 } });
});

test("the usual value needs no words, but is not assumed for a word that no example has", async () => {
  const tools = [{ name: "alarm", parameters: object({ armed: { type: "boolean" } }) }];
  const prompts = ["arm the alarm", "set the alarm please", "alarm on", "please arm the house"];
  const { proposal } = await taught(
    lessonsOf(
      "alarm",
      prompts.map((it) => [it, { armed: true }]),
    ),
    tools,
  );
  const [usual] = (await proposal("set the house alarm", "alarm")).reading.values;
  assert.deepEqual([usual.value, usual.begin, usual.end, usual.best], [true, 0, 0, true]);
  const { values, choices } = (await proposal("disarm the alarm", "alarm")).reading;
  assert.deepEqual(values, []);
  assert.ok(choices.armed[0].probability < 0.8);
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
  const { recall, memory } = await taught(lessons, tools, multilingual);
  const prompt = "删除文件Rainy Weather Today";
  assert.equal((await recall(prompt)).proposals[0].tool, "delete_file");
  await memory.add([{ prompt, tool: "delete_file" }]);
  assert.equal((await memory.recall(prompt)).examples[0].score, 1);
});
