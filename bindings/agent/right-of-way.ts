// A model serves one request at a time, so work that is done ahead stops when a run starts.
import { onAbort } from "../abort.js";

const workingAhead = new WeakMap<object, Set<AbortController>>();

/** Does `work` with a signal that fires when a run of `model` starts. It then resolves, whatever was left undone. */
export async function untilRunStarts(
  model: object,
  signal: AbortSignal | undefined,
  work: (stop: AbortSignal) => Promise<void>,
): Promise<void> {
  const stop = new AbortController();
  const stops = workingAhead.get(model) ?? new Set();
  workingAhead.set(model, stops.add(stop));
  const release = onAbort(signal, () => stop.abort(signal?.reason));
  try {
    await work(stop.signal);
  } catch (error) {
    if (signal?.aborted || !stop.signal.aborted) throw error;
  } finally {
    stops.delete(stop);
    release();
  }
}

export function announceRun(model: object | undefined): void {
  for (const stop of (model && workingAhead.get(model)) ?? []) stop.abort();
}
