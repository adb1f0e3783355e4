// Runs in the page. It puts a new <pipit-chat> there as `chat`, and notes the coding agent's runs in `runs`.
import { CodingAgent, memoryWorkspace } from "../../dist/bindings/coding/index.js";
import { Agent, Memory } from "../../dist/bindings/index.js";
import { scriptedModel } from "../../dist/bindings/testing.js";
import { opfsWorkspace } from "../../dist/web/index.js";
import { wordEmbedder } from "../memory/word-embedder.mjs";

const TOOLS = {
  echo: { description: "Repeat a text.", execute: ({ text }) => text },
  wipe: { description: "Delete everything.", needsApproval: true, execute: () => "Wiped." },
  give: { description: "Return a value.", execute: ({ value }) => value },
  pay: { description: "Pay someone.", needsApproval: true, execute: ({ to }) => window.paid.push(to) },
  dawdle: { description: "Ignore the signal.", execute: () => new Promise((resolve) => (window.release = resolve)) },
};

/** A script crosses into the page as JSON, so a failure and a reply that never comes are named. */
function replyOf(line) {
  if (line.error) return new Error(line.error);
  return line.hang ? () => new Promise(() => {}) : line;
}

class WatchedAgent extends CodingAgent {
  run(task, options) {
    const { write, plan, maxSteps } = options;
    window.runs.push({ task, write, plan, maxSteps });
    return super.run(task, options);
  }

  runPlan(options) {
    const { write, maxSteps } = options;
    window.runs.push({ task: `Implement the plan: ${this.latestPlan}`, write, plan: false, maxSteps });
    return super.runPlan(options);
  }
}

async function workspaceFor({ opfs, tests }) {
  if (opfs) return opfsWorkspace(crypto.randomUUID());
  if (!tests) return memoryWorkspace({ "a.txt": "one\n" });
  const passing = { sandboxed: true, run: async () => ({ exitCode: 0, output: "1 passed" }) };
  return memoryWorkspace({ "a.txt": "one\n", "test_a.py": "" }, { tests: passing });
}

export const assistant = (script) => new Agent({ model: scriptedModel(script.map(replyOf)), tools: TOOLS });

/** Replaces the page's element by a new one with these properties. */
export async function show(properties) {
  window.chat = Object.assign(document.createElement("pipit-chat"), properties);
  document.body.replaceChildren(chat);
  await chat.updateComplete;
}

export async function mount(kind, script, options = {}) {
  Object.assign(window, { runs: [], paid: [] });
  if (kind !== "coding") return show({ agent: assistant(script) });
  const model = scriptedModel(script.map(replyOf));
  return show({ agent: new WatchedAgent({ model, workspace: await workspaceFor(options) }) });
}

/** A scripted model never asks, so here a memory decides. */
export async function mountTasks() {
  const memory = await Memory.open({ embedder: wordEmbedder(), persist: false });
  await memory.add(
    ["finish a task", "finish the task", "finish one"].map((prompt) => ({ prompt, tool: "finish", args: {} })),
  );
  const tasks = [
    { value: "t1", label: "Call Ana", detail: "home" },
    { value: "t2", label: "Call Ana", detail: "work" },
    { value: "t3", label: "<b>Pay</b> rent" },
  ];
  const finish = {
    description: "Finish a task.",
    inputSchema: { type: "object", properties: { id: { type: "string" } }, required: ["id"] },
    records: { id: () => tasks },
    execute: ({ id }) => `Finished ${id}.`,
  };
  return show({ agent: new Agent({ memory, tools: { finish } }) });
}
