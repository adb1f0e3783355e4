import type { CacheFolder } from "../../bindings/local/files/host.js";
import type { ModelFile } from "../../bindings/local/files/types.js";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Each read of a Blob is a trip to another process, so small reads are served from a window of this size. */
const WINDOW_BYTES = 2 ** 20;

/** Works only in a worker. */
export async function openBlob(blob: Blob, name: string): Promise<ModelFile> {
  const reader = new FileReaderSync();
  let window = new Uint8Array();
  let windowStart = 0;
  const bytesFrom = (position: number) => {
    if (position < windowStart || position >= windowStart + window.length) {
      window = new Uint8Array(reader.readAsArrayBuffer(blob.slice(position, position + WINDOW_BYTES)));
      windowStart = position;
    }
    return window.subarray(position - windowStart);
  };
  return {
    name,
    size: blob.size,
    read(target, position) {
      let filled = 0;
      while (filled < target.length && position + filled < blob.size) {
        const part = bytesFrom(position + filled).subarray(0, target.length - filled);
        target.set(part, filled);
        filled += part.length;
      }
      return filled;
    },
    close() {
      window = new Uint8Array();
    },
  };
}

/** Stands in for OPFS where a page has none. Its files last as long as this object, and nobody else sees them. */
export function blobFolder(): CacheFolder {
  const files = new Map<string, Blob[]>();
  const blobOf = (name: string) => (files.has(name) ? new Blob(files.get(name)) : undefined);
  return {
    locate: (name) => name,
    list: async () => [...files.keys()],
    sizeOf: async (name) => blobOf(name)?.size,
    readText: async (name) => blobOf(name)?.text(),
    open: (name) => openBlob(new Blob(files.get(name)), name),
    async openForWriting(name) {
      const parts: Blob[] = [];
      files.set(name, parts);
      // Nothing here is ever resumed, so every write appends.
      return { write: (bytes) => parts.push(new Blob([bytes as BlobPart])), flush() {}, close() {} };
    },
    async rename(from, to) {
      files.set(to, files.get(from) ?? []).delete(from);
    },
    remove: async (name) => void files.delete(name),
    tryLock: async () => async () => {},
  };
}
