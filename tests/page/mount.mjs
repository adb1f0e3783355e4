// Runs in the page. It puts a new <pipit-chat> there as `chat`, and notes the coding agent's runs in `runs`.
import { CodingAgent, memoryWorkspace } from "../../dist/bindings/coding/index.js";
import { Agent } from "../../dist/bindings/index.js";
import { scriptedModel } from "../../dist/bindings/testing.js";
import { opfsWorkspace } from "../../dist/web/index.js";

const TOOLS = {
  echo: { description: "Repeat a text.", execute: ({ text }) => text },
  wipe: { description: "Delete everything.", needsApproval: true, execute: () => "Wiped." },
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

export async function mount(kind, script, options = {}) {
  const chat = document.createElement("pipit-chat");
  const model = scriptedModel(script.map(replyOf));
  chat.agent =
    kind === "coding"
      ? new WatchedAgent({ model, workspace: await workspaceFor(options) })
      : new Agent({ model, tools: TOOLS });
  Object.assign(window, { chat, runs: [] });
  document.body.replaceChildren(chat);
  await chat.updateComplete;
}
