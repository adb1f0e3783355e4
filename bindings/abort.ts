interface Watch {
  callbacks: Set<() => void>;
  fire(): void;
}

const watches = new WeakMap<AbortSignal, Watch>();

/**
 * Calls `callback` if the signal fires, until the function that this returns is called. All callbacks share one
 * listener: a server may give one signal to thousands of runs, and Node warns of a leak at eleven.
 */
export function onAbort(signal: AbortSignal | undefined, callback: () => void): () => void {
  if (!signal) return () => {};
  const { callbacks, fire } = watches.get(signal) ?? watch(signal);
  callbacks.add(callback);
  return () => {
    if (!callbacks.delete(callback) || callbacks.size > 0) return;
    watches.delete(signal);
    signal.removeEventListener("abort", fire);
  };
}

function watch(signal: AbortSignal): Watch {
  const callbacks = new Set<() => void>();
  const fire = () => {
    for (const callback of [...callbacks]) callback();
  };
  signal.addEventListener("abort", fire);
  watches.set(signal, { callbacks, fire });
  return { callbacks, fire };
}

/** Settles as `work` does, or rejects with the signal's reason as soon as it fires. The work itself goes on. */
export function unlessAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const release = onAbort(signal, () => {
      release();
      reject(signal.reason);
    });
    work.then(resolve, reject).then(release);
    if (signal.aborted) reject(signal.reason);
  });
}
