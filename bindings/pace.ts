/** A page counts as blocked from 50 ms, and the piece of work that ends a slice comes on top of this. */
const SLICE_MS = 15;

/** A timer is late by 4 ms in a page, and by a second in a hidden one. */
const breathe = (): Promise<unknown> =>
  (globalThis as { scheduler?: { yield?(): Promise<void> } }).scheduler?.yield?.() ??
  new Promise((resolve) => setTimeout(resolve));

/**
 * For long loops that may never wait. Awaiting the function that it returns lets other work run now and then, and
 * throws once the signal has fired.
 */
export function pacer(signal?: AbortSignal): () => Promise<void> {
  let deadline = Date.now() + SLICE_MS;
  return async () => {
    if (Date.now() < deadline) return;
    await breathe();
    signal?.throwIfAborted();
    deadline = Date.now() + SLICE_MS;
  };
}
