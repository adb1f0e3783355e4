import { PipitError } from "../error.js";
import { pacer } from "../pace.js";
import { IgnoreRules } from "./ignore-rules.js";
import type { Workspace } from "./workspace.js";

const MAX_FILES = 500_000;
/** Ignored folders often hold data, of which a survey looks at no more than this many entries each. */
const MAX_IGNORED_ENTRIES = 2000;

export interface WalkOptions {
  /** Where to start. */
  folder?: string;
  /** Whether `folder` is entered even if it is ignored. True by default. */
  entersIgnored?: boolean;
  /** Names of folders not to enter. */
  skip?: string[];
  signal?: AbortSignal;
}

/** What a walk passes over. */
interface Passed {
  ignored: string[];
  ignoredFolders: string[];
  links: string[];
}

/** The paths of the files that git would not ignore, sorted. It follows no link and enters no virtual environment. */
export function walk(workspace: Workspace, options: WalkOptions = {}): Promise<string[]> {
  return walkNoting(workspace, options);
}

/** Every place where a secret may be: the project's files, its ignored files, its links, and the files above it. */
export async function survey(workspace: Workspace, skip: string[], signal: AbortSignal) {
  const passed: Passed = { ignored: [], ignoredFolders: [], links: [] };
  const files = await walkNoting(workspace, { skip, signal }, passed);
  const pace = pacer(signal);
  for (const top of passed.ignoredFolders) {
    const folders = [top];
    let entries = 0;
    for (const folder of folders) {
      await pace();
      for (const { name, kind } of await workspace.list(folder).catch(() => [])) {
        if (++entries > MAX_IGNORED_ENTRIES) break;
        if (!skip.includes(name))
          ({ file: passed.ignored, folder: folders, other: passed.links })[kind].push(`${folder}/${name}`);
      }
      if (entries > MAX_IGNORED_ENTRIES) break;
    }
  }
  return {
    files,
    ignored: passed.ignored,
    links: passed.links,
    above: (await workspace.surroundings?.())?.files ?? [],
  };
}

async function walkNoting(workspace: Workspace, options: WalkOptions, passed?: Passed): Promise<string[]> {
  const { folder = "", entersIgnored = true, skip = [".git", "node_modules"], signal } = options;
  const files: string[] = [];
  const pace = pacer(signal);
  const rules = new IgnoreRules(workspace);
  const isInIgnored = await rules.hidesFolder(folder);
  if (isInIgnored && !entersIgnored) return files;

  async function visit(path: string): Promise<void> {
    await pace();
    // One folder that cannot be opened should not hide the rest.
    const entries = await workspace.list(path).catch((error) => (path === folder ? Promise.reject(error) : []));
    if (path !== folder && entries.some(({ name, kind }) => name === "pyvenv.cfg" && kind === "file")) return;
    const isIgnored = isInIgnored
      ? () => false
      : await rules.inFolder(
          path,
          entries.map(({ name }) => name),
        );
    for (const { name, kind } of entries) {
      const child = path ? `${path}/${name}` : name;
      if (kind === "other") passed?.links.push(child);
      else if (kind === "file") (isIgnored(child) ? passed?.ignored : files)?.push(child);
      else if (skip.includes(name)) continue;
      else if (isIgnored(`${child}/`)) passed?.ignoredFolders.push(child);
      else await visit(child);
    }
    if (files.length > MAX_FILES) {
      throw new PipitError("limit", `The project has more than ${MAX_FILES} files. Open a smaller folder.`);
    }
  }

  await visit(folder);
  return files.sort();
}
