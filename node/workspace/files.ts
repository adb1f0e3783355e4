import { randomBytes } from "node:crypto";
import {
  constants,
  type Dirent,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { access, mkdir, open, rename, rm } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Entry } from "../../bindings/coding/workspace.js";
import { messageOf, PipitError } from "../../bindings/error.js";

const MAX_LINKS = 40;

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code ?? "";

/** Undefined when the path leads to nothing. */
export function unlessMissing<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(codeOf(error))) return undefined;
    throw error;
  }
}

// Reads are synchronous because a walk makes tens of thousands, and the thread pool is ten times slower at that.
export const statOf = (file: string) => unlessMissing(() => lstatSync(file, { throwIfNoEntry: false }));
// Reading a named pipe, which some tools put in the place of .env, would wait for ever.
export const bytesOf = (file: string) =>
  unlessMissing(() => (statSync(file).isFile() ? readFileSync(file) : undefined));

export function kindOf(entry: Dirent | Stats): Entry["kind"] {
  if (entry.isFile()) return "file";
  return entry.isDirectory() ? "folder" : "other";
}

/** Like `realpath`, also for a file that is not there yet and for a link to one. */
export function destination(path: string, links = 0): string {
  const real = unlessMissing(() => realpathSync.native(path));
  if (real !== undefined) return real;
  if (dirname(path) === path) return path;
  const file = join(destination(dirname(path), links), basename(path));
  if (!statOf(file)?.isSymbolicLink()) return file;
  if (links > MAX_LINKS) throw new Error(`${basename(path)} is a loop of links.`);
  return destination(resolve(dirname(file), readlinkSync(file)), links + 1);
}

/** The path from `folder` to `file`, with "/", or undefined when the file is not inside it. */
export function pathInside(folder: string, file: string): string | undefined {
  const path = relative(folder, file);
  const parts = path.split(sep);
  return parts[0] === ".." || isAbsolute(path) ? undefined : parts.join("/");
}

export const temporaryBeside = (file: string) => join(dirname(file), `.pipit-${randomBytes(6).toString("hex")}.tmp`);

interface Replacement {
  temporary?: string;
  /** May throw to call it off, once the new bytes are ready in `temporary`. */
  confirm?(): void;
  /** For a file that is not there yet. */
  mode?: number;
}

/** Replaces a file wholly or not at all, keeping its mode and, where allowed, its owner. */
export async function replaceFile(file: string, bytes: Uint8Array, options: Replacement = {}): Promise<void> {
  const { temporary = temporaryBeside(file), confirm, mode } = options;
  const old = statOf(file);
  try {
    // A rename would replace a read-only file without a word.
    if (old) await access(file, constants.W_OK);
    await mkdir(dirname(file), { recursive: true });
    await writeLike(old, temporary, bytes, old?.mode ?? mode);
    confirm?.();
    await rename(temporary, file);
  } catch (cause) {
    await rm(temporary, { force: true }).catch(() => {});
    if (!["ENOSPC", "EDQUOT"].includes(codeOf(cause))) throw cause;
    throw new PipitError("storage-full", `The disk is full: ${messageOf(cause)}. Free some space.`, { cause });
  }
}

async function writeLike(old: Stats | undefined, file: string, bytes: Uint8Array, mode?: number): Promise<void> {
  const handle = await open(file, "wx", mode === undefined ? 0o666 : 0o600);
  try {
    await handle.writeFile(bytes);
    if (old) await handle.chown(old.uid, old.gid).catch(() => {});
    if (mode !== undefined) await handle.chmod(mode);
    await handle.sync();
  } finally {
    await handle.close();
  }
}
