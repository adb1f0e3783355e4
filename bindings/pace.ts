/** A page counts as blocked from 50 ms, and the piece of work that ends a slice comes on top of this. */
const SLICE_MS = 8;

/** One for all loops, since several may run within one task. */
let breathedAt = Number.NEGATIVE_INFINITY;

/** Timers are late by 4 ms in a page, and by a second in a hidden one, which has nothing to draw. */
function breathe(): Promise<unknown> | undefined {
  const { scheduler } = globalThis as { scheduler?: { yield?(): Promise<void> } };
  if (scheduler?.yield) return scheduler.yield();
  if (globalThis.document?.hidden) return undefined;
  return new Promise((resolve) => (globalThis.setImmediate ?? setTimeout)(resolve));
}

/**
 * For long work that may never wait. Awaiting the function that it returns lets other work run now and then, and
 * throws once the signal has fired.
 */
export function pacer(signal?: AbortSignal): () => Promise<void> {
  return async () => {
    if (performance.now() - breathedAt >= SLICE_MS) {
      await breathe();
      breathedAt = performance.now();
    }
    signal?.throwIfAborted();
  };
}
