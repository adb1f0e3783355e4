// Starts the core's programs for an app's tools, and performs their effects.

import { core } from "../core.js";
import { type DriveOptions, drive } from "../drive.js";
import type {
  ActionInput,
  LateInput,
  MeaningEffects,
  SessionEvents,
  SettingEffects,
  SettingInput,
} from "../effects/actions.js";
import type { Effects, Handlers } from "../effects/index.js";
import type { ValueEffects } from "../effects/values.js";
import { PipitError } from "../error.js";
import { readClock, valueEffects } from "../values/index.js";
import { callEffects, type LateCall } from "./call-effects.js";
import { driveRun, streamRun } from "./events.js";
import { hasFallback, withFallback } from "./fallback-effects.js";
import { isUnloaded, lazyEffects } from "./lazy-effects.js";
import { meaningEffects } from "./meaning-effects.js";
import { modelEffects, modelSettings, noModel } from "./model-effects.js";
import type { ContextExample, PinnedExample, RunOptions } from "./options.js";
import type { Resumption } from "./pending.js";
import { listFor } from "./record-editions.js";
import type { RunEvent, RunResult, SessionTurn } from "./result.js";
import { announceRun } from "./right-of-way.js";
import type { Toolbox, ToolSet } from "./tool.js";
import { traceRun } from "./tracing.js";

export interface Action {
  prompt: string;
  options: RunOptions;
  toolbox: Toolbox;
  examples: PinnedExample[];
  /** Set in a session. */
  turns?: SessionTurn[];
  /** Is given the run's turn each time that it has grown. */
  onTurn?: (turn: SessionTurn) => void;
  /** Set when the run only settles an approval that was put off. */
  resumption?: Resumption;
}

/** What a session keeps of a late result. */
const KEPT_CHARACTERS = 1000;

export function settingInput({ prompt, options, toolbox, examples, turns }: Action): SettingInput {
  const { instructions, context, activeTools, threshold, maxCopies, sampleN, memory, minConfidence, evidence } =
    options;
  if (memory instanceof Promise) throw new PipitError("invalid-option", "memory is a promise: await Memory.open().");
  if (context !== undefined && typeof context !== "string") {
    throw new PipitError("invalid-option", "context must be text. Use JSON.stringify for data.");
  }
  return {
    prompt,
    instructions,
    context,
    activeTools,
    threshold,
    maxCopies,
    sampleN,
    minConfidence,
    evidence,
    clock: readClock(options),
    clockGiven: options.now !== undefined,
    toolbox: toolbox.id,
    examples,
    turns,
    memory: Boolean(memory),
    fallback: hasFallback(options),
    lang: readLang(options.lang),
    labels: options.labels,
    phrases: options.phrases,
  };
}

/** An empty one, as a page without `lang` has, counts as left out. */
function readLang(lang: unknown): string | undefined {
  if (lang === undefined || lang === "") return undefined;
  try {
    return new Intl.Locale(lang as string).baseName;
  } catch (cause) {
    const message = `\`lang\` must be a language tag such as "es" or "en-GB", not ${JSON.stringify(lang)}.`;
    throw new PipitError("invalid-option", message, { cause });
  }
}

export function settingEffects({ options, toolbox }: Action): Handlers<MeaningEffects & SettingEffects & ValueEffects> {
  const { memory, data } = options;
  return {
    ...valueEffects,
    ...meaningEffects(options),
    weights: async ({ forest }) => JSON.parse((await import("./weights.js")).default)[forest],
    records: async ({ tool, parameter, held }, { signal }) =>
      listFor(held, await toolbox.records(tool, parameter, { data, signal })),
    tools: () => toolbox.describe(),
    pause() {},
    recall: ({ toolNames, ...query }, { signal }) =>
      memory?.recall({ ...query, tools: toolbox.definitions(toolNames) }, { signal }),
  };
}

