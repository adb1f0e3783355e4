import type { Checksum } from "./bytes.js";
import type { Bookmark, CacheEntry, CacheRecord } from "./cache.js";
import type { WritableFile } from "./host.js";
import type { ModelProgress, ResolveOptions } from "./types.js";

/** The most that a killed process has to fetch again. */
const BOOKMARK_BYTES = 64 * 2 ** 20;
const PROGRESS_MS = 100;

/**
 * A GGUF file on its way into the cache. Its owner holds the entry's lock.
 * The same source always gives the same bytes, so what lies past a bookmark is simply written over.
 */
export class Draft {
  /** Covers the source file now being read. */
  #checksum: Checksum | undefined;
  #file: WritableFile | undefined;
  #savedAt = 0;
  #reportedAt = Number.NEGATIVE_INFINITY;

  private constructor(
    private readonly entry: CacheEntry,
    private readonly record: CacheRecord & { bookmark: Bookmark },
    private readonly phase: ModelProgress["phase"],
    private readonly options: ResolveOptions,
  ) {}

  static async open(
    entry: CacheEntry,
    { name, stamp, phase }: { name: string; stamp?: string; phase: ModelProgress["phase"] },
    options: ResolveOptions,
  ): Promise<Draft> {
    const { size = 0, bookmark } = (await entry.read()) ?? {};
    const usable = bookmark && size <= ((await entry.folder.sizeOf(entry.partFile)) ?? -1);
    const progress = usable ? { size, bookmark } : { size: 0, bookmark: { identity: "", loaded: 0, total: 0 } };
    return new Draft(entry, { name, stamp, ...progress }, phase, options);
  }

  /** Bytes of the source used so far, in this attempt and earlier ones. */
  get loaded(): number {
    return this.record.bookmark.loaded;
  }

  /** Whether earlier work came from this source. An empty identity matches nothing. */
  continues(identity: string): boolean {
    return identity !== "" && identity === this.record.bookmark.identity;
  }

  async resume(): Promise<void> {
    this.#savedAt = this.loaded;
    this.#file = await this.entry.folder.openForWriting(this.entry.partFile);
  }

  async restart(identity: string, total: number): Promise<void> {
    await this.entry.remove();
    Object.assign(this.record, { size: 0, bookmark: { identity, loaded: 0, total } });
    await this.entry.write(this.record);
    await this.resume();
  }

  /** Checks what `add` is given from now on. `midway` says that earlier work stopped inside this source file. */
  async check(checksum: Checksum | undefined, midway: boolean): Promise<void> {
    this.#checksum = checksum;
    if (checksum && midway && !checksum.restore(this.record.bookmark.checksum ?? [])) await this.verify();
  }

  /** Stores `output`, which the next bytes of the source became. */
  async add(source: Uint8Array, output: Uint8Array): Promise<void> {
    // All that can stop the work comes first, so that no bookmark falls between a file's last byte and `verify`.
    if (this.loaded - this.#savedAt >= BOOKMARK_BYTES) await this.#save();
    if (performance.now() - this.#reportedAt >= PROGRESS_MS) this.#report();
    this.options.signal?.throwIfAborted();
    this.#file?.write(output, this.record.size);
    this.#checksum?.update(source);
    this.record.size += output.length;
    this.record.bookmark.loaded += source.length;
  }

  /** Ends a source file. If it was not the expected one, all work is thrown away. */
  async verify(): Promise<void> {
    const mismatch = this.#checksum?.mismatch();
    this.#checksum = undefined;
    if (mismatch) await this.reject(mismatch);
  }

  async reject(error: Error): Promise<never> {
    this.#close();
    await this.entry.remove();
    throw error;
  }

  /** Ends the writing, and opens what was written for a last check. */
  async seal() {
    this.#file?.flush();
    this.#close();
    return this.entry.folder.open(this.entry.partFile);
  }

  async publish(): Promise<void> {
    const { bookmark, ...complete } = this.record;
    await this.entry.write(complete);
    await this.entry.folder.rename(this.entry.partFile, this.entry.file);
    bookmark.total = bookmark.loaded;
    this.#report();
  }

  /** Keeps the work for the next attempt, if there is room to say where it stopped. */
  async suspend(): Promise<void> {
    if (this.#file) await this.#save().catch(() => {});
    this.#close();
  }

  async #save(): Promise<void> {
    this.#file?.flush();
    if (this.#checksum) this.record.bookmark.checksum = this.#checksum.save();
    await this.entry.write(this.record);
    this.#savedAt = this.loaded;
  }

  #report(): void {
    this.#reportedAt = performance.now();
    const { loaded, total } = this.record.bookmark;
    this.options.onProgress?.({ phase: this.phase, name: this.record.name, loaded, total });
  }

  #close(): void {
    this.#file?.close();
    this.#file = undefined;
  }
}
