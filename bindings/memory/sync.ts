// Moves bytes between a memory's core and its storage.
import { messageOf, PipitError } from "../error.js";
import { pacer } from "../pace.js";
import type { Core } from "./core.js";
import type { Save, Storage } from "./types.js";

export const HEADER_BYTES = 40;
const PIECE_BYTES = 1 << 20;

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

/** Applies what others have saved since the core last read or wrote. Returns the header that it is now level with. */
export async function catchUp(core: Core, storage: Storage): Promise<Uint8Array> {
  try {
    const { header, body } = await storage.read((bytes) => core.call("unread", null, bytes));
    core.call("beginReading", null, header);
    const pace = pacer();
    for (const part of body) {
      for (let at = 0; at < part.length; at += PIECE_BYTES) {
        core.call("read", null, part.subarray(at, at + PIECE_BYTES));
        await pace();
      }
    }
    core.call("endReading", null, header);
    return header;
  } catch (error) {
    core.call("forget");
    throw explain(error, storage.place);
  }
}

export function takeSave(core: Core, whole: boolean): Omit<Save, "expected"> {
  const generation = 1 + Math.floor(Math.random() * 2 ** 52);
  const { rewrites, start } = core.call("beginSaving", { generation, whole });
  const frames: Uint8Array[] = [];
  for (let frame = core.bytes("nextFrame"); frame.length > 0; frame = core.bytes("nextFrame")) frames.push(frame);
  return { header: core.bytes("header"), frames, start, rewrites };
}

/** Adds the store's place, and what to do, to an error of the core or the host. */
export function explain(cause: unknown, place: string): PipitError {
  const reason = messageOf(cause);
  const code = (cause as { code?: unknown } | null)?.code;
  if (code === "store-damaged") {
    const advice = "It was left as it is. Restore a copy, or move it away and add the examples again.";
    return new PipitError(code, `The memory in ${place} is damaged: ${reason}. ${advice}`, { cause });
  }
  if (code === "store-too-new") {
    return new PipitError(code, `The memory in ${place} is too new: ${reason}. Update pipit-agent.`, { cause });
  }
  if (cause instanceof PipitError) return cause;
  if (code === "ENOSPC" || code === "EDQUOT" || code === "EFBIG" || (cause as Error)?.name === "QuotaExceededError") {
    const message = `There is no room to save the memory in ${place}, so nothing was changed. Free some space.`;
    return new PipitError("storage-full", message, { cause });
  }
  const advice = "Check that it may be read and written, or pass persist: false.";
  return new PipitError("storage-failed", `Could not use the memory in ${place}: ${reason}. ${advice}`, { cause });
}
