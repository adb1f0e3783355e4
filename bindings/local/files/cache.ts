// A model's files in the cache: <key>.json describes it, and <key>.part becomes <key>.gguf once it is verified.
import { sha256 } from "hash-wasm";
import { host } from "#model-host";
import { messageOf, PipitError } from "../../error.js";
import type { CacheFolder } from "./host.js";
import type { CachedModel, ModelFileOptions } from "./types.js";

const FORMAT = 1;
const OUR_FILE = /^([\w.-]*-[0-9a-f]{16})\.(?:json|part|gguf)$/;

/** Where an unfinished file stopped. */
export interface Bookmark {
  /** What the source was. Work goes on only from the same one. */
  identity: string;
  /** Bytes of the source that were used, and in all. */
  loaded: number;
  total: number;
  checksum?: number[];
}

export interface CacheRecord {
  name: string;
  /** For a folder on disk, the state of its files. */
  stamp?: string;
  /** Bytes of the GGUF file that are safely stored. */
  size: number;
  /** Absent once the file is complete. */
  bookmark?: Bookmark;
}

export class CacheEntry {
  readonly file: string;
  readonly partFile: string;
  readonly #recordFile: string;

  constructor(
    readonly folder: CacheFolder,
    readonly key: string,
  ) {
    this.file = `${key}.gguf`;
    this.partFile = `${key}.part`;
    this.#recordFile = `${key}.json`;
  }

  /** The entry for `identity`. Its files are named after `name` too, for people who look in the folder. */
  static async of(name: string, identity: unknown[], options: ModelFileOptions): Promise<CacheEntry> {
    const label = (name.split(/[\\/]/).at(-1) ?? "").replace(/\.gguf$/i, "").replace(/[^\w.-]+/g, "-");
    const hash = await sha256(JSON.stringify(identity));
    return new CacheEntry(await host.cacheFolder(options.cacheDir), `${label.slice(0, 80)}-${hash.slice(0, 16)}`);
  }

  /** A record that a crash tore counts as none, and the model is fetched again. */
  async read(): Promise<CacheRecord | undefined> {
    const record = parseRecord(await this.folder.readText(this.#recordFile));
    if (record && record.format > FORMAT) {
      const where = this.folder.locate(this.#recordFile);
      throw new PipitError("store-too-new", `A newer Pipit wrote ${where}. Upgrade, or pass another cacheDir.`);
    }
    return record;
  }

  async write(record: CacheRecord): Promise<void> {
    await this.folder.remove(this.#recordFile);
    const file = await this.folder.openForWriting(this.#recordFile);
    try {
      file.write(new TextEncoder().encode(JSON.stringify({ format: FORMAT, ...record })), 0);
    } finally {
      file.close();
    }
  }

  async isComplete(stamp?: string): Promise<boolean> {
    const record = await this.read();
    if (!record || record.bookmark || record.stamp !== stamp) return false;
    return record.size === (await this.folder.sizeOf(this.file));
  }

  async remove(): Promise<void> {
    for (const name of [this.file, this.partFile, this.#recordFile]) await this.folder.remove(name);
  }
}

function parseRecord(text: string | undefined): (CacheRecord & { format: number }) | undefined {
  try {
    const record = JSON.parse(text ?? "");
    return Number.isInteger(record.format) ? record : undefined;
  } catch {
    return undefined;
  }
}

/** Does `work`, and turns a failure of the disk or of OPFS into a `PipitError`. */
export async function usingStorage<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    signal?.throwIfAborted();
    const { name, code, syscall } = (cause ?? {}) as NodeJS.ErrnoException;
    if (!syscall && !(cause instanceof DOMException)) throw cause;
    if (name === "QuotaExceededError" || code === "ENOSPC" || code === "EDQUOT") {
      const advice = "Free some space, remove other models with clearModels(), or pass another cacheDir.";
      throw new PipitError("storage-full", `There is no room to store the model. ${advice}`, { cause });
    }
    const advice = "Check that the place can be read and written, or pass another cacheDir.";
    throw new PipitError("storage-failed", `Could not use a model's files: ${messageOf(cause)}. ${advice}`, { cause });
  }
}

async function entriesIn(cacheDir: string | undefined): Promise<CacheEntry[]> {
  const folder = await host.cacheFolder(cacheDir);
  const keys = (await folder.list()).flatMap((name) => OUR_FILE.exec(name)?.[1] ?? []);
  return [...new Set(keys)].sort().map((key) => new CacheEntry(folder, key));
}

/** The models in the cache, unfinished ones included. */
export function listModels({ cacheDir }: { cacheDir?: string } = {}): Promise<CachedModel[]> {
  return usingStorage(undefined, async () => {
    const models: CachedModel[] = [];
    for (const entry of await entriesIn(cacheDir)) {
      const record = await entry.read();
      if (record) models.push({ name: record.name, size: record.size, complete: await entry.isComplete(record.stamp) });
    }
    return models;
  });
}

/** Removes the model that `listModels` gives as `name`, or else all of them. Other files in the folder stay. */
export function clearModels({ cacheDir, name }: { cacheDir?: string; name?: string } = {}): Promise<void> {
  return usingStorage(undefined, async () => {
    const busy: string[] = [];
    for (const entry of await entriesIn(cacheDir)) {
      const record = await entry.read();
      if (name !== undefined && record?.name !== name) continue;
      const unlock = await entry.folder.tryLock(entry.key);
      if (unlock) await entry.remove().finally(unlock);
      else busy.push(record?.name ?? entry.key);
    }
    if (busy.length > 0) {
      throw new PipitError("busy", `Still being fetched, and so kept: ${busy.join(", ")}. Stop that and clear again.`);
    }
  });
}
