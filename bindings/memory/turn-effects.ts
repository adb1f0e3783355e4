// Lets a memory's programs take turns, among themselves and with other processes.
import type { Handlers } from "../effects/index.js";
import type { TurnEffects } from "../effects/memory.js";
import type { Storage } from "./types.js";

/** Does `work` when it is allowed to, as `Storage.lock` does. */
export type Guard = (work: () => Promise<void>) => Promise<unknown>;

/** A guard whose work is done one at a time, in order. */
export function queue() {
  let last: Promise<unknown> = Promise.resolve();
  return <T>(work: () => Promise<T>): Promise<T> => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}

/** Stays inside a guard from `take` until `release`, which does nothing when it is not inside. */
function holder(guard: Guard) {
  let leave: (() => Promise<unknown>) | undefined;
  return {
    take: () =>
      new Promise<void>((taken, failed) => {
        const left = guard(
          () =>
            new Promise((end) => {
              leave = () => {
                leave = undefined;
                end();
                return left;
              };
              taken();
            }),
        );
        left.catch(failed);
      }),
    release: async () => void (await leave?.()),
  };
}

/** For one program. Call `release` when it has ended. `check` throws when it must not go on. */
export function turnEffects(inTurn: Guard, storage: Storage, signal: AbortSignal | undefined, check: () => void) {
  const turn = holder(inTurn);
  const lock = holder((work) => storage.lock(work, signal));
  const effects: Handlers<TurnEffects> = {
    "memory.take-turn": () => turn.take().then(check),
    "memory.leave-turn": turn.release,
    "memory.lock": lock.take,
    "memory.unlock": lock.release,
    "memory.back-off": ({ mostMs }) => new Promise((resolve) => setTimeout(resolve, Math.random() * mostMs)),
  };
  return { effects, release: () => lock.release().finally(turn.release) };
}
