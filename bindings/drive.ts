import { onAbort, unlessAborted } from "./abort.js";
import { unwrap } from "./boundary.js";
import { core } from "./core.js";
import type { CoreModule } from "./core-module.js";
import type { AllEffects, EffectContext, Effects, Programs } from "./effects/index.js";
import { type ErrorCode, messageOf, PipitError } from "./error.js";
import { type Machine, type MachineApi, newMachine, type Packet, packetOf } from "./machine.js";
import { pacer } from "./pace.js";

interface Effect<Event> {
  type: keyof AllEffects | "done" | "failed";
  input: unknown;
  events: Event[] | null;
}

export type { EffectContext, Effects };

export type ProgramName = keyof Programs;
/** A name alone is a program of the main module. */
export type Program<Name extends ProgramName> = Name | { module: CoreModule; name: Name };
export type InputOf<Name extends ProgramName> = Parameters<Programs[Name]>[0];
export type ResultOf<Name extends ProgramName> = ReturnType<Programs[Name]>;

export interface DriveOptions<Event> {
  signal?: AbortSignal;
  onEvent?: (event: Event) => void;
}

/** Runs one of the core's programs to its end, performing the effects that it asks for. It holds no policy. */
export function drive<Name extends ProgramName, Event = never>(
  program: Program<Name>,
  input: InputOf<Name>,
  effects: Effects,
  options: DriveOptions<Event> = {},
): Promise<ResultOf<Name>> {
  const { module, name } = typeof program === "string" ? { module: moduleFor(program, input), name: program } : program;
  return module.use((api: MachineApi) =>
    driveMachine<Name, Event>(newMachine(api), name as Name, input, effects, options),
  );
}

/** The same on a machine of the caller's, which it deletes. */
export async function driveMachine<Name extends ProgramName, Event = never>(
  machine: Machine,
  name: Name,
  input: InputOf<Name>,
  effects: Effects,
  { signal = new AbortController().signal, onEvent }: DriveOptions<Event> = {},
): Promise<ResultOf<Name>> {
  const report = (events: Event[] | null) => {
    for (const event of events ?? []) onEvent?.(event);
  };
  // In a page, steps whose effects never wait would add up to one long task.
  const pace = globalThis.document && pacer(signal);
  let ended = false;
  // Keeps the signal's one listener in place from effect to effect.
  const release = onAbort(signal, () => {});
  const context: EffectContext = {
    signal,
    onText(text) {
      if (ended || !machine.stream) return false;
      const { more, events } = unwrap<{ more: boolean; events: Event[] | null }>(machine.stream(text));
      report(events);
      return more;
    },
  };
  try {
    signal.throwIfAborted();
    if (pace) await pace();
    let effect = effectIn<Event>(await machine.start(name, packetOf(input)));
    let lastError: unknown;
    for (report(effect.events); effect.type !== "done"; report(effect.events)) {
      if (effect.type === "failed") throw failure(effect.input as { code: ErrorCode; message: string }, lastError);
      let outcome: Packet;
      try {
        if (pace) await pace();
        outcome = packetOf(await perform(effects, effect, context), (value) => ({ value }));
      } catch (error) {
        signal.throwIfAborted();
        lastError = error;
        outcome = packetOf({ error: { code: codeOf(error), message: messageOf(error) } });
      }
      if (pace) await pace();
      effect = effectIn(await machine.resume(outcome));
    }
    return effect.input as ResultOf<Name>;
  } finally {
    ended = true;
    release();
    machine.delete();
  }
}

function effectIn<Event>({ json, bytes }: Packet): Effect<Event> {
  const effect = unwrap<Effect<Event>>(json);
  if (bytes) Object.assign(effect.input as object, { bytes });
  return effect;
}

const ONLY_WITH_PIPELINE: ProgramName[] = ["values", "teach", "warm-reader", "warm-model"];

/** A memory and a local model only propose, to the pipeline. */
function moduleFor(program: ProgramName, input: unknown): CoreModule {
  const { memory, model } = (input ?? {}) as Partial<InputOf<"action">>;
  return core({
    needsPipeline: Boolean(ONLY_WITH_PIPELINE.includes(program) || memory || model?.traits.local || model?.lazy),
  });
}

/** Rejects as soon as the signal fires, even if the effect ignores it. */
function perform<Event>(effects: Effects, { type, input }: Effect<Event>, context: EffectContext): unknown {
  const { signal } = context;
  signal.throwIfAborted();
  const handler = effects[type as keyof AllEffects];
  if (!handler) throw new PipitError("internal", `Nothing here performs the effect "${type}".`);
  const work = handler(input as never, context);
  return work instanceof Promise ? unlessAborted(work, signal) : work;
}

/** A system error's own code, such as "ENOENT", is kept for the core to act on. */
function codeOf(error: unknown): string {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : "callback-failed";
}

function failure({ code, message }: { code: ErrorCode; message: string }, lastError: unknown): PipitError {
  if (lastError === undefined || message !== messageOf(lastError)) return new PipitError(code, message);
  if (lastError instanceof PipitError) return lastError;
  return new PipitError("callback-failed", message, { cause: lastError });
}
