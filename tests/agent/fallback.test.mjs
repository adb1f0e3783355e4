// Handing over, from a memory with no model of its own.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Agent, Memory } from "pipit-agent";
import { localEmbedder } from "pipit-agent/local";
import { scriptedModel } from "pipit-agent/testing";
import { eventsOf } from "./home.mjs";

const door = { type: "object", properties: { door: { enum: ["front", "back"] } }, required: ["door"] };
const lock = (door) => ({ tool: "lock_door", args: { door } });
let embedder;
let memory;
before(async () => {
  embedder = await localEmbedder();
  memory = await Memory.open({ persist: false, embedder });
  const lessons = {
    "lock the front door": "front",
    "lock the back door": "back",
    "please lock up at the back": "back",
  };
  await memory.add(Object.entries(lessons).map(([prompt, side]) => ({ prompt, ...lock(side) })));
});
after(() => embedder.dispose());

function house(script, options) {
  const ran = [];
  const recorded = (tool) => (args) => void ran.push({ tool, args });
  const tools = {
    lock_door: { description: "Lock a door.", inputSchema: door, execute: recorded("lock_door") },
    run_scene: { description: "Run scene 7.", execute: recorded("run_scene") },
  };
  const fallback = scriptedModel(script);
  return { session: new Agent({ memory, fallback, tools, ...options }).session(), fallback, ran };
}

test("what is sure, plainly missing, forbidden or small talk never leaves the device", async () => {
  const { session, fallback } = house([]);
  fallback.traits = () => assert.fail("It was probed.");
  const stops = [];
  for (const message of ["hello", "lock the front door", "don't lock the back door", "lock a door"]) {
    const result = await session.run(message);
    stops.push(result.fallback ?? result.stop);
  }
  assert.deepEqual(stops, ["answer", "action", "answer", "question"]);
});

test("a request that no tool fits goes over with its conversation", async () => {
  const { session, fallback, ran } = house([{ tool: "run_scene" }]);
  await session.run("lock the front door");
  const result = await session.run("order me a pizza", { data: "private" });
  assert.deepEqual([result.stop, result.fallback, result.steps[0].source], ["action", {}, "fallback"]);
  assert.deepEqual([ran.length, result.usage.modelCalls], [2, 1]);
  assert.match(fallback.prompts[0], /lock the front door.*order me a pizza/s);
  assert.doesNotMatch(fallback.prompts[0], /private/);
});

test("a call that would need a yes goes over, and is then no longer open", async () => {
  const { session, ran } = house(["I would rather not.", "To what?"], { minConfidence: 1 });
  assert.equal((await session.run("could you lock the front door now")).text, "I would rather not.");
  await session.run("yes");
  assert.deepEqual(ran, []);
});

test("what has run is not run again by the fallback", async () => {
  for (const maxSteps of [undefined, 5]) {
    const { session, ran } = house(['[lock_door(door="back"), run_scene()]', lock("back")], { maxSteps });
    assert.ok((await session.run("lock the back door and order me a pizza")).ok);
    assert.deepEqual(ran, [lock("back"), { tool: "run_scene", args: {} }]);
  }
});

test("when the fallback fails, the user is asked, and can answer", async () => {
  for (const script of [[new Error("offline")], Array(3).fill("[ACTION: nothing]")]) {
    const { session, ran } = house(script, { minConfidence: 1 });
    const { result } = (await eventsOf(session.stream("could you lock the front door now"))).at(-1);
    assert.equal(result.question.kind, "confirm");
    assert.match(result.fallback.error, /offline|nothing/);
    await session.run("yes");
    assert.deepEqual(ran, [lock("front")]);
  }
  await assert.rejects(house([], { fallback: Promise.resolve() }).session.run("hi"), /await it first/);
});
