import { createHash } from "node:crypto";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import type { WorkspaceStorage } from "../../bindings/coding/workspace.js";
import { PipitError } from "../../bindings/error.js";
import { lock, STALE_LOCK_MS } from "../lock.js";
import { bytesOf, replaceFile, temporaryBeside } from "./files.js";

const TEMPORARY_NAME = /^\.pipit-[0-9a-f]+\.tmp/;

/** Not the cache: the journal may hold the only copy of a file. */
export function defaultStateFolder(): string {
  const { PIPIT_STATE, XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  return PIPIT_STATE || join(XDG_STATE_HOME || LOCALAPPDATA || join(homedir(), ".local", "state"), "pipit");
}

/** Pipit's private folder for one project. Only its owner may read it, since it holds copies of the project's files. */
export class ProjectState implements WorkspaceStorage {
  readonly folder: string;

  constructor(stateFolder: string, root: string) {
    this.folder = resolve(stateFolder, "projects", createHash("sha256").update(root).digest("hex").slice(0, 24));
  }

  async read(key: string): Promise<Uint8Array | undefined> {
    return bytesOf(join(this.folder, key));
  }

  async write(key: string, bytes: Uint8Array): Promise<void> {
    await this.#create();
    await replaceFile(join(this.folder, key), bytes);
  }

  remove(key: string): Promise<void> {
    return rm(join(this.folder, key), { force: true });
  }

  /** A path for a short-lived file here. */
  async scratchFile(): Promise<string> {
    await this.#create();
    return temporaryBeside(join(this.folder, "scratch"));
  }

  /** Notes a temporary file about to be made in the project, so that a crash does not leave it there for good. */
  async expectTemporary(file: string): Promise<void> {
    await this.#create();
    await writeFile(join(this.folder, "temporary"), file);
  }

  async lock(signal: AbortSignal): Promise<() => Promise<void>> {
    await this.#create();
    // The journal's checks still keep files safe if the lock is lost.
    const unlock = await lock(join(this.folder, "project"), 1.5 * STALE_LOCK_MS, signal);
    if (unlock) return this.#tidy().then(() => unlock);
    throw new PipitError("busy", "Another Pipit process is changing this project. Try again when it has finished.");
  }

  /** Removes what a process that was killed left behind. */
  async #tidy(): Promise<void> {
    const here = (await readdir(this.folder).catch(() => [])).map((name) => join(this.folder, name));
    const inProject = bytesOf(join(this.folder, "temporary"))?.toString() ?? "";
    const leftovers = [inProject, ...here].filter((file) => TEMPORARY_NAME.test(basename(file)));
    await Promise.allSettled(leftovers.map((file) => rm(file, { force: true })));
  }

  #create(): Promise<unknown> {
    return mkdir(this.folder, { recursive: true, mode: 0o700 });
  }
}
