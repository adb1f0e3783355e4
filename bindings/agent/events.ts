// What every kind of run does with the core's events: collect its steps, and offer them as a stream.
import { onAbort } from "../abort.js";
import { type DriveOptions, drive, type Effects, type InputOf, type Program, type ResultOf } from "../drive.js";
import { PipitError } from "../error.js";
import type { Explanation } from "./explanation.js";
import type { RunEvent, RunResult, Step } from "./result.js";

/**
 * Drives a program built on the core's loop, and adds its steps and warnings to the result, or its steps to the error.
 * `outputs` holds what tools returned, by call id. The core only ever sees their text.
 */
export async function driveRun<Name extends "action" | "coding", Event extends { type: string }>(
  program: Program<Name>,
  input: InputOf<Name>,
  effects: Effects,
  { signal, onEvent, outputs }: DriveOptions<Event> & { outputs?: Map<string, unknown> },
): Promise<ResultOf<Name> & Pick<RunResult, "steps" | "explanations" | "warnings">> {
  const steps: Step[] = [];
  const explanations: Explanation[] = [];
  const warnings: string[] = [];
  const observe = (event: RunEvent) => {
    if ("toolCallId" in event && outputs?.has(event.toolCallId)) {
      if (event.type === "tool-result") event.output = outputs.get(event.toolCallId);
      if (event.type === "finish-step") event.step.output = outputs.get(event.toolCallId);
    }
    if (event.type === "finish-step") steps.push(event.step);
    if (event.type === "decision") explanations.push(event.explanation);
    if (event.type === "model-loaded") explanations.length = 0;
    if (event.type === "warning") warnings.push(event.message);
    onEvent?.(event as Event);
  };
  try {
    observe({ type: "start" });
    const result = await drive(program, input, effects, { signal, onEvent: observe });
    return {
      ...result,
      steps,
      ...(explanations.length > 0 && { explanations }),
      ...(warnings.length > 0 && { warnings }),
    };
  } catch (error) {
    if (!(error instanceof PipitError) || error === signal?.reason) throw error;
    // A model may give one error to many runs, so each gets its own.
    throw new PipitError(error.code, error.message, { ...("cause" in error && { cause: error.cause }), steps });
  }
}

/** Yields a run's events and then "finish". Leaving the loop early aborts the run. */
export async function* streamRun<Result, Event>(
  run: (options: Required<DriveOptions<Event>>) => Promise<Result>,
  signal?: AbortSignal,
): AsyncGenerator<Event | { type: "finish"; result: Result }, void> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const release = onAbort(signal, () => controller.abort(signal?.reason));

  let waiting: Event[] = [];
  let wake = () => {};
  let settled = false;
  const onEvent = (event: Event) => {
    waiting.push(event);
    wake();
  };
  const result = run({ signal: controller.signal, onEvent });
  const settle = () => {
    settled = true;
    wake();
  };
  const ended = result.then(settle, settle);
  try {
    while (!settled || waiting.length > 0) {
      if (waiting.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      const ready = waiting;
      waiting = [];
      yield* ready;
    }
    yield { type: "finish", result: await result };
  } finally {
    release();
    if (!settled) controller.abort();
    await ended;
  }
}
