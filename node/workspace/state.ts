import { createHash, randomUUID } from "node:crypto";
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
  /** What this object wrote to the file "owner" when it took the lock, while it believes that it holds it. */
  #claim: string | undefined;

  constructor(stateFolder: string, root: string) {
    this.folder = resolve(stateFolder, "projects", createHash("sha256").update(root).digest("hex").slice(0, 24));
  }

  async read(key: string): Promise<Uint8Array | undefined> {
    return bytesOf(join(this.folder, key));
  }

  async write(key: string, bytes: Uint8Array): Promise<void> {
    await this.#create();
    await replaceFile(join(this.folder, key), bytes, { confirm: () => this.checkLock() });
  }

  async remove(key: string): Promise<void> {
    this.checkLock();
    await rm(join(this.folder, key), { force: true });
  }

  fileOf(key: string): string {
    return join(this.folder, key);
  }

  /** Throws if the lock expired while this process was paused, and another has taken it since. */
  checkLock(): void {
    if (this.#claim === undefined || bytesOf(join(this.folder, "owner"))?.toString() === this.#claim) return;
    throw new PipitError(
      "busy",
      "Another Pipit process took over this project while this one was paused. Start the run again.",
    );
  }

  /** A path for a test report. Runs that only read take no lock, so tidying must leave these alone. */
  async reportFile(): Promise<string> {
    await this.#create();
    return join(this.folder, `report-${randomUUID()}`);
  }

  /** A path for a short-lived file here. */
  async scratchFile(): Promise<string> {
    await this.#create();
    return temporaryBeside(join(this.folder, "scratch"));
  }

  /** Notes a temporary file about to be made in the project, so that a crash does not leave it there for good. */
  async expectTemporary(file: string): Promise<void> {
    this.checkLock();
    await this.#create();
    await writeFile(join(this.folder, "temporary"), file);
  }

  async lock(signal: AbortSignal): Promise<() => Promise<void>> {
    await this.#create();
    const unlock = await lock(join(this.folder, "project"), 1.5 * STALE_LOCK_MS, signal);
    if (!unlock)
      throw new PipitError("busy", "Another Pipit process is changing this project. Try again when it has finished.");
    const release = async () => {
      try {
        this.checkLock();
        await unlock();
      } finally {
        this.#claim = undefined;
      }
    };
    // A holder that was paused checks the claim after making its temporary file. So it sees this one, or loses that file.
    this.#claim = randomUUID();
    await writeFile(join(this.folder, "owner"), this.#claim).catch(async (error) => {
      this.#claim = undefined;
      await unlock();
      throw error;
    });
    await this.#tidy();
    return release;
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
