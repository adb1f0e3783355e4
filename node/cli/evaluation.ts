// `pipit eval`: measures an app's assistant on test conversations. It needs no project.
import { join } from "node:path";
import { Agent } from "../../bindings/agent/agent.js";
import type { TestConversation } from "../../bindings/evaluation/cases.js";
import { type Evaluation, evaluate } from "../../bindings/evaluation/evaluate.js";
import type { Tally } from "../../bindings/evaluation/totals.js";
import { localModel } from "../../bindings/local/index.js";
import { Memory } from "../../bindings/memory/index.js";
import { oneLine } from "../printable.js";
import { type AppCall, disposeAgent, folderAt, openApp, readList } from "./app.js";
import { EXIT } from "./exit.js";
import { openModel } from "./model.js";
import type { Terminal } from "./terminal.js";
import { usage } from "./usage.js";

const percent = (share: number) => `${Number((100 * share).toFixed(1))}%`;

export async function evaluateCases(call: AppCall): Promise<number> {
  const { text: path, options, terminal, signal } = call;
  const { maxErrorRate = 0, minRight = 0 } = options;
  const folder = folderAt(path);
  const conversations = readList<TestConversation>(folder ? join(folder, "test.jsonl") : path);
  const agent = await openSubject(folder, call);
  try {
    let played = 0;
    const onTurn = () => terminal.status(`Turns played: ${++played}`);
    const evaluation = await evaluate(agent, conversations, { maxErrorRate, onTurn, signal });
    const { turns, errorRate } = evaluation;
    const passed = errorRate <= maxErrorRate && turns.right / turns.total >= minRight;
    print(terminal, evaluation, maxErrorRate);
    terminal.say(passed ? "Passed." : "Failed.", passed ? "green" : "red");
    const { played: _, failures, ...totals } = evaluation;
    const shown = failures.map(({ result: { text, explanations }, ...turn }) => ({ ...turn, text, explanations }));
    terminal.data({ passed, ...totals, failures: shown });
    return passed ? EXIT.done : EXIT.unfinished;
  } finally {
    await disposeAgent(agent);
  }
}

/** The agent of `--agent`, or else one with the folder's tools and examples. */
async function openSubject(folder: string | undefined, { options, terminal, signal }: AppCall): Promise<Agent> {
  const { agent, tools, examples } = await openApp({ text: options.agent ? "" : (folder ?? ""), options });
  if (agent) return agent;
  if (!tools) usage("Give --agent, a module whose default export is your Agent, or a folder with tools.json.");
  const memory = examples && (await Memory.open({ persist: false }));
  await memory?.add(examples ?? []);
  const isChosen = options.model || options.endpoint;
  const model = await (isChosen ? openModel(options, terminal, signal) : localModel(undefined, { signal }));
  return new Agent({ model, memory, tools });
}

function print(terminal: Terminal, evaluation: Evaluation, maxErrorRate: number): void {
  const { conversations, turns, tools, failures, errorRate, minConfidence } = evaluation;
  for (const { outcome, conversation, turn, say, reason = "" } of failures) {
    terminal.say(
      `${outcome}: ${oneLine(conversation)}, turn ${turn}: ${oneLine(say)}`,
      outcome === "wrong" ? "red" : "yellow",
    );
    terminal.say(`  ${oneLine(reason)}`);
  }
  const rows: [string, Tally][] = [...Object.entries(tools), ["All turns", turns]];
  const width = Math.max(...rows.map(([name]) => name.length));
  const line = (name: string, cells: unknown[]) =>
    name.padEnd(width) + cells.map((cell) => `${cell}`.padStart(8)).join("");
  terminal.say(line("Tool", Object.keys(turns)), "bold");
  for (const [name, counts] of rows) terminal.say(line(name, Object.values(counts)));
  terminal.say(`Conversations right: ${conversations.right} of ${conversations.total}.`);
  terminal.say(`Calls wrong: ${percent(errorRate)}, where ${percent(maxErrorRate)} may be.`);
  terminal.say(`The least minConfidence that meets this: ${minConfidence ?? "none is known"}.`);
}
