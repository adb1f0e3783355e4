import type { Workspace, WorkspaceGit } from "../../bindings/coding/workspace.js";
import { PipitError } from "../../bindings/error.js";
import { Files, ifThere, privateFolder } from "./files.js";
import { handleWorkspace, lockProject, type PageWorkspaceOptions } from "./handles.js";
import { FilesWithModes } from "./modes.js";

const PROJECTS = "projects";

function idOf(name: string): string {
  if (typeof name !== "string" || /^\.{0,2}$|[/\\\0]/.test(name)) {
    throw new PipitError("invalid-option", `${JSON.stringify(name)} cannot name a project. Use a name with no slash.`);
  }
  return `opfs:${name}`;
}

/** A project in the browser's own storage. It is created empty if there is none of this name. */
export async function opfsWorkspace(name = "project", options: PageWorkspaceOptions = {}): Promise<Workspace> {
  const id = idOf(name);
  const files = new FilesWithModes(
    await privateFolder(PROJECTS, name, "files"),
    await privateFolder(PROJECTS, name, "modes"),
  );
  const state = new Files(await privateFolder(PROJECTS, name, "state"));
  const workspace = handleWorkspace({ id, name, files, state }, options);
  return { ...workspace, write: (path, bytes, mode) => files.write(path, bytes, mode), git: lazyGit(files) };
}

/** The names of the projects in the browser's storage, sorted. */
export async function listOpfsWorkspaces(): Promise<string[]> {
  const entries = await new Files(await privateFolder(PROJECTS)).list("");
  return entries.map(({ name }) => name).sort();
}

/** Deletes a project for good, with its history. */
export async function removeOpfsWorkspace(name: string): Promise<void> {
  const unlock = await lockProject(idOf(name));
  try {
    await ifThere((await privateFolder(PROJECTS)).removeEntry(name, { recursive: true }));
  } finally {
    unlock();
  }
}

/** Asking whether there is a repository does not load isomorphic-git. */
function lazyGit(files: Files): WorkspaceGit {
  const load = async () => new (await import("./git.js")).PageGit(files);
  return {
    isRepository: async () => (await files.stat(".git/HEAD")) !== undefined,
    init: async () => (await load()).init(),
    status: async (path) => (await load()).status(path),
    tracked: async () => (await load()).tracked(),
    committed: async (path) => (await load()).committed(path),
    checkpoint: async (checkpoint) => (await load()).checkpoint(checkpoint),
    dropCheckpoint: async (ref) => (await load()).dropCheckpoint(ref),
    commit: async (paths, message) => (await load()).commit(paths, message),
  };
}
