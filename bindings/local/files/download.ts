import { PipitError } from "../../error.js";
import { ByteReader, Checksum } from "./bytes.js";
import type { Draft } from "./draft.js";
import { requireGgufSignature, requireLoadableSize, SIGNATURE_BYTES } from "./gguf.js";
import type { Digest } from "./host.js";
import { type Connection, displayAddress, get, type Reply } from "./http.js";

export interface RemoteGguf {
  url: URL;
  connection: Connection;
  size?: number;
  digest?: Digest;
}

/** What tells this version of the file from another. Empty when nothing does: then a download cannot be continued. */
function identityOf({ digest }: RemoteGguf, { headers, end }: Reply): string {
  const validator = headers.get("etag") ?? headers.get("last-modified");
  return digest?.hex ?? (validator === null ? "" : `${validator} ${end}`);
}

async function request(file: RemoteGguf, draft: Draft): Promise<Reply> {
  const reply = await get(file.url, file.connection, draft.loaded);
  if (reply.start === 0 || draft.continues(identityOf(file, reply))) return reply;
  reply.close();
  return get(file.url, file.connection);
}

function requireRoom(name: string, size: number, maxMemory: number | undefined): void {
  requireLoadableSize(name, size);
  if (maxMemory === undefined || size <= maxMemory) return;
  const fault = `${name} takes ${size} bytes, more than maxMemory, and was not downloaded.`;
  throw new PipitError("out-of-memory", `${fault} Use a smaller model or quantization, or raise maxMemory.`);
}

/** Copies a GGUF file into the draft. */
export async function download(file: RemoteGguf, draft: Draft, maxMemory?: number): Promise<void> {
  const name = displayAddress(file.url);
  requireRoom(name, file.size ?? 0, maxMemory);
  const checksum = await Checksum.of({ ...file, name });
  const reply = await request(file, draft);
  try {
    const total = file.size ?? reply.end ?? 0;
    requireRoom(name, total, maxMemory);
    const reader = new ByteReader(reply.body);
    let chunk: Uint8Array | undefined = await reader.fill(new Uint8Array(SIGNATURE_BYTES));
    if (reply.start > 0) await draft.resume();
    else {
      // Checked first, so that a wrong answer does not cost the earlier work.
      requireGgufSignature(name, chunk);
      await draft.restart(identityOf(file, reply), total);
    }
    await draft.check(checksum, reply.start > 0);
    for (; chunk; chunk = await reader.next()) {
      requireLoadableSize(name, draft.loaded + chunk.length);
      await draft.add(chunk, chunk);
    }
    await draft.verify();
  } finally {
    reply.close();
  }
}

/** The size of a download before it starts, if the server says. */
export async function downloadSize(file: RemoteGguf): Promise<number | undefined> {
  if (file.size !== undefined) return file.size;
  // Not HEAD, which signed addresses refuse.
  const reply = await get(file.url, file.connection);
  reply.close();
  return reply.end;
}
