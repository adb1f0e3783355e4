import { closeSync, constants, fstatSync, fsyncSync, openSync, readSync, writeSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { CacheFolder, WritableFile } from "../../bindings/local/files/host.js";
import type { ModelFile } from "../../bindings/local/files/types.js";
import { lock } from "../lock.js";

/** Node refuses a read of 2 GiB or more. */
const MAX_READ_BYTES = 2 ** 30;

/** Gives undefined in place of an error that only says there is no such file. */
export function ifPresent<T>(pending: Promise<T>): Promise<T | undefined> {
  return pending.catch((error: NodeJS.ErrnoException) => {
    if (["ENOENT", "ENOTDIR", "ENAMETOOLONG"].includes(error.code ?? "")) return undefined;
    throw error;
  });
}

/** Closing twice must not close whichever file has since been given the number. */
function closer(descriptor: number): () => void {
  let open = true;
  return () => {
    if (open) closeSync(descriptor);
    open = false;
  };
}

export async function openFile(path: string): Promise<ModelFile> {
  const descriptor = openSync(path, "r");
  return {
    name: path,
    path,
    size: fstatSync(descriptor).size,
    read(target, position) {
      let filled = 0;
      for (let count = 1; count > 0 && filled < target.length; filled += count) {
        count = readSync(
          descriptor,
          target,
          filled,
          Math.min(target.length - filled, MAX_READ_BYTES),
          position + filled,
        );
      }
      return filled;
    },
    close: closer(descriptor),
  };
}

async function openForWriting(path: string): Promise<WritableFile> {
  const descriptor = openSync(path, constants.O_WRONLY | constants.O_CREAT);
  return {
    write(bytes, position) {
      for (let done = 0; done < bytes.length; ) {
        done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
      }
    },
    flush: () => fsyncSync(descriptor),
    close: closer(descriptor),
  };
}

export function diskFolder(folder: string): CacheFolder {
  const locate = (name: string) => join(folder, name);
  return {
    locate,
    list: async () => (await ifPresent(readdir(folder))) ?? [],
    sizeOf: async (name) => (await ifPresent(stat(locate(name))))?.size,
    readText: (name) => ifPresent(readFile(locate(name), "utf8")),
    open: (name) => openFile(locate(name)),
    openForWriting: (name) => openForWriting(locate(name)),
    rename: (from, to) => rename(locate(from), locate(to)),
    remove: (name) => rm(locate(name), { force: true }),
    async tryLock(name) {
      await mkdir(folder, { recursive: true });
      // A holder that loses the lock writes the same bytes to the same places as the next one.
      return lock(locate(name));
    },
  };
}
