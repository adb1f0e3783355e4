import { sameBytes } from "../../bindings/memory/storage-effects.js";
import type { Save, Storage } from "../../bindings/memory/types.js";

/** Each record's key is the place that its bytes would have in a file. */
const BYTES = "bytes";
const HEADER_KEY = 0;

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function headerIn(records: IDBObjectStore): Promise<Uint8Array> {
  return (await resultOf(records.get(HEADER_KEY))) ?? new Uint8Array();
}

/** A store in IndexedDB, whose transactions make each save all or nothing. */
export class DatabaseStorage implements Storage {
  readonly place: string;
  readonly #name: string;
  #database: IDBDatabase | undefined;

  constructor(name: string) {
    this.#name = `pipit-memory:${name}`;
    this.place = `this site's IndexedDB database "${this.#name}"`;
  }

  async read(wanted: Parameters<Storage["read"]>[0]) {
    const records = (await this.#open()).transaction(BYTES).objectStore(BYTES);
    const header = await headerIn(records);
    const { start, end } = wanted(header);
    const body = start < end ? await resultOf(records.getAll(IDBKeyRange.bound(start, end, false, true))) : [];
    return { header, body };
  }

  async write({ expected, header, frames, start, rewrites }: Save): Promise<boolean> {
    const transaction = (await this.#open()).transaction(BYTES, "readwrite", { durability: "strict" });
    const records = transaction.objectStore(BYTES);
    if (!sameBytes(await headerIn(records), expected)) return false;
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => reject(transaction.error);
      try {
        if (rewrites) records.clear();
        let place = start;
        for (const frame of frames) {
          records.put(frame, place);
          place += frame.length;
        }
        records.put(header, HEADER_KEY);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  }

  /** A page that is not served securely has no locks. Its writers then find out in `write`, and try again. */
  lock<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return navigator.locks ? (navigator.locks.request(this.#name, { signal }, work) as Promise<T>) : work();
  }

  async #open(): Promise<IDBDatabase> {
    if (this.#database) return this.#database;
    const request = indexedDB.open(this.#name);
    request.onupgradeneeded = () => request.result.createObjectStore(BYTES);
    const database = await resultOf(request);
    // Lets the site, or the user, delete the database while this page is open.
    database.onversionchange = database.onclose = () => {
      database.close();
      this.#database = undefined;
    };
    this.#database = database;
    return database;
  }
}
