import ignore, { type Ignore } from "ignore";
import { PipitError } from "../error.js";
import { toText } from "./bytes.js";
import { pacer } from "./pace.js";
import type { Workspace } from "./workspace.js";

const MAX_FILES = 500_000;

export interface WalkOptions {
  /** Where to start. It is entered even if it is ignored. */
  folder?: string;
  /** Names of folders not to enter. */
  skip?: string[];
  signal?: AbortSignal;
}

/** One `.gitignore`, and the path of its folder with a final slash. */
interface Rules {
  prefix: string;
  patterns: Ignore;
}

/** The paths of the files that no `.gitignore` hides, sorted. It follows no link and enters no virtual environment. */
export async function walk(workspace: Workspace, options: WalkOptions = {}): Promise<string[]> {
  const { folder = "", skip = [".git", "node_modules"], signal } = options;
  const files: string[] = [];
  const pace = pacer(signal);

  async function visit(path: string, outer: Rules[]): Promise<void> {
    await pace();
    // One folder that cannot be opened should not hide the rest.
    const entries = await workspace.list(path).catch((error) => (path === folder ? Promise.reject(error) : []));
    const hasFile = (wanted: string) => entries.some(({ name, kind }) => name === wanted && kind === "file");
    if (path !== folder && hasFile("pyvenv.cfg")) return;
    const prefix = path && `${path}/`;
    const rules = hasFile(".gitignore") ? [await readRules(workspace, prefix), ...outer] : outer;
    for (const { name, kind } of entries) {
      const child = prefix + name;
      if (kind === "file" && !isIgnored(rules, child)) files.push(child);
      if (kind === "folder" && !skip.includes(name) && !isIgnored(rules, `${child}/`)) await visit(child, rules);
    }
    if (files.length > MAX_FILES) {
      throw new PipitError("limit", `The project has more than ${MAX_FILES} files. Open a smaller folder.`);
    }
  }

  const above = await rulesAbove(workspace, folder);
  await visit(folder, isIgnored(above, `${folder}/`) ? [] : above);
  return files.sort();
}

async function readRules(workspace: Workspace, prefix: string): Promise<Rules> {
  const text = toText((await workspace.read(`${prefix}.gitignore`)) ?? new Uint8Array());
  return { prefix, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) };
}

async function rulesAbove(workspace: Workspace, folder: string): Promise<Rules[]> {
  const rules: Rules[] = [];
  let prefix = "";
  for (const name of folder ? folder.split("/") : []) {
    if ((await workspace.stat(`${prefix}.gitignore`))?.kind === "file")
      rules.unshift(await readRules(workspace, prefix));
    prefix += `${name}/`;
  }
  return rules;
}

/** The nearest `.gitignore` that has something to say decides. */
function isIgnored(nearestFirst: Rules[], path: string): boolean {
  for (const { prefix, patterns } of nearestFirst) {
    const { ignored, unignored } = patterns.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}
