// What node/models and web/models provide, as `#model-host`.
import type { ModelFile } from "./types.js";

export interface WritableFile {
  write(bytes: Uint8Array, position: number): void;
  flush(): void;
  close(): void;
}

/** A folder of files, with no subfolders. It is made by the first lock. */
export interface CacheFolder {
  /** Where a file is, which on Node is its path. */
  locate(name: string): string;
  list(): Promise<string[]>;
  /** Undefined when there is no such file. */
  sizeOf(name: string): Promise<number | undefined>;
  readText(name: string): Promise<string | undefined>;
  /** Any number of processes or tabs may have one file open. */
  open(name: string): Promise<ModelFile>;
  /** Creates the file if need be, and keeps what it holds. */
  openForWriting(name: string): Promise<WritableFile>;
  rename(from: string, to: string): Promise<void>;
  /** Does nothing when there is no such file. */
  remove(name: string): Promise<void>;
  /** Gives the function that unlocks, or undefined when another holds the lock. A holder that dies loses it. */
  tryLock(name: string): Promise<(() => Promise<void>) | undefined>;
}

export interface Digest {
  /** The Hub lists a large file's SHA-256, and a small file's git object name. */
  algorithm: "sha256" | "git-sha1";
  hex: string;
}

/** A file of a checkpoint, on the Hub or on disk. */
export interface SourceFile {
  /** Its path in the repository or folder. */
  name: string;
  size: number;
  /** Changes whenever the content does. */
  version: string;
  digest?: Digest;
  stream(start: number, end: number): AsyncIterable<Uint8Array>;
}

export type LocalModel =
  | { type: "gguf"; path: string; open(): Promise<ModelFile> }
  | { type: "checkpoint"; path: string; files: SourceFile[] };

export interface ModelHost {
  environment(name: string): string | undefined;
  /** What `hf auth login` stored, if anything. */
  storedHubToken(): Promise<string | undefined>;
  cacheFolder(cacheDir: string | undefined): Promise<CacheFolder>;
  openBlob(blob: Blob, name: string): Promise<ModelFile>;
  /** What a path or a file URL holds, if anything. */
  findLocal(path: string): Promise<LocalModel | undefined>;
  /** The bytes at a path or a file URL. */
  readFile(path: string): Promise<Uint8Array>;
  /** In a page, the web address that a path stands for. */
  addressOf(path: string): string | undefined;
}
