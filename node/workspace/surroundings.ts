import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Surroundings } from "../../bindings/coding/workspace.js";
import { bytesOf, pathInside } from "./files.js";
import { askGit } from "./git.js";

/** Git's settings seldom change, and asking takes a process for each. The files that they name are read every time. */
const SETTINGS_LIFE_MS = 5000;

interface Settings {
  exclude: string | undefined;
  excludesFile: string;
  ignoreCase: boolean;
}

/** The folders from the project's parent up to the top of the repository that it is in. None if it is in none. */
function foldersAbove(root: string): string[] {
  const folders: string[] = [];
  for (let folder = root; !existsSync(join(folder, ".git")); folders.push(folder)) {
    if (folder === dirname(folder)) return [];
    folder = dirname(folder);
  }
  return folders;
}

async function gitSettings(root: string): Promise<Settings> {
  const [exclude, listed = ""] = await Promise.all([
    askGit(root, ["rev-parse", "--git-path", "info/exclude"]),
    askGit(root, ["config", "--get-regexp", "^core\\.(excludesfile|ignorecase)$"]),
  ]);
  const values = new Map(listed.split("\n").map((line) => line.split(/ (.*)/s, 2) as [string, string]));
  const usual = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git/ignore");
  return {
    exclude: exclude && resolve(root, exclude),
    excludesFile: values.get("core.excludesfile")?.replace(/^~(?=\/)/, homedir) ?? usual,
    ignoreCase: values.get("core.ignorecase") === "true",
  };
}

function attempt<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    // A folder above the project need not be ours to read.
    return undefined;
  }
}

/** Gives the function that finds what bears on a project from outside its folder. */
export function surroundingsOf(root: string): () => Promise<Surroundings> {
  let known: { settings: Promise<Settings>; until: number } | undefined;
  return async () => {
    if (!known || Date.now() > known.until)
      known = { settings: gitSettings(root), until: Date.now() + SETTINGS_LIFE_MS };
    const { exclude, excludesFile, ignoreCase } = await known.settings;
    const folders = foldersAbove(root);
    const top = folders.at(-1) ?? root;
    const places = [
      ...folders.map((folder) => ({ file: join(folder, ".gitignore"), folder })),
      { file: exclude ?? join(top, ".git/info/exclude"), folder: top },
      { file: resolve(top, excludesFile), folder: top },
    ];
    const ignoreFiles = places.flatMap(({ file, folder }) => {
      const text = attempt(() => bytesOf(file))?.toString();
      return text ? [{ text, prefix: folder === root ? "" : `${pathInside(folder, root)}/` }] : [];
    });
    const files = folders.flatMap((folder, up) =>
      (attempt(() => readdirSync(folder)) ?? []).map((name) => "../".repeat(up + 1) + name),
    );
    return { ignoreFiles, ignoreCase, files };
  };
}
