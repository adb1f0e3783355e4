import type { CacheFolder, WritableFile } from "../../bindings/local/files/host.js";
import type { ModelFile } from "../../bindings/local/files/types.js";
import { openBlob } from "./blob.js";

// TypeScript's DOM library lacks what only workers have, and `move`.
export interface AccessHandle {
  read(target: Uint8Array, options: { at: number }): number;
  write(bytes: Uint8Array, options: { at: number }): number;
  getSize(): number;
  truncate(size: number): void;
  flush(): void;
  close(): void;
}
export interface FileHandle extends FileSystemFileHandle {
  createSyncAccessHandle(options?: { mode: "read-only" }): Promise<AccessHandle>;
  move(folder: FileSystemDirectoryHandle, name: string): Promise<void>;
}
declare const FileSystemSyncAccessHandle: { prototype: object };

/** Gives undefined for a file that is not there, or that changed while it was read. */
function ifPresent<T>(pending: Promise<T>): Promise<T | undefined> {
  return pending.catch((error: DOMException) => {
    if (error.name === "NotFoundError" || error.name === "NotReadableError") return undefined;
    throw error;
  });
}

async function openShared(file: FileHandle): Promise<ModelFile> {
  // Where an access handle has no read-only mode, it would lock other tabs out.
  if (!("mode" in FileSystemSyncAccessHandle.prototype)) return openBlob(await file.getFile(), file.name);
  const handle = await file.createSyncAccessHandle({ mode: "read-only" });
  return {
    name: file.name,
    size: handle.getSize(),
    read: (target, at) => handle.read(target, { at }),
    close: () => handle.close(),
  };
}

async function openForWriting(file: FileHandle): Promise<WritableFile> {
  const handle = await file.createSyncAccessHandle();
  return {
    write(bytes, at) {
      // Some browsers report a full disk only by the count.
      if (handle.write(bytes, { at }) !== bytes.length) throw new DOMException("Short write", "QuotaExceededError");
    },
    flush: () => handle.flush(),
    close: () => handle.close(),
  };
}

function tryLock(name: string): Promise<(() => Promise<void>) | undefined> {
  return new Promise((resolve, reject) => {
    const released = navigator.locks.request(name, { ifAvailable: true }, (lock) => {
      if (!lock) return resolve(undefined);
      return new Promise<void>((release) =>
        resolve(async () => {
          release();
          await released;
        }),
      );
    });
    released.catch(reject);
  });
}

export async function opfsFolder(root: FileSystemDirectoryHandle, path: string): Promise<CacheFolder> {
  const parts = path.split("/").filter(Boolean);
  let folder = root;
  for (const part of parts) folder = await folder.getDirectoryHandle(part, { create: true });
  const locate = (name: string) => [...parts, name].join("/");
  const handle = (name: string, create = false) => folder.getFileHandle(name, { create }) as Promise<FileHandle>;
  const file = async (name: string) => (await handle(name)).getFile();
  return {
    locate,
    async list() {
      const names: string[] = [];
      for await (const name of folder.keys()) names.push(name);
      return names;
    },
    sizeOf: async (name) => (await ifPresent(file(name)))?.size,
    readText: (name) => ifPresent(file(name).then((found) => found.text())),
    open: async (name) => openShared(await handle(name)),
    openForWriting: async (name) => openForWriting(await handle(name, true)),
    rename: async (from, to) => (await handle(from)).move(folder, to),
    remove: (name) => ifPresent(folder.removeEntry(name)),
    tryLock: (name) => tryLock(`pipit:${locate(name)}`),
  };
}
