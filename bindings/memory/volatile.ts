import { PipitError } from "../error.js";
import { HEADER_BYTES } from "./storage-effects.js";
import type { Save, Storage } from "./types.js";

/** A copy, since the caller may use its buffer again. */
export function bytesOf(snapshot: Uint8Array | ArrayBuffer): Uint8Array {
  if (!(snapshot instanceof Uint8Array || snapshot instanceof ArrayBuffer) || snapshot.byteLength === 0) {
    throw new PipitError("invalid-option", "snapshot must be the bytes that memory.snapshot() gave.");
  }
  return snapshot instanceof Uint8Array ? new Uint8Array(snapshot) : new Uint8Array(snapshot.slice(0));
}

/** A store that lasts as long as its memory. Keeping the bytes gives a change that fails a state to go back to. */
export class VolatileStorage implements Storage {
  readonly place: string = "this process";
  #header: Uint8Array = new Uint8Array();
  #frames: Uint8Array[] = [];

  constructor(snapshot?: Uint8Array | ArrayBuffer) {
    if (snapshot === undefined) return;
    const bytes = bytesOf(snapshot);
    this.place = "the snapshot";
    this.#header = bytes.subarray(0, HEADER_BYTES);
    this.#frames = [bytes.subarray(HEADER_BYTES)];
  }

  async read(wanted: Parameters<Storage["read"]>[0]) {
    const { start, end } = wanted(this.#header);
    return { header: this.#header, body: start < end ? this.#between(start, end) : [] };
  }

  async write({ header, frames, start }: Save): Promise<boolean> {
    this.#frames = [...this.#between(HEADER_BYTES, start), ...frames];
    this.#header = header;
    return true;
  }

  lock<T>(work: () => Promise<T>): Promise<T> {
    return work();
  }

  #between(start: number, end: number): Uint8Array[] {
    const parts: Uint8Array[] = [];
    let at = HEADER_BYTES;
    for (const frame of this.#frames) {
      const next = at + frame.length;
      if (at >= start && next <= end) parts.push(frame);
      else if (at < end && next > start) parts.push(frame.subarray(Math.max(start - at, 0), end - at));
      at = next;
    }
    return parts;
  }
}
