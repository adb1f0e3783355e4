// Moves bytes between a memory's core and its storage.
import type { Handlers } from "../effects/index.js";
import type { StoreEffects } from "../effects/memory.js";
import { messageOf, PipitError } from "../error.js";
import { pacer } from "../pace.js";

import type { Storage } from "./types.js";

export const HEADER_BYTES = 40;
const PIECE_BYTES = 1 << 20;

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

function* piecesOf(body: Uint8Array[]): Generator<Uint8Array, undefined> {
  for (const part of body) {
    for (let at = 0; at < part.length; at += PIECE_BYTES) yield part.subarray(at, at + PIECE_BYTES);
  }
}

/** For one program. `frames` are those of its latest save. */
export function storageEffects(storage: Storage) {
  const frames: Uint8Array[] = [];
  let header: Uint8Array = new Uint8Array();
  let pieces = piecesOf([]);
  const pace = pacer();
  const failed = (error: unknown) => {
    throw explain(error, storage.place);
  };
  const effects: Handlers<StoreEffects> = {
    async "memory.read"(range) {
      const found = await storage.read((now) => (sameBytes(now, header) ? range : { start: 0, end: 0 })).catch(failed);
      header = found.header;
      pieces = piecesOf(found.body);
      return { bytes: header };
    },
    async "memory.next-piece"() {
      await pace();
      return { bytes: pieces.next().value ?? new Uint8Array() };
    },
    "memory.begin-save"() {
      frames.length = 0;
      return { generation: 1 + Math.floor(Math.random() * 2 ** 52) };
    },
    "memory.frame": ({ bytes }) => void frames.push(bytes),
    "memory.write": async ({ bytes, start, rewrites }) => ({
      isSaved: await storage.write({ expected: header, header: bytes, frames, start, rewrites }).catch(failed),
    }),
  };
  return { effects, frames };
}

/** Adds the store's place, and what to do, to an error of the host. */
export function explain(cause: unknown, place: string): PipitError {
  const reason = messageOf(cause);
  const code = (cause as { code?: unknown } | null)?.code;
  if (cause instanceof PipitError) return cause;
  if (code === "ENOSPC" || code === "EDQUOT" || code === "EFBIG" || (cause as Error)?.name === "QuotaExceededError") {
    const message = `There is no room to save the memory in ${place}, so nothing was changed. Free some space.`;
    return new PipitError("storage-full", message, { cause });
  }
  const advice = "Check that it may be read and written, or pass persist: false.";
  return new PipitError("storage-failed", `Could not use the memory in ${place}: ${reason}. ${advice}`, { cause });
}
