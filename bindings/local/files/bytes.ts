import { createSHA1, createSHA256, type IHasher } from "hash-wasm";
import { PipitError } from "../../error.js";
import type { Digest } from "./host.js";

/** Cuts a stream into runs of the lengths asked for. */
export class ByteReader {
  readonly #chunks: AsyncIterator<Uint8Array>;
  #rest: Uint8Array = new Uint8Array();

  constructor(chunks: AsyncIterable<Uint8Array>) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  /** Fills `target`, and returns the filled part, which is short only at the end of the stream. */
  async fill(target: Uint8Array): Promise<Uint8Array> {
    let filled = 0;
    while (filled < target.length) {
      const chunk = await this.next();
      if (!chunk) break;
      const used = chunk.subarray(0, target.length - filled);
      target.set(used, filled);
      filled += used.length;
      this.#rest = chunk.subarray(used.length);
    }
    return target.subarray(0, filled);
  }

  /** Whatever has arrived, or undefined at the end. */
  async next(): Promise<Uint8Array | undefined> {
    const rest = this.#rest;
    this.#rest = new Uint8Array();
    return rest.length > 0 ? rest : (await this.#chunks.next()).value;
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }
}

/** Checks a file against its digest as it streams. Unlike the platforms' own hashes, it can be saved half way. */
export class Checksum {
  private constructor(
    private readonly name: string,
    private readonly expected: string,
    private readonly hasher: IHasher,
  ) {}

  /** Undefined for a file with no digest. */
  static async of(file: { name: string; size?: number; digest?: Digest }): Promise<Checksum | undefined> {
    if (!file.digest) return undefined;
    const isGit = file.digest.algorithm === "git-sha1";
    const hasher = await (isGit ? createSHA1() : createSHA256());
    if (isGit) hasher.update(`blob ${file.size}\0`);
    return new Checksum(file.name, file.digest.hex.toLowerCase(), hasher);
  }

  update(bytes: Uint8Array): void {
    this.hasher.update(bytes);
  }

  save(): number[] {
    return [...this.hasher.save()];
  }

  /** False when another version of the library saved it. */
  restore(state: number[]): boolean {
    try {
      this.hasher.load(Uint8Array.from(state));
      return true;
    } catch {
      return false;
    }
  }

  /** The error to throw if the bytes were not the expected ones. */
  mismatch(): PipitError | undefined {
    const actual = this.hasher.digest();
    if (actual === this.expected) return undefined;
    const fault = `${this.name} arrived with the hash ${actual}, not ${this.expected}, and was not kept.`;
    return new PipitError("download-failed", `${fault} Try again. If that fails too, the server has another file.`);
  }
}
