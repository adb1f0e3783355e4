// What a person does with a project's files. A folder's path ends in a slash.
import type { Workspace } from "pipit-agent/coding";

/** Installed packages and caches, which tests in a page do not use. */
export const UNUSED_FOLDERS = ["node_modules", "__pycache__", ".venv"];

export const isFolder = (path: string) => path.endsWith("/");
const bare = (path: string) => path.replace(/\/$/, "");
const parentOf = (path: string) => bare(path).replace(/[^/]*$/, "");

/** Every file and folder inside a folder, ignored or not, the top ones first. Folders named in `skip` are left out. */
export async function* pathsUnder(workspace: Workspace, top: string, skip: string[] = []): AsyncGenerator<string> {
  const folders = [top];
  for (const folder of folders) {
    for (const { name, kind } of await workspace.list(bare(folder))) {
      if (kind === "file") yield folder + name;
      if (kind !== "folder" || skip.includes(name)) continue;
      folders.push(`${folder}${name}/`);
      yield `${folder}${name}/`;
    }
  }
}

/** A workspace makes folders only for files. */
export async function makeFolder(workspace: Workspace, folder: string): Promise<void> {
  if (await workspace.stat(bare(folder))) return;
  await workspace.write(`${folder}.keep`, new Uint8Array());
  await workspace.remove(`${folder}.keep`);
}

/** What was typed, as a plain path at which nothing is yet. */
async function freePath(workspace: Workspace, typed: string): Promise<string> {
  const names = typed
    .split(/[/\\]/)
    .map((name) => name.trim())
    .filter((name) => name !== "" && name !== ".");
  if (names.length === 0 || names.includes(".."))
    throw new Error("Give a path inside the project, such as src/app.py.");
  if (names.includes(".git")) throw new Error(".git holds git's own data. Choose another path.");
  const path = names.join("/");
  for (let folder = parentOf(path); folder; folder = parentOf(folder)) {
    if ((await workspace.stat(bare(folder)))?.kind === "file")
      throw new Error(`${bare(folder)} is a file, so nothing can be put in it.`);
  }
  if (await workspace.stat(path)) throw new Error(`There is already something at ${path}.`);
  return path;
}

/** Makes an empty file, or a folder if `typed` ends in a slash. Returns its path. */
export async function create(workspace: Workspace, typed: string): Promise<string> {
  const path = (await freePath(workspace, typed)) + (isFolder(typed) ? "/" : "");
  await (isFolder(path) ? makeFolder(workspace, path) : workspace.write(path, new Uint8Array()));
  return path;
}

async function withContents(workspace: Workspace, path: string): Promise<string[]> {
  const paths = [path];
  if (isFolder(path)) for await (const inside of pathsUnder(workspace, path)) paths.push(inside);
  return paths;
}

/** Also removes the folders above that this leaves empty. */
export async function remove(workspace: Workspace, path: string): Promise<void> {
  for (const one of (await withContents(workspace, path)).reverse()) await workspace.remove(bare(one));
  for (let folder = parentOf(path); folder; folder = parentOf(folder)) await workspace.remove(bare(folder));
}

/** Nothing is removed until all is copied. A final slash on `typed` means into that folder. Returns the new path. */
export async function move(workspace: Workspace, from: string, typed: string): Promise<string> {
  const wanted = isFolder(typed) ? typed + from.slice(parentOf(from).length) : typed;
  const to = (await freePath(workspace, wanted)) + (isFolder(from) ? "/" : "");
  if (isFolder(from) && to.startsWith(from)) throw new Error(`${from} cannot be moved into itself.`);
  try {
    for (const path of await withContents(workspace, from)) await copy(workspace, path, to + path.slice(from.length));
  } catch (error) {
    await remove(workspace, to);
    throw error;
  }
  await remove(workspace, from);
  return to;
}

async function copy(workspace: Workspace, from: string, to: string): Promise<void> {
  if (isFolder(from)) return makeFolder(workspace, to);
  const bytes = await workspace.read(from);
  if (!bytes) throw new Error(`${from} is no longer there.`);
  await workspace.write(to, bytes, (await workspace.stat(from))?.mode);
}
