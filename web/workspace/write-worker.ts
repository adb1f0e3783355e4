// Writes files of the origin's private file system through an access handle, which only a worker may have.
// It imports nothing, so that it runs wherever it is served.
import type { AccessHandle, FileHandle } from "../models/opfs.js";
import type { WriteReply, WriteRequest } from "./write.js";

function replace(handle: AccessHandle, bytes: Uint8Array): void {
  // This takes the room first. Some browsers report a full disk only by the count.
  handle.truncate(bytes.length);
  if (handle.write(bytes, { at: 0 }) !== bytes.length) throw new DOMException("Short write", "QuotaExceededError");
  handle.flush();
}

async function write({ path, bytes }: WriteRequest): Promise<void> {
  let folder = await navigator.storage.getDirectory();
  for (const part of path.slice(0, -1)) folder = await folder.getDirectoryHandle(part);
  const file = (await folder.getFileHandle(path.at(-1) ?? "")) as FileHandle;
  const handle = await file.createSyncAccessHandle();
  try {
    const old = new Uint8Array(handle.getSize());
    handle.read(old, { at: 0 });
    try {
      replace(handle, bytes);
    } catch (error) {
      replace(handle, old);
      throw error;
    }
  } finally {
    handle.close();
  }
}

self.onmessage = async ({ data }: MessageEvent<WriteRequest>) => {
  const reply: WriteReply = await write(data).then(
    () => undefined,
    ({ name, message }: Error) => ({ name, message }),
  );
  self.postMessage(reply);
};
