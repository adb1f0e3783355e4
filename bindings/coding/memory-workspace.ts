import { PipitError } from "../error.js";
import type { Entry, TestRunner, Workspace, WorkspaceStorage } from "./workspace.js";

export interface MemoryWorkspaceOptions {
  name?: string;
  tests?: TestRunner;
  checkSyntax?: Workspace["checkSyntax"];
  /** Where the journal and the index go. By default they are in memory too. */
  storage?: WorkspaceStorage;
}

export function memoryStorage(): WorkspaceStorage {
  const values = new Map<string, Uint8Array>();
  return {
    read: async (key) => values.get(key),
    write: async (key, bytes) => void values.set(key, bytes),
    remove: async (key) => void values.delete(key),
  };
}

/** A project that lives in memory, starting with `files`: texts or bytes, by path. */
export function memoryWorkspace(
  files: Record<string, string | Uint8Array> = {},
  { name = "project", storage = memoryStorage(), tests, checkSyntax }: MemoryWorkspaceOptions = {},
): Workspace {
  const contents = new Map<string, { bytes: Uint8Array; version: string }>();
  const folders = new Map<string, Map<string, Entry["kind"]>>([["", new Map()]]);
  let writes = 0;

  function enter(path: string, kind: Entry["kind"]): void {
    if ((kind === "file" ? folders : contents).has(path)) {
      throw new PipitError("workspace-failed", `"${path}" cannot be both a file and a folder.`);
    }
    if (folders.has(path)) return;
    const { parent, name } = splitPath(path);
    enter(parent, "folder");
    folders.get(parent)?.set(name, kind);
    if (kind === "folder") folders.set(path, new Map());
  }

  function write(path: string, bytes: Uint8Array): void {
    if (path.split("/").some((part) => ["", ".", ".."].includes(part))) {
      throw new PipitError("invalid-option", `"${path}" is not a plain relative path, such as "src/app.py".`);
    }
    enter(path, "file");
    contents.set(path, { bytes: new Uint8Array(bytes), version: String(++writes) });
  }

  for (const [path, content] of Object.entries(files)) {
    write(path, typeof content === "string" ? new TextEncoder().encode(content) : content);
  }

  return {
    id: `memory:${Math.random().toString(36).slice(2)}`,
    name,
    storage,
    tests,
    checkSyntax,
    async stat(path) {
      const file = contents.get(path);
      if (file) return { kind: "file", size: file.bytes.length, version: file.version };
      return folders.has(path) ? { kind: "folder", size: 0 } : undefined;
    },
    list: async (folder) => Array.from(folders.get(folder) ?? [], ([name, kind]) => ({ name, kind })),
    read: async (path) => contents.get(path)?.bytes.slice(),
    write: async (path, bytes) => write(path, bytes),
    async remove(path) {
      if (path === "" || folders.get(path)?.size) return;
      const { parent, name } = splitPath(path);
      contents.delete(path);
      folders.delete(path);
      folders.get(parent)?.delete(name);
    },
  };
}

function splitPath(path: string): { parent: string; name: string } {
  const slash = path.lastIndexOf("/");
  return { parent: path.slice(0, Math.max(slash, 0)), name: path.slice(slash + 1) };
}
