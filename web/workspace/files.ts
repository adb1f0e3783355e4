import type { Entry, Stat, WorkspaceStorage } from "../../bindings/coding/workspace.js";
import { messageOf, PipitError } from "../../bindings/error.js";
import { writeFile } from "./write.js";

type Handle = FileSystemFileHandle | FileSystemDirectoryHandle;

/** A name that the browser refuses is a TypeError, and nothing can be there. */
const ABSENT = ["NotFoundError", "TypeMismatchError", "TypeError"];

export function ifThere<T>(pending: Promise<T> | undefined): Promise<T | undefined> {
  return Promise.resolve(pending).catch((error: Error) =>
    ABSENT.includes(error.name) ? undefined : Promise.reject(error),
  );
}

function failure(action: string, path: string, cause: unknown): PipitError {
  if (cause instanceof PipitError) return cause;
  const { name } = cause as Error;
  if (name === "QuotaExceededError") {
    const advice = "Free some room, as by clearing downloaded models, and try again.";
    return new PipitError("storage-full", `The browser's storage is full, so "${path}" was left as it was. ${advice}`, {
      cause,
    });
  }
  const advice = name === "NotAllowedError" ? " Open the folder again, and allow the page to edit it." : "";
  return new PipitError("workspace-failed", `Could not ${action} "${path}": ${messageOf(cause)}${advice}`, { cause });
}

/** The files under a directory handle, by path. OPFS and a folder on disk have the same interface. */
export class Files implements WorkspaceStorage {
  readonly #root: FileSystemDirectoryHandle;
  /** Each lookup is a trip to another process. A handle stands for a path, so it stays right whatever happens there. */
  readonly #folders = new Map<string, FileSystemDirectoryHandle>();

  constructor(root: FileSystemDirectoryHandle) {
    this.#root = root;
  }

  stat(path: string): Promise<(Stat & { modified?: number }) | undefined> {
    return this.#trying("read", path, async () => {
      const handle = await this.#find(path);
      if (handle?.kind !== "file") return handle && { kind: "folder", size: 0 };
      const file = await ifThere(handle.getFile());
      if (!file) return undefined;
      const { size, lastModified: modified } = file;
      return { kind: "file", size, modified, version: `${modified}:${size}` };
    });
  }

  list(path: string): Promise<Entry[]> {
    return this.#trying("list", path, async () => {
      const folder = await this.#folder(partsOf(path));
      return (await ifThere(folder && entriesOf(folder))) ?? [];
    });
  }

  read(path: string): Promise<Uint8Array | undefined> {
    const bytesOf = async (handle: FileSystemFileHandle) =>
      new Uint8Array(await (await handle.getFile()).arrayBuffer());
    return this.#trying("read", path, async () => {
      const handle = await this.#find(path);
      // A read fails if the file is replaced during it.
      return handle?.kind === "file" ? ifThere(bytesOf(handle).catch(() => bytesOf(handle))) : undefined;
    });
  }

  write(path: string, bytes: Uint8Array): Promise<void> {
    return this.#trying("write", path, async () => {
      const parts = partsOf(path);
      const name = parts.pop() ?? "";
      const folder = await makeFolder(this.#root, parts);
      const existing = await ifThere(folder.getFileHandle(name));
      const file = existing ?? (await folder.getFileHandle(name, { create: true }));
      try {
        await writeFile(file, bytes);
      } catch (error) {
        if (!existing) await Promise.allSettled([folder.removeEntry(name)]);
        throw error;
      }
    });
  }

  remove(path: string): Promise<void> {
    return this.#trying("remove", path, async () => {
      const parts = partsOf(path);
      const name = parts.pop();
      if (name === undefined || (await this.list(path)).length > 0) return;
      await ifThere((await this.#folder(parts))?.removeEntry(name));
    });
  }

  makeFolder(path: string): Promise<unknown> {
    return this.#trying("create", path, () => makeFolder(this.#root, partsOf(path)));
  }

  async #folder(parts: string[]): Promise<FileSystemDirectoryHandle | undefined> {
    const name = parts.at(-1);
    if (name === undefined) return this.#root;
    const path = parts.join("/");
    const folder: FileSystemDirectoryHandle | undefined =
      this.#folders.get(path) ?? (await ifThere((await this.#folder(parts.slice(0, -1)))?.getDirectoryHandle(name)));
    if (folder) this.#folders.set(path, folder);
    return folder;
  }

  async #find(path: string): Promise<Handle | undefined> {
    const parts = partsOf(path);
    const name = parts.pop();
    const folder = await this.#folder(parts);
    if (name === undefined) return folder;
    return (await ifThere(folder?.getFileHandle(name))) ?? ifThere(folder?.getDirectoryHandle(name));
  }

  #trying<T>(action: string, path: string, work: () => Promise<T>): Promise<T> {
    return work().catch((cause) => Promise.reject(failure(action, path, cause)));
  }
}

const partsOf = (path: string) => (path ? path.split("/") : []);

async function entriesOf(folder: FileSystemDirectoryHandle): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const [name, { kind }] of folder.entries()) {
    // Chromium writes through such a file, and shows it meanwhile.
    if (!name.endsWith(".crswap")) entries.push({ name, kind: kind === "file" ? "file" : "folder" });
  }
  return entries;
}

async function makeFolder(root: FileSystemDirectoryHandle, parts: string[]): Promise<FileSystemDirectoryHandle> {
  let folder = root;
  for (const part of parts) folder = await folder.getDirectoryHandle(part, { create: true });
  return folder;
}

/** A folder of Pipit's in the origin's private file system. The layout's version is a part of its path. */
export async function privateFolder(...parts: string[]): Promise<FileSystemDirectoryHandle> {
  const root = await globalThis.navigator?.storage?.getDirectory?.().catch(() => undefined);
  if (!root) {
    const advice = "Use a page on https or localhost, outside a private window, or use memoryWorkspace().";
    throw new PipitError("unsupported", `This page has no private file system to keep a project in. ${advice}`);
  }
  return makeFolder(root, ["pipit", "workspaces-v1", ...parts]).catch((cause) =>
    Promise.reject(failure("create", parts.join("/"), cause)),
  );
}
