import ignore, { type Ignore } from "ignore";
import { toText } from "./bytes.js";
import type { Workspace } from "./workspace.js";

/** One file of rules. A path from the project's top is theirs once `inside` is taken off and `outside` put before it. */
interface Rules {
  inside: string;
  outside: string;
  patterns: Ignore;
}

const parentOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

/** What git would ignore in a project. It reads each file of rules once, so it serves one walk or one question. */
export class IgnoreRules {
  readonly #workspace: Workspace;
  readonly #byFolder = new Map<string, Promise<Rules[]>>();
  readonly #hiddenFolders = new Map<string, boolean>([["", false]]);
  #ignoreCase = false;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Whether a file is ignored, itself or with a folder that it is in. */
  async hides(path: string): Promise<boolean> {
    return (await this.hidesFolder(parentOf(path))) || (await this.inFolder(parentOf(path)))(path);
  }

  async hidesFolder(folder: string): Promise<boolean> {
    const hidden = this.#hiddenFolders.get(folder) ?? (await this.hidesFolder(parentOf(folder)));
    if (this.#hiddenFolders.has(folder)) return hidden;
    const answer = hidden || (await this.inFolder(parentOf(folder)))(`${folder}/`);
    this.#hiddenFolders.set(folder, answer);
    return answer;
  }

  /**
   * A test for the paths directly in a folder, of which a folder's ends in a slash. The nearest rules that have
   * something to say decide. `names` saves looking for files that the folder does not have.
   */
  async inFolder(folder: string, names?: string[]): Promise<(path: string) => boolean> {
    const nearestFirst = await this.#rulesIn(folder, names);
    return (path) => {
      for (const { inside, outside, patterns } of nearestFirst) {
        const { ignored, unignored } = patterns.test(outside + path.slice(inside.length));
        if (ignored || unignored) return ignored;
      }
      return false;
    };
  }

  #rulesIn(folder: string, names?: string[]): Promise<Rules[]> {
    const known = this.#byFolder.get(folder) ?? this.#read(folder, names);
    this.#byFolder.set(folder, known);
    return known;
  }

  async #read(folder: string, names?: string[]): Promise<Rules[]> {
    const outer = folder ? await this.#rulesIn(parentOf(folder)) : await this.#rulesAbove();
    const inside = folder && `${folder}/`;
    const own: Rules[] = [];
    for (const path of [".gitignore", ".git/info/exclude"]) {
      if (names && !names.includes(path.split("/")[0] ?? "")) continue;
      const bytes = await this.#workspace.read(inside + path).catch(() => undefined);
      if (bytes) own.push({ inside, outside: "", patterns: this.#compile(toText(bytes)) });
    }
    return [...own, ...outer];
  }

  async #rulesAbove(): Promise<Rules[]> {
    const { ignoreFiles = [], ignoreCase = false } = (await this.#workspace.surroundings?.()) ?? {};
    this.#ignoreCase = ignoreCase;
    return ignoreFiles.map(({ text, prefix }) => {
      // Someone who opens a folder that is ignored whole, as under a home folder's "*", still means to work in it.
      const lines = text.split(/\r?\n/).filter((line) => !prefix || !this.#compile(line).ignores(prefix));
      return { inside: "", outside: prefix, patterns: this.#compile(lines.join("\n")) };
    });
  }

  #compile(text: string): Ignore {
    return ignore({ ignorecase: this.#ignoreCase, allowRelativePaths: true }).add(text);
  }
}
