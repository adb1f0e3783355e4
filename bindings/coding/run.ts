// Starts the core's coding run: src/coding/agent/coding_job.h.

import { driveRun } from "../agent/events.js";
import { modelEffects, modelSettings } from "../agent/model-effects.js";
import { drive, type Effects } from "../drive.js";
import type { CodingInput, HeldFile, RunEffects } from "../effects/coding.js";
import type { Handlers } from "../effects/index.js";
import { PipitError } from "../error.js";
import type { ToolDefinition } from "../model.js";
import { exclusively } from "./exclusive.js";
import { codingProgram } from "./module.js";
import type { CodingRunOptions } from "./options.js";
import type { CodingResult } from "./result.js";
import { CodingSession } from "./session.js";
import { searchWeb } from "./web-search.js";
import type { Workspace } from "./workspace.js";

export interface CodingTask {
  task: string;
  options: CodingRunOptions;
  workspace: Workspace;
  /** The workspace's effects, and the embedder's. */
  effects: Effects;
  git: boolean;
  /** The embedder's id. */
  embedder: string;
  /** The plan to amend. */
  earlierPlan: string | undefined;
  /** When the task is to carry out a plan, what the user asked that plan for. */
  requests?: string[];
}

const SWITCHES = ["write", "tests", "editTests", "readIgnored", "steer", "plan", "askCommands", "agentsFile"] as const;
const TEXTS = ["context", "instructions"] as const;

export async function runTask(job: CodingTask): Promise<CodingResult> {
  const { options, workspace } = job;
  const { signal, onEvent, approve, webSearch } = options;
  signal?.throwIfAborted();
  const input: CodingInput = { ...settingsOf(job), model: await modelSettings(options, onEvent !== undefined, signal) };

  let tools: ToolDefinition[] = [];
  let onTrial: HeldFile[] = [];
  const own: Handlers<RunEffects> = {
    "declare-tools"(declared) {
      tools = declared.tools;
    },
    hold({ files }) {
      onTrial = files;
    },
    "approve-step": async (request, { signal }) => ({ approved: (await approve?.(request, { signal })) === true }),
    "web-search": ({ query }, { signal }) => searchWeb(typeof webSearch === "object" ? webSearch : {}, query, signal),
  };
  const effects: Effects = {
    ...job.effects,
    ...options.session?.effectsOver(workspace.storage),
    ...modelEffects(options, (names) => tools.filter(({ name }) => names.includes(name))),
    ...own,
  };
  const run = async (effects: Effects) => {
    const result = await driveRun(codingProgram("coding"), input, effects, {
      signal,
      onEvent,
    });
    return { ...result, value: result.steps.findLast(({ error }) => error === undefined)?.output };
  };
  if (!options.write || options.plan) return run(effects);
  return exclusively(workspace, effects, signal, async (effects, settled) => {
    try {
      return await run(effects);
    } catch (error) {
      await settled();
      // The run's own failure is what the caller must hear of. What this cannot take back, a rollback still can.
      if (onTrial.length > 0)
        await drive(codingProgram("withdraw"), { ...input, files: onTrial }, effects, { onEvent }).catch(() => {});
      throw error;
    }
  });
}

function settingsOf({
  task,
  options,
  workspace,
  git,
  embedder,
  earlierPlan,
  requests,
}: CodingTask): Omit<CodingInput, "model"> {
  checkTypes(options);
  const { write, tests, editTests, steer, plan, context, instructions, maxSteps, secrets, testTimeout } = options;
  const { readIgnored, allowCommands, askCommands, agentsFile, maxTries } = options;
  const { sandboxed, command, frameworks = ["pytest", "npm"] } = workspace.tests ?? {};
  const runner = workspace.tests && { sandboxed, command, frameworks };
  return {
    ...{ task, write, tests, editTests, steer, plan, context, instructions, maxSteps, secrets, testTimeout },
    ...{ readIgnored, allowCommands, askCommands, agentsFile, maxTries },
    session: options.session !== undefined,
    runsCommands: workspace.runCommand !== undefined,
    id: newRunId(),
    project: workspace.id,
    approve: options.approve !== undefined,
    webSearch: Boolean(options.webSearch),
    runner,
    git,
    embedder,
    earlierPlan,
    requests,
  };
}

/** A setting that guards something must not be ignored for being of the wrong type. */
function checkTypes(options: CodingRunOptions): void {
  const expect = (name: keyof CodingRunOptions, type: string) => {
    if (options[name] === undefined || typeof options[name] === type) return;
    throw new PipitError("invalid-option", `${name} must be a ${type}, and is ${JSON.stringify(options[name])}.`);
  };
  for (const name of SWITCHES) expect(name, "boolean");
  for (const name of TEXTS) expect(name, "string");
  expect("approve", "function");
  if (options.session !== undefined && !(options.session instanceof CodingSession)) {
    throw new PipitError("invalid-option", "session must be what agent.session() gave.");
  }
}

/** Sorts by time, and is safe in a ref or a file's name. */
function newRunId(): string {
  const time = new Date().toISOString().replace(/\D/g, "");
  return `${time}-${Math.random().toString(36).slice(2, 8)}`;
}
