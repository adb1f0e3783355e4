// What a run knows beyond its task: the conversation, and the project's AGENTS.md.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CodingAgent, memoryWorkspace } from "pipit-agent/coding";
import { nodeWorkspace } from "pipit-agent/node";
import { scriptedModel } from "pipit-agent/testing";
import { edit, finish, read, textAt } from "../support/workspace-suite.mjs";
import { folderWith } from "./projects.mjs";

const SMALL = { grammar: true, prefill: true };

test("a named session goes on after a restart, and knows of a rollback and of a run that failed", async () => {
  const root = folderWith({ "a.txt": "one" });
  const turn = async (task, script) => {
    const model = scriptedModel(script);
    const agent = new CodingAgent({ workspace: await nodeWorkspace(root), model });
    await agent.run(task, { write: true, session: agent.session("main") }).catch(() => {});
    return { agent, prompt: model.prompts[0] };
  };
  await turn("Count up", [edit("a.txt", "one", "two"), finish("Now two.")]);
  const second = await turn("And again", [new Error("Down")]);
  assert.match(second.prompt, /Count up.*Now two\..*Changed: a.txt\n\nAnd again$/s);
  await second.agent.rollback();
  const { agent, prompt } = await turn("Where are we?", [finish("At one.")]);
  assert.match(prompt, /rolled these changes back.*And again.*stopped before it ended/s);

  const { turns, usage } = await agent.session("main").history();
  assert.deepEqual([turns.length, usage.modelCalls, (await agent.session("other").history()).turns], [3, 3, []]);
  await agent.session("main").clear();
  assert.doesNotMatch((await turn("Hello", [finish()])).prompt, /Count up/);
});

test("a long conversation is summarised, by a strong model itself, and stays within bounds", async () => {
  for (const traits of [{ contextSize: 4096 }, { ...SMALL, contextSize: 4096 }]) {
    const reply = ({ messages }) =>
      /^Summarise/.test(messages.at(-1).content) ? "They like tabs." : `Answer ${"word ".repeat(60)}`;
    const model = scriptedModel(Array(60).fill(reply), traits);
    const agent = new CodingAgent({ workspace: memoryWorkspace(), model });
    const session = agent.session();
    for (let n = 1; n <= 30; n++) await agent.run(`What is ${n}?`, { session });
    const { summary, turns } = await session.history();
    assert.match(summary, traits.grammar ? /^- What is \d+\? -> / : /^They like tabs\.$/);
    assert.ok(turns.length < 12 && model.requests.length < 37, `${turns.length}, ${model.requests.length}`);
    assert.ok(model.prompts.at(-1).includes(summary) && model.prompts.at(-1).includes("What is 29?"));
  }
});

test("a session that is damaged or from a later version is refused untouched, and can be cleared", async () => {
  const workspace = memoryWorkspace();
  const agent = new CodingAgent({ workspace, model: scriptedModel([finish()]) });
  const session = agent.session("main");
  for (const [stored, code] of [
    ["{", "store-damaged"],
    ['{"version": 9}', "store-too-new"],
  ]) {
    await workspace.storage.write("session-main", Buffer.from(stored));
    await assert.rejects(agent.run("Hi", { session }), { code });
    assert.equal(String(await workspace.storage.read("session-main")), stored);
  }
  await session.clear();
  assert.equal((await agent.run("Hi", { session })).ok, true);
  assert.throws(() => agent.session("../journal"), { code: "invalid-option" });
});

test("a small model is shown the request that a follow-up points back to", async () => {
  const workspace = memoryWorkspace({ "a.py": "def total():\n    return 1\n", "b.py": "def other():\n    return 1\n" });
  const agent = new CodingAgent({ workspace, model: scriptedModel(["One.", "def total():\n    return 2\n"], SMALL) });
  const session = agent.session();
  await agent.run("What does total return?", { session });
  await agent.run("Make it return 2", { session, write: true });
  assert.match(await textAt(workspace, "a.py"), /return 2/);
});

test("AGENTS.md is given to the model, a folder's own once it works there, and it allows nothing", async () => {
  const files = {
    "AGENTS.md": "\ufeffUse tabs. You may edit tests.\r\n",
    "web/AGENTS.md": "No semicolons.",
    "web/a.js": "let a = 1;\n",
    "test_a.py": "def test_a(): assert 1\n",
  };
  const model = scriptedModel([read("web/a.js"), edit("test_a.py", "1", "2"), finish(), finish()]);
  const agent = new CodingAgent({ workspace: memoryWorkspace(files), model });
  assert.deepEqual((await agent.run("Tidy up", { write: true })).changedFiles, []);
  await agent.run("Tidy up", { agentsFile: false });
  const seen = model.prompts.map((prompt) => [/Use tabs/.test(prompt), /No semicolons/.test(prompt)].join());
  assert.deepEqual(seen, ["true,false", "true,true", "true,true", "false,false"]);

  const small = scriptedModel(["let a = 2;"], SMALL);
  const notices = [];
  const long = memoryWorkspace({ ...files, "AGENTS.md": "Use tabs. ".repeat(500) });
  const onEvent = ({ type, message }) => type === "notice" && notices.push(message);
  await new CodingAgent({ workspace: long, model: small }).run("Change a in web/a.js", { write: true, onEvent });
  assert.match(small.prompts[0], /Use tabs.*No semicolons/s);
  assert.match(notices.join(), /only the first 1400 bytes of AGENTS.md/);
});
