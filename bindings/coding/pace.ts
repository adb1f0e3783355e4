const SLICE_MS = 50;

/**
 * For long loops over a workspace that may answer without ever waiting. Awaiting the function that it returns lets
 * other work run now and then, and throws once the signal has fired.
 */
export function pacer(signal?: AbortSignal): () => Promise<void> {
  let deadline = Date.now() + SLICE_MS;
  return async () => {
    if (Date.now() < deadline) return;
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
    deadline = Date.now() + SLICE_MS;
  };
}
