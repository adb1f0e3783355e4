import type { Workspace } from "../../bindings/coding/workspace.js";
import { PipitError } from "../../bindings/error.js";
import { Files, privateFolder } from "./files.js";
import { handleWorkspace, type PageWorkspaceOptions } from "./handles.js";

const DATABASE = "pipit-folders";
const STORE = "handles";

declare const showDirectoryPicker: ((options: { mode: "readwrite" }) => Promise<FileSystemDirectoryHandle>) | undefined;

/**
 * A folder on disk. With no handle it asks the person to pick one, so call it from a click. It has no git, since
 * isomorphic-git could damage a repository that git itself keeps; the journal, in the browser's storage, rolls back.
 */
export async function folderWorkspace(
  handle?: FileSystemDirectoryHandle,
  options: PageWorkspaceOptions = {},
): Promise<Workspace> {
  const folder = handle ?? (await pickFolder());
  if (folder.kind !== "directory") throw new PipitError("invalid-option", "Pass the handle of a directory.");
  const key = await navigator.locks.request(DATABASE, () => keyOf(folder));
  const state = new Files(await privateFolder("folders", key));
  return handleWorkspace({ id: `folder:${key}`, name: folder.name, files: new Files(folder), state }, options);
}

function pickFolder(): Promise<FileSystemDirectoryHandle> {
  if (typeof showDirectoryPicker === "function") return showDirectoryPicker({ mode: "readwrite" });
  throw new PipitError("unsupported", "This browser cannot open a folder. Use Chrome or Edge, or opfsWorkspace().");
}

/** A handle has no path, so a folder is recognised by comparing it with each that was opened before. */
async function keyOf(folder: FileSystemDirectoryHandle): Promise<string> {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "key" });
  const database = await resultOf(opening);
  const store = (mode: IDBTransactionMode) => database.transaction(STORE, mode).objectStore(STORE);
  try {
    const known: { key: string; handle: FileSystemHandle }[] = await resultOf(store("readonly").getAll());
    for (const { key, handle } of known) if (await folder.isSameEntry(handle).catch(() => false)) return key;
    const key = crypto.randomUUID();
    await resultOf(store("readwrite").add({ key, handle: folder }));
    return key;
  } finally {
    database.close();
  }
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => {
      const cause = request.error;
      const code = cause?.name === "VersionError" ? "store-too-new" : "storage-failed";
      reject(new PipitError(code, `Could not look up this folder's history: ${cause?.message}`, { cause }));
    };
  });
}
