import { onAbort, unlessAborted } from "./abort.js";
import { encode, unwrap } from "./boundary.js";
import { core } from "./core.js";
import type { CoreModule } from "./core-module.js";
import { type ErrorCode, messageOf, PipitError } from "./error.js";
import { pacer } from "./pace.js";

interface Machine {
  start(program: string, input: string): string;
  resume(outcome: string): string;
  stream(text: string): string;
  delete(): void;
}

interface Effect<Event> {
  type: string;
  input: unknown;
  events: Event[] | null;
}

/** A name alone is a program of the main module. */
export type Program = string | { module: CoreModule; name: string };

export interface EffectContext {
  signal: AbortSignal;
  /** Shows the core a piece of a reply. Returns whether it wants more. */
  onText(text: string): boolean;
}

/** A function for each type of effect. What it returns or throws goes back to the core as the outcome. */
export type Effects = Record<string, (input: never, context: EffectContext) => unknown>;

export interface DriveOptions<Event> {
  signal?: AbortSignal;
  onEvent?: (event: Event) => void;
}

/** Runs one of the core's programs to its end, performing the effects that it asks for. It holds no policy. */
export function drive<Result, Event = never>(
  program: Program,
  input: unknown,
  effects: Effects,
  { signal = new AbortController().signal, onEvent }: DriveOptions<Event> = {},
): Promise<Result> {
  const { module, name } = typeof program === "string" ? { module: core, name: program } : program;
  return module.use(async (api: { Machine: new () => Machine }) => {
    signal.throwIfAborted();
    const machine = new api.Machine();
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
        if (ended) return false;
        const { more, events } = unwrap<{ more: boolean; events: Event[] | null }>(machine.stream(text));
        report(events);
        return more;
      },
    };
    try {
      if (pace) await pace();
      let effect = unwrap<Effect<Event>>(machine.start(name, encode(input)));
      let lastError: unknown;
      for (report(effect.events); effect.type !== "done"; report(effect.events)) {
        if (effect.type === "failed") throw failure(effect.input as { code: ErrorCode; message: string }, lastError);
        let outcome: string;
        try {
          if (pace) await pace();
          outcome = encode({ value: await perform(effects, effect, context) });
        } catch (error) {
          signal.throwIfAborted();
          lastError = error;
          outcome = encode({ error: { code: codeOf(error), message: messageOf(error) } });
        }
        if (pace) await pace();
        effect = unwrap(machine.resume(outcome));
      }
      return effect.input as Result;
    } finally {
      ended = true;
      release();
      machine.delete();
    }
  });
}

/** Rejects as soon as the signal fires, even if the effect ignores it. */
function perform<Event>(effects: Effects, { type, input }: Effect<Event>, context: EffectContext): unknown {
  const { signal } = context;
  signal.throwIfAborted();
  const handler = effects[type];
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
