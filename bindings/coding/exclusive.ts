import { unlessAborted } from "../abort.js";
import type { EffectContext, Effects } from "../drive.js";
import { messageOf, PipitError } from "../error.js";
import type { Workspace } from "./workspace.js";

/** An abort does not stop these at once, so the turn lasts until they have settled. */
const WRITING_EFFECTS = [
  "write",
  "remove",
  "store",
  "discard",
  "git-checkpoint",
  "git-commit",
  "git-drop",
  "command",
] satisfies (keyof Effects)[];

/** For each project, what the next writer waits for. */
const queues = new Map<string, Promise<unknown>>();

/** Does `work` while nothing else changes the project. It must use the copy of `effects` that it is given.
 * After an abort, `settled` waits for a write that was under way. */
export async function exclusively<T>(
  workspace: Workspace,
  effects: Effects,
  signal: AbortSignal | undefined,
  work: (effects: Effects, settled: () => Promise<unknown>) => Promise<T>,
): Promise<T> {
  const previous = queues.get(workspace.id) ?? Promise.resolve();
  const { promise: left, resolve: leave } = Promise.withResolvers<void>();
  const turn = Promise.all([previous, left]).then(() => {
    if (queues.get(workspace.id) === turn) queues.delete(workspace.id);
  });
  queues.set(workspace.id, turn);

  let writing: unknown;
  const watched = { ...effects };
  for (const type of WRITING_EFFECTS) {
    const watch = (input: never, context: EffectContext) => (writing = effects[type]?.(input, context));
    Object.assign(watched, { [type]: watch });
  }
  const settled = () => Promise.allSettled([writing]);
  let unlock: (() => unknown) | undefined;
  try {
    await unlessAborted(previous, signal);
    unlock = await workspace.lock?.({ signal: signal ?? new AbortController().signal }).catch((cause) => {
      if (cause instanceof PipitError || signal?.aborted) throw cause;
      throw new PipitError("storage-failed", `Pipit's storage for this project cannot be used: ${messageOf(cause)}`, {
        cause,
      });
    });
    return await work(watched, settled);
  } finally {
    await settled();
    await Promise.allSettled([unlock?.()]);
    leave();
  }
}
