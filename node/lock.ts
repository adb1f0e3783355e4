import { setTimeout as sleep } from "node:timers/promises";

/** A lock that has not been refreshed for this long belongs to a process that died. */
export const STALE_LOCK_MS = 10_000;

export type Unlock = () => Promise<void>;

/**
 * Takes the lock that processes share for `path`, or gives undefined if another still holds it after `patienceMs`.
 * A holder that sleeps may lose its lock unawares, so what a lock guards must survive that.
 */
export async function lock(path: string, patienceMs = 0, signal?: AbortSignal): Promise<Unlock | undefined> {
  // Loaded late, because it installs exit handlers.
  const { default: lockfile } = await import("proper-lockfile");
  // The default for a lost lock is to crash the process.
  const options = { realpath: false, stale: STALE_LOCK_MS, update: 1000, onCompromised() {} };
  for (const deadline = Date.now() + patienceMs; ; ) {
    signal?.throwIfAborted();
    try {
      const unlock = await lockfile.lock(path, options);
      return () => unlock().catch(() => {});
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    if (Date.now() >= deadline) return undefined;
    await sleep(5 + Math.random() * 40);
  }
}
