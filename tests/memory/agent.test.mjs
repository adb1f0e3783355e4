import assert from "node:assert/strict";
import { test } from "node:test";
import { Agent, Memory } from "pipit-agent";
import { scriptedModel } from "pipit-agent/testing";
import { object, wordEmbedder } from "./support.mjs";

const open = () => Memory.open({ persist: false, embedder: wordEmbedder() });
const parameters = object({ address: { type: "string" }, express: { type: "boolean" } }, ["address"]);
const tools = { ship: { description: "Ship the order.", inputSchema: parameters, execute: (args) => args } };
const ship = (address) => ({ tool: "ship", args: { address } });

test("learn stores an action that ran, and only when it is on", async () => {
  const memory = await open();
  const agent = new Agent({
    model: () => '[ACTION: ship, ARGS: {"address": "Elm Street"}]',
    memory,
    tools,
    maxSteps: 1,
  });
  await agent.run("ship it to Elm Street");
  assert.equal(memory.size, 0);
  await agent.run("ship it to Elm Street", { learn: true });
  assert.deepEqual(await memory.list(), [{ prompt: "ship it to Elm Street", ...ship("Elm Street"), learned: true }]);
});

test("what one user said reaches neither the next user's prompt nor their events", async () => {
  const memory = await open();
  await memory.learn({ prompt: "ship the order to 12 Alice Lane", ...ship("12 Alice Lane") });
  const model = scriptedModel([ship("9 Bob Road")]);
  const events = [];
  for await (const event of new Agent({ model, memory, tools, maxSteps: 1 }).stream("ship the order to 9 Bob Road"))
    events.push(event);
  assert.deepEqual(events.at(-1).result.value, { address: "9 Bob Road" });
  assert.doesNotMatch(JSON.stringify([events, model.requests]), /alice/i);
});

test("a learned example ranks its tool and teaches its options, and nothing of it is handed out", async () => {
  const memory = await open();
  await memory.learn({
    prompt: "rush it to my home",
    tool: "ship",
    args: { address: "12 Alice Lane", express: true, alice: 1 },
  });
  await memory.learn({
    prompt: "post it to my home",
    tool: "ship",
    args: { address: "12 Alice Lane", express: false },
  });
  for (const offered of [{ name: "ship", parameters }, { name: "ship" }]) {
    const recollection = await memory.recall({ prompt: "rush it to my home", tools: [offered], threshold: -1 });
    assert.doesNotMatch(JSON.stringify(recollection), /alice|home/i);
    const [{ score, repeats, examples, reading }] = recollection.proposals;
    assert.ok(score > 0.3 && repeats && examples === 2);
    assert.deepEqual(
      reading.values.map(({ value }) => value),
      offered.parameters ? [true] : [],
    );
  }
});

test("an argument that came from a user's context is not learned", async () => {
  const memory = await open();
  const agent = new Agent({ model: scriptedModel([ship("12 Alice Lane")]), memory, tools, learn: true });
  await agent.run("ship it to my home", { context: "Home: 12 Alice Lane" });
  assert.deepEqual(await memory.list(), [{ prompt: "ship it to my home", tool: "ship", args: {}, learned: true }]);
});

test("a memory decides with no model, and asks for what is missing", async (context) => {
  const memory = await Memory.open({ persist: false });
  context.after(() => memory.dispose());
  const streets = ["Elm Street", "4 Mill Lane", "Harbour Road", "19 Oak Avenue", "Station Square", "7 Kings Way"];
  const verbs = ["ship it to", "send the order to", "please ship my order to"];
  await memory.add(streets.map((street, i) => ({ prompt: `${verbs[i % 3]} ${street}`, ...ship(street) })));
  const agent = new Agent({ memory, tools });
  const { value, steps } = await agent.run("ship the order to 22 Birch Road");
  assert.deepEqual([value, steps[0].source], [{ address: "22 Birch Road" }, "memory"]);
  assert.equal((await agent.run("ship my order")).question.parameter, "address");
});

test("a switch is not thrown on a guess at what its name means", async () => {
  const memory = await Memory.open({ persist: false, embedder: "multilingual" });
  const freeze = (prompt, frozen) => ({ prompt, tool: "set_card_frozen", args: { frozen } });
  await memory.add([freeze("Congela la tarjeta", true), freeze("Karte entsperren", false)]);
  const set_card_frozen = {
    description: "Freeze or unfreeze the card.",
    inputSchema: object({ frozen: { type: "boolean" } }),
    execute: ({ frozen }) => frozen,
  };
  const agent = new Agent({ memory, tools: { set_card_frozen } });
  for (const request of ["заблокируй карту", "Sperr die Karte", "bloquea mi tarjeta"]) {
    const { stop, value } = await agent.run(request);
    assert.ok(stop === "question" || value === true, request);
  }
});
