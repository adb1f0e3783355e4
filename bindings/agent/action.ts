// Starts the core's programs for an app's tools, and performs their effects.
import { type DriveOptions, drive, type EffectContext } from "../drive.js";
import { PipitError } from "../error.js";
import { readClock, valueEffects } from "../values/index.js";
import { callEffects, type LateCall } from "./call-effects.js";
import { driveRun, streamRun } from "./events.js";
import { fallbackEffects, hasFallback } from "./fallback-effects.js";
import { isUnloaded, lazyEffects } from "./lazy-effects.js";
import { meaningEffects } from "./meaning-effects.js";
import { modelEffects, modelSettings, noModel } from "./model-effects.js";
import type { AgentMemory, ContextExample, PinnedExample, RunOptions } from "./options.js";
import type { Resumption } from "./pending.js";
import type { Call, RunEvent, RunResult, SessionTurn } from "./result.js";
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

type Query = Omit<Parameters<AgentMemory["recall"]>[0], "tools"> & { toolNames: string[] };

/** What a session keeps of a late result. */
const KEPT_CHARACTERS = 1000;

export function settingInput({ prompt, options, toolbox, examples, turns }: Action) {
  const { instructions, context, activeTools, threshold, maxCopies, sampleN, memory, minConfidence, evidence } =
    options;
  if (memory instanceof Promise) throw new PipitError("invalid-option", "memory is a promise: await Memory.open().");
  if (context !== undefined && typeof context !== "string") {
    throw new PipitError("invalid-option", "context must be text. Use JSON.stringify for data.");
  }
  const sources = { toolbox: toolbox.id, examples, turns, memory: Boolean(memory), fallback: hasFallback(options) };
  const voice = { lang: readLang(options.lang), labels: options.labels, phrases: options.phrases };
  const time = { clock: readClock(options), clockGiven: options.now !== undefined };
  const deciding = { minConfidence, evidence, ...time };
  return {
    prompt,
    instructions,
    context,
    activeTools,
    threshold,
    maxCopies,
    sampleN,
    ...deciding,
    ...sources,
    ...voice,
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

export function settingEffects({ options, toolbox }: Action) {
  const { memory, data } = options;
  return {
    ...valueEffects,
    ...meaningEffects(options),
    ...fallbackEffects(options, (names) => toolbox.definitions(names)),
    weights: async () => JSON.parse((await import("./weights.js")).default),
    records: ({ tool, parameter }: { tool: string; parameter: string }, { signal }: EffectContext) =>
      toolbox.records(tool, parameter, { data, signal }),
    tools: () => toolbox.describe(),
    /** The driver lets a page draw between any two steps. */
    pause() {},
    recall: ({ toolNames, ...query }: Query, { signal }: EffectContext) =>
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

  const streaming = onEvent !== undefined;
  const lazy = isUnloaded(options.model);
  const model = resumption || lazy ? { ...noModel(streaming), lazy } : await modelSettings(options, streaming, signal);
  const limits = resumption
    ? { resumed: resumption.pending, maxSteps: 1, memory: false }
    : { maxSteps, summarize, learn };
  const input = { ...settingInput(action), model, validates: toolbox.validates, ...limits };
  let turn: SessionTurn | undefined;
  let fallback: RunResult["fallback"];
  const onLate = (call: LateCall) => void reportLate(action, call, turn).catch(console.error);
  const calls = callEffects({ toolbox, options, inSession: turns !== undefined, resumption, onLate });
  const effects = {
    ...settingEffects(action),
    ...modelEffects(options, (names) => toolbox.definitions(names)),
    ...lazyEffects(options, streaming),
    ...calls.effects,
    async learn({ prompt, tool, args }: Call & { prompt: string }, { signal }: EffectContext) {
      await memory?.learn({ prompt, tool, args }, { signal });
    },
  };
  const observe = (event: RunEvent | { type: "turn"; turn: SessionTurn }) => {
    if (event.type === "fallback") fallback = event.error === undefined ? {} : { error: event.error };
    if (event.type !== "turn") return onEvent?.(event);
    turn = event.turn;
    action.onTurn?.(turn);
  };
  const { outputs, state } = calls;
  const result = await driveRun<RunResult, RunEvent>("action", input, effects, { signal, onEvent: observe, outputs });
  return { ...result, value: [...outputs.values()].at(-1), ...state, ...(fallback && { fallback }) };
}

/** Tells the session and the app how a tool ended that went on after its run was aborted. */
async function reportLate(action: Action, late: LateCall, turn: SessionTurn | undefined): Promise<void> {
  const { tool, args, toolCallId, description, lang } = late;
  const outcome = "error" in late ? { error: late.error } : { value: late.value };
  const input = { ...settingInput(action), memory: false, lang, late: { tool, description, ...outcome } };
  const text = await drive<string>("late-reply", input, settingEffects(action));
  const running = turn?.calls.at(-1);
  if (turn && running) {
    running.result = ("error" in late ? `Error: ${late.error.message}` : late.value.text).slice(0, KEPT_CHARACTERS);
    turn.answer = text.slice(0, KEPT_CHARACTERS);
  }
  const ending = "error" in late ? { error: late.error.message } : { output: late.output };
  action.options.onLateResult?.({ toolCallId, tool, args, ...ending, text });
}
