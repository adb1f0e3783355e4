// Starts the core's programs for an app's tools, and performs their effects.
import { type DriveOptions, drive, type EffectContext } from "../drive.js";
import { PipitError } from "../error.js";
import { readClock, valueEffects } from "../values/index.js";
import { driveRun } from "./events.js";
import { meaningEffects } from "./meaning-effects.js";
import { modelEffects, modelSettings } from "./model-effects.js";
import type { AgentMemory, ContextExample, PinnedExample, RunOptions } from "./options.js";
import type { Call, RunEvent, RunResult, SessionTurn } from "./result.js";
import { outputText, type Toolbox } from "./tool.js";

export interface Action {
  prompt: string;
  options: RunOptions;
  toolbox: Toolbox;
  examples: PinnedExample[];
  /** Set in a session. */
  turns?: SessionTurn[];
  /** Is given the run's turn each time that it has grown. */
  onTurn?: (turn: SessionTurn) => void;
}

type Query = Omit<Parameters<AgentMemory["recall"]>[0], "tools"> & { toolNames: string[] };

/** Far more than any model is shown, and little enough to cross into the core at once. */
const MAX_OUTPUT_CHARACTERS = 1 << 20;

export function settingInput({ prompt, options, toolbox, examples, turns }: Action) {
  const { instructions, context, activeTools, threshold, maxCopies, sampleN, memory, minConfidence, evidence } =
    options;
  if (memory instanceof Promise) throw new PipitError("invalid-option", "memory is a promise: await Memory.open().");
  if (context !== undefined && typeof context !== "string") {
    throw new PipitError("invalid-option", "context must be text. Use JSON.stringify for data.");
  }
  const sources = { toolbox: toolbox.id, examples, turns, memory: Boolean(memory) };
  const time = { clock: readClock(options), clockGiven: options.now !== undefined };
  const deciding = { minConfidence, evidence, ...time };
  return { prompt, instructions, context, activeTools, threshold, maxCopies, sampleN, ...deciding, ...sources };
}

export function settingEffects({ options, toolbox }: Action) {
  const { memory, data } = options;
  return {
    ...valueEffects,
    ...meaningEffects(options),
    weights: async () => JSON.parse((await import("./weights.js")).default),
    records: ({ tool, parameter }: { tool: string; parameter: string }, { signal }: EffectContext) =>
      toolbox.records(tool, parameter, { data, signal }),
    tools: () => toolbox.describe(),
    recall: ({ toolNames, ...query }: Query, { signal }: EffectContext) =>
      memory?.recall({ ...query, tools: toolbox.definitions(toolNames) }, { signal }),
  };
}

export function listContextExamples(action: Action): Promise<ContextExample[]> {
  return drive("context-examples", settingInput(action), settingEffects(action), { signal: action.options.signal });
}

export async function runAction(action: Action, { signal, onEvent }: DriveOptions<RunEvent>): Promise<RunResult> {
  const { options, toolbox } = action;
  const { maxSteps, summarize, learn, memory, approve, data } = options;
  signal?.throwIfAborted();
  if (learn && !memory) throw new PipitError("invalid-option", "learn needs a memory. Pass await Memory.open().");

  const model = await modelSettings(options, onEvent !== undefined, signal);
  const input = { ...settingInput(action), model, maxSteps, summarize, learn, validates: toolbox.validates };
  const outputs = new Map<string, unknown>();
  const effects = {
    ...settingEffects(action),
    ...modelEffects(options, (names) => toolbox.definitions(names)),
    validate: async ({ tool, args }: Call) => ({ issues: (await toolbox.validate(tool, args)).issues }),
    approve: async ({ tool, args }: Call, { signal }: EffectContext) => ({
      approved: (await approve?.({ tool, args }, { signal, data })) === true,
    }),
    async call({ tool, args, toolCallId }: Call & { toolCallId: string }, { signal }: EffectContext) {
      const output = await toolbox.call(tool, args, { signal, toolCallId, data });
      outputs.set(toolCallId, output);
      const text = outputText(output);
      const half = MAX_OUTPUT_CHARACTERS / 2;
      return { text: text.length > MAX_OUTPUT_CHARACTERS ? text.slice(0, half) + text.slice(-half) : text };
    },
    async learn({ prompt, tool, args }: Call & { prompt: string }, { signal }: EffectContext) {
      await memory?.learn({ prompt, tool, args }, { signal });
    },
  };
  const observe = (event: RunEvent | { type: "turn"; turn: SessionTurn }) =>
    event.type === "turn" ? action.onTurn?.(event.turn) : onEvent?.(event);
  const result = await driveRun<RunResult, RunEvent>("action", input, effects, { signal, onEvent: observe, outputs });
  return { ...result, value: [...outputs.values()].at(-1) };
}
