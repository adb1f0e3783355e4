import { type FileHandle, mkdir, open, realpath, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { PipitError } from "../../bindings/error.js";
import { explain, HEADER_BYTES, sameBytes } from "../../bindings/memory/storage-effects.js";
import type { Save, Storage } from "../../bindings/memory/types.js";
import { lock } from "../lock.js";

const LOCK_PATIENCE_MS = 300_000;
const PIECE_BYTES = 16 << 20;

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

async function readAt(file: FileHandle, start: number, length: number): Promise<Uint8Array> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, start);
  return buffer.subarray(0, bytesRead);
}

/** A write may take fewer bytes than it was given, and say why only on the next. */
async function writeAt(file: FileHandle, start: number, parts: Uint8Array[]): Promise<void> {
  let position = start;
  for (const part of parts) {
    for (let done = 0; done < part.length; ) {
      done += (await file.write(part, done, part.length - done, position + done)).bytesWritten;
    }
    position += part.length;
  }
  await file.datasync();
}

export class FileStorage implements Storage {
  constructor(readonly place: string) {}

  async read(wanted: Parameters<Storage["read"]>[0]) {
    const file = await open(this.place).catch(unlessMissing);
    try {
      const header = file ? await readAt(file, 0, HEADER_BYTES) : new Uint8Array();
      const { start, end } = wanted(header);
      const body: Uint8Array[] = [];
      for (let at = start; file && at < end; ) {
        const piece = await readAt(file, at, Math.min(end - at, PIECE_BYTES));
        if (piece.length === 0) break;
        body.push(piece);
        at += piece.length;
      }
      return { header, body };
    } finally {
      await file?.close();
    }
  }

  async write(save: Save): Promise<boolean> {
    const file = await open(this.place, "r+").catch(unlessMissing);
    let mode = 0o600;
    try {
      if (!sameBytes(file ? await readAt(file, 0, HEADER_BYTES) : new Uint8Array(), save.expected)) return false;
      if (file && !save.rewrites) {
        // The header goes last: until it says so, the new frames do not count.
        await file.truncate(save.start);
        await writeAt(file, save.start, save.frames);
        await writeAt(file, 0, [save.header]).catch(async (error: unknown) => {
          // A header that was written but not synced would make a save that failed count.
          await writeAt(file, 0, [save.expected]).catch(() => {});
          throw error;
        });
        return true;
      }
      mode = (await file?.stat())?.mode ?? mode;
    } finally {
      await file?.close();
    }
    await this.#replace([save.header, ...save.frames], mode);
    return true;
  }

  async lock<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const unlock = await this.#takeLock(signal).catch((error: unknown) => {
      signal?.throwIfAborted();
      throw explain(error, this.place);
    });
    try {
      return await work();
    } finally {
      await unlock();
    }
  }

  /** Where the file is, or will be, when the path is a link to it. */
  async #target(): Promise<string> {
    return (await realpath(this.place).catch(unlessMissing)) ?? this.place;
  }

  async #replace(parts: Uint8Array[], mode: number): Promise<void> {
    const target = await this.#target();
    const draft = `${target}.new`;
    await rm(draft, { force: true });
    const file = await open(draft, "wx", mode);
    try {
      await file.chmod(mode);
      await writeAt(file, 0, parts).finally(() => file.close());
      await rename(draft, target);
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
  }

  async #takeLock(signal?: AbortSignal): Promise<() => Promise<void>> {
    await mkdir(dirname(this.place), { recursive: true });
    // A lock that is lost does no harm, since `write` checks that the store is still as it was read.
    const unlock = await lock(await this.#target(), LOCK_PATIENCE_MS, signal);
    if (unlock) return unlock;
    throw new PipitError("busy", `Another process has been changing the memory in ${this.place} for five minutes.`);
  }
}
