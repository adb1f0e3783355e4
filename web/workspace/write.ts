// Replaces a file's bytes, so that a failure leaves the old ones.

/** Safari cannot post a handle, so the file is named by its path from the root. */
export type WriteRequest = { path: string[]; bytes: Uint8Array };
export type WriteReply = { name: string; message: string } | undefined;

/** The browser writes to a copy, and swaps it in on closing. */
async function writeByStream(file: FileSystemFileHandle, bytes: Uint8Array): Promise<void> {
  const stream = await file.createWritable();
  try {
    // This takes the room first. When it runs out during a write, Chromium often reports some other error.
    await stream.truncate(bytes.length);
    await stream.write(bytes as Uint8Array<ArrayBuffer>);
    await stream.close();
  } catch (error) {
    await Promise.allSettled([stream.abort()]);
    throw error;
  }
}

let worker: Worker | undefined;
/** Writes take turns, since an access handle locks its file. */
let queue: Promise<unknown> = Promise.resolve();

async function writeInWorker(file: FileSystemFileHandle, bytes: Uint8Array): Promise<void> {
  const path = await (await navigator.storage.getDirectory()).resolve(file);
  if (!path) throw new Error("this browser can write only to its own storage.");
  worker ??= new Worker(new URL("./write-worker.js", import.meta.url), { type: "module" });
  const writer = worker;
  return new Promise((resolve, reject) => {
    writer.onmessage = ({ data }: MessageEvent<WriteReply>) =>
      data ? reject(new DOMException(data.message, data.name)) : resolve();
    writer.onerror = () => {
      worker = undefined;
      reject(new Error("its worker did not load. Serve Pipit's files from the page's own origin."));
    };
    writer.postMessage({ path, bytes } satisfies WriteRequest);
  });
}

export function writeFile(file: FileSystemFileHandle, bytes: Uint8Array): Promise<void> {
  // Safari has streams only from version 26.
  if (typeof file.createWritable === "function") return writeByStream(file, bytes);
  // A copy, since a view would be posted with all of its buffer.
  const own = new Uint8Array(bytes);
  const written = queue.then(() => writeInWorker(file, own));
  queue = written.catch(() => undefined);
  return written;
}
