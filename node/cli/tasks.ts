// The commands that run the agent.
import type { CodingAgent } from "../../bindings/coding/agent.js";
import type { CodingRunOptions } from "../../bindings/coding/options.js";
import type { CodingEvent, CodingResult } from "../../bindings/coding/result.js";
import { RunReport } from "../server/report.js";
import { approver } from "./approval.js";
import { type Call, type Command, fail } from "./command.js";
import { EXIT } from "./exit.js";
import { DEFAULT_STEPS } from "./grammar.js";
import type { SavedPlan } from "./project.js";
import { RunView } from "./run-view.js";
import { listOf } from "./terminal.js";
import { describeUsage } from "./tokens.js";
import { usage } from "./usage.js";

type Start = (agent: CodingAgent, options: CodingRunOptions) => Promise<CodingResult>;

export const agent: Command = (call) => {
  if (!call.text.trim()) usage("The task is empty. Say what to do.");
  return perform(call, (agent, options) => agent.run(call.text, options));
};

/** A message in the chat, which has no --write. */
export const chat: Command = agent;

export const plan: Command = async (call) => {
  const { project, options, text, prefix } = call;
  if (options.run && text) usage("--run takes no task. Amend the plan first, then run it.");
  if (options.write && !options.run) usage(`A plan only reads. To carry it out: ${prefix}plan --run --write`);
  if (options.new) await project.save("plan", undefined);
  const saved = await project.load("plan");
  if (text.trim()) return makePlan(call, saved);
  if (saved && options.run) return runPlan(call, saved);
  call.terminal.say(saved?.text ?? `There is no plan. Make one with: ${prefix}plan TASK`);
  call.terminal.data({ plan: saved?.text ?? null });
  return saved || options.new ? EXIT.done : EXIT.unfinished;
};

async function makePlan(call: Call, earlier: SavedPlan | undefined): Promise<number> {
  const { project, terminal, text, prefix } = call;
  if (earlier) terminal.note(`Amending the saved plan. To start afresh: ${prefix}plan --new TASK`, "dim");
  const exitCode = await perform(call, async (agent, options) => {
    agent.latestPlan = earlier?.text;
    const result = await agent.plan(text, options);
    if (result.ok) await project.save("plan", { text: result.text, requests: [...(earlier?.requests ?? []), text] });
    return result;
  });
  if (exitCode === EXIT.done) terminal.note(`To carry it out: ${prefix}plan --run --write`, "dim");
  return exitCode;
}

function runPlan(call: Call, { text, requests }: SavedPlan): Promise<number> {
  return perform(call, async (agent, options) => {
    agent.latestPlan = text;
    agent.planRequests = requests;
    const result = await agent.runPlan(options);
    if (agent.latestPlan === undefined) await call.project.save("plan", undefined);
    return result;
  });
}

async function perform(call: Call, start: Start): Promise<number> {
  const { project, terminal, input, signal, options } = call;
  const { write, tests, editTests, context, steer, iter: maxSteps = DEFAULT_STEPS } = options;
  const report = new RunReport();
  const view = new RunView(terminal);
  const onEvent = (event: CodingEvent) => {
    report.add(event);
    view.show(event);
  };
  const approve = approver(terminal, input, options);
  if (!write && (call.name === "agent" || options.run)) terminal.note("Only reading. --write allows changes.", "dim");
  try {
    const agent = await project.ready(terminal, signal);
    const session = options.continue ? project.session : undefined;
    const permissions = { write, tests, editTests, approve, askCommands: approve !== undefined };
    const result = await start(agent, { ...permissions, context, steer, maxSteps, session, signal, onEvent });
    report.add({ type: "finish", result });
    view.answer(result.text);
    if (call.name !== "chat") terminal.say(result.status.line, result.ok ? "green" : "red");
    terminal.note(`Used ${describeUsage(result.usage)}.`, "dim");
    terminal.data(report.reply(result));
    if (result.stop === "max-steps") terminal.note("--iter N allows more steps.", "dim");
    showChanged(call, result.changedFiles);
    return result.ok ? EXIT.done : EXIT.unfinished;
  } catch (error) {
    const exitCode = fail(terminal, error, report.progress);
    showChanged(call, report.progress.changed_files);
    return exitCode;
  }
}

function showChanged({ terminal, prefix }: Call, paths: string[]): void {
  if (paths.length > 0) terminal.note(`To undo the changes to ${listOf(paths)}: ${prefix}rollback`, "dim");
}
