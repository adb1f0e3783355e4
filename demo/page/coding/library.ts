// The projects in the browser's storage, and the samples that they start from.
import { listOpfsWorkspaces, opfsWorkspace, removeOpfsWorkspace } from "pipit-agent/web";
import { isFolder, makeFolder } from "./files.js";

/** A folder's path ends in a slash. */
export type FileList = [path: string, bytes: Uint8Array, mode?: number][];

const SAMPLE_FILES = import.meta.glob<string>("../samples/**/*", { query: "?raw", import: "default", eager: true });

export const SAMPLES = new Map([
  ["shop", { language: "Python", firstFile: "cart.py" }],
  ["words", { language: "JavaScript", firstFile: "src/slug.js" }],
]);

export async function projectNames(): Promise<string[]> {
  return [...new Set([...SAMPLES.keys(), ...(await listOpfsWorkspaces())])];
}

/** Creates a sample the first time that it is opened, and again after it was deleted. */
export async function ensureSample(name: string): Promise<void> {
  if (!SAMPLES.has(name)) return;
  const prefix = `../samples/${name}/`;
  const files: FileList = Object.entries(SAMPLE_FILES)
    .filter(([path]) => path.startsWith(prefix))
    .map(([path, text]) => [path.slice(prefix.length), new TextEncoder().encode(text)]);
  await creating(async () => (await listOpfsWorkspaces()).includes(name) || fill(name, files));
}

/** Never replaces a project: a name that is taken gets a number. Returns the name. */
export function createProject(wanted: string, files: FileList): Promise<string> {
  return creating(async () => {
    const taken = await projectNames();
    let name = wanted;
    for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
    await fill(name, files);
    return name;
  });
}

const creating = <T>(work: () => Promise<T>) => navigator.locks.request("pipit-demo:projects", work) as Promise<T>;

/** Half a project would pass for a whole one, so a failure leaves none. */
async function fill(name: string, files: FileList): Promise<void> {
  const workspace = await opfsWorkspace(name);
  try {
    for (const [path, bytes, mode] of files)
      await (isFolder(path) ? makeFolder(workspace, path) : workspace.write(path, bytes, mode));
  } catch (error) {
    await removeOpfsWorkspace(name);
    throw error;
  }
}
