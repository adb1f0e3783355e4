import assert from "node:assert/strict";
import { test } from "node:test";
import { Agent } from "pipit-agent";
import { dim, home } from "./home.mjs";

test("an agent keeps nothing, and a session replays its latest turns in order", async () => {
  const { agent, model } = home(["1", "2", "3", "4", "5", "6", "7"].map((n) => `Reply ${n}.`));
  await agent.run("alone");
  const session = agent.session();
  await Promise.all(["a", "b", "c", "d", "e"].map((letter) => session.run(`ask ${letter}`)));
  await agent.run("alone again");
  const said = (request) => request.messages.slice(1).map(({ content }) => content);
  assert.deepEqual(said(model.requests[5]), ["ask b", "Reply 3.", "ask c", "Reply 4.", "ask d", "Reply 5.", "ask e"]);
  assert.deepEqual(said(model.requests[6]), ["alone again"]);
  assert.equal((await session.contextExamples("next", { sampleN: 2 })).length, 2);
});

test("a session holds calls in canonical form, and no broken attempt", async () => {
  const script = ["[ACTION: nope]", "set_light(room='den', level='5')", "[ACTION: nope]", "Hi."];
  const { agent, model } = home(script);
  const session = agent.session();
  await session.run("dim the den");
  await session.run("mumble", { maxRetries: 1 });
  await session.run("hello");
  assert.match(model.prompts[3], /dim the den\n\n\[ACTION: set_light, ARGS: \{"room": "den", "level": 5\}\]/);
  assert.doesNotMatch(model.prompts[3], /nope|mumble/);
});

test("a session is saved and restored as JSON", async () => {
  const first = home([dim("den", 5)]).agent.session();
  await first.run("dim the den");
  const saved = JSON.parse(JSON.stringify(first));
  assert.deepEqual(saved, {
    version: 1,
    turns: [{ prompt: "dim the den", calls: [{ ...dim("den", 5), result: "set" }], answer: "set" }],
  });

  const { agent, model } = home([dim("hall", 5)]);
  await agent.session(saved).run("and the hall too");
  assert.match(model.prompts[0], /dim the den.*and the hall too/s);
  assert.throws(() => agent.session({ ...saved, version: 3 }), { code: "store-too-new" });
  assert.throws(() => agent.session({ turns: "no" }), { code: "invalid-option" });
});

test("a queued run can be aborted without letting later ones jump the queue", async () => {
  let release;
  const { agent, model } = home([() => new Promise((resolve) => (release = resolve)), "Third."]);
  const session = agent.session();
  const controller = new AbortController();
  const runs = [session.run("one"), session.run("two", { signal: controller.signal }), session.run("three")];
  controller.abort();
  await assert.rejects(runs[1], { name: "AbortError" });
  while (!release) await new Promise(setImmediate);
  assert.equal(model.requests.length, 1);
  release("First.");
  assert.equal((await runs[2]).text, "Third.");
});

test("learn stores actions that ran without error, and only when asked", async () => {
  const learned = [];
  const memory = { recall: async () => ({ examples: [] }), learn: async (example) => learned.push(example) };
  const tools = { broken: { execute: () => Promise.reject(new Error("no")) } };
  const { agent } = home([dim("a", 1), dim("b", 2), { tool: "broken" }, "Hi."], { memory, tools });
  await agent.run("first");
  for (const prompt of ["b to 2", "third", "fourth"]) await agent.run(prompt, { learn: true });
  assert.deepEqual(learned, [{ prompt: "b to 2", ...dim("b", 2) }]);
});

test("each run's data reaches its tools and its approval, and not the model", async () => {
  const prompts = [];
  const agent = new Agent({
    model: (prompt) => prompts.push(prompt) && "[ACTION: whoami]",
    tools: { whoami: { needsApproval: true, execute: (_, { data }) => data.user } },
    approve: (_, { data }) => data.user !== "guest-7",
  });
  const users = ["admin-1", "guest-7", "editor-3"];
  const results = await Promise.all(users.map((user) => agent.session().run("who am I?", { data: { user } })));
  assert.deepEqual(
    results.map(({ value, stop }) => value ?? stop),
    ["admin-1", "denied", "editor-3"],
  );
  assert.doesNotMatch(prompts.join(), /admin-1|guest-7/);
});