export function listContextExamples(action: Action): Promise<ContextExample[]> {
  return drive("context-examples", settingInput(action), settingEffects(action), { signal: action.options.signal });
}

export function runAction(action: Action, listening: DriveOptions<RunEvent>): Promise<RunResult> {
  announceRun(action.options.model);
  return traceRun(action.options, action.prompt, () => act(action, listening));
}

// The core knows no types, so these two are where a run's result and events take those of its tools.

export const typed = <Tools extends ToolSet>(result: Promise<RunResult>) =>
  result as unknown as Promise<RunResult<Tools>>;

export function streamAction<Tools extends ToolSet>(
  run: (listening: DriveOptions<RunEvent>) => Promise<RunResult>,
  signal?: AbortSignal,
) {
  return streamRun<RunResult, RunEvent>(run, signal) as AsyncGenerator<RunEvent<RunResult<Tools>>, void>;
}

async function act(action: Action, { signal, onEvent }: DriveOptions<RunEvent>): Promise<RunResult> {
  const { options, toolbox, turns, resumption } = action;
  const { maxSteps, summarize, learn, memory } = options;
  signal?.throwIfAborted();
  if (learn && !memory) throw new PipitError("invalid-option", "learn needs a memory. Pass await Memory.open().");

  // Said before the model is probed, so that the smaller module is not fetched for that alone.
  if (memory) core({ needsPipeline: true });
  const streaming = onEvent !== undefined;
  const lazy = isUnloaded(options.model);
  const model = resumption || lazy ? { ...noModel(streaming), lazy } : await modelSettings(options, streaming, signal);
  const limits: Partial<ActionInput> = resumption
    ? { resumed: resumption.pending, maxSteps: 1, memory: false }
    : { maxSteps, summarize, learn };
  const input: ActionInput = { ...settingInput(action), model, validates: toolbox.validates, ...limits };
  let turn: SessionTurn | undefined;
  let fallback: RunResult["fallback"];
  const onLate = (call: LateCall) => void reportLate(action, call, turn).catch(console.error);
  const calls = callEffects({ toolbox, options, inSession: turns !== undefined, resumption, onLate });
  const definitions = (names: string[]) => toolbox.definitions(names);
  const effects: Effects = {
    ...settingEffects(action),
    ...withFallback(modelEffects(options, definitions), options, definitions),
    ...lazyEffects(options, streaming),
    ...calls.effects,
    async learn({ prompt, tool, args }, { signal }) {
      await memory?.learn({ prompt, tool, args }, { signal });
    },
  };
  const observe = (event: RunEvent | SessionEvents) => {
    if (event.type === "fallback") fallback = event.error === undefined ? {} : { error: event.error };
    if (event.type !== "turn") return onEvent?.(event);
    turn = event.turn;
    action.onTurn?.(turn);
  };
  const { outputs, state } = calls;
  const result = await driveRun("action", input, effects, { signal, onEvent: observe, outputs });
  return { ...result, value: [...outputs.values()].at(-1), ...state, ...(fallback && { fallback }) };
}

/** Tells the session and the app how a tool ended that went on after its run was aborted. */
async function reportLate(action: Action, late: LateCall, turn: SessionTurn | undefined): Promise<void> {
  const { tool, args, toolCallId, description, lang } = late;
  const outcome = "error" in late ? { error: late.error } : { value: late.value };
  const input: LateInput = { ...settingInput(action), memory: false, lang, late: { tool, description, ...outcome } };
  const text = await drive("late-reply", input, settingEffects(action));
  const running = turn?.calls.at(-1);
  if (turn && running) {
    running.result = ("error" in late ? `Error: ${late.error.message}` : late.value.text).slice(0, KEPT_CHARACTERS);
    turn.answer = text.slice(0, KEPT_CHARACTERS);
  }
  const ending = "error" in late ? { error: late.error.message } : { output: late.output };
  action.options.onLateResult?.({ toolCallId, tool, args, ...ending, text });
}
