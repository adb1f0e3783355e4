import { readdirSync } from "node:fs";
import { rmdir, unlink } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { Workspace } from "../../bindings/coding/workspace.js";
import { PipitError } from "../../bindings/error.js";
import { cacheRoot } from "../models/host.js";
import { commandRunner } from "./command.js";
import { bytesOf, destination, kindOf, pathInside, replaceFile, statOf, temporaryBeside } from "./files.js";
import { gitGrepFiles, SystemGit } from "./git.js";
import { allowedEnvironment } from "./process.js";
import { PythonFinder } from "./python.js";
import { defaultStateFolder, ProjectState } from "./state.js";
import { surroundingsOf } from "./surroundings.js";
import { syntaxChecker } from "./syntax.js";
import { processTestRunner } from "./test-runner.js";

export interface NodeWorkspaceOptions {
  /** Runs in place of the tests that Pipit finds: a line for the shell, or a program and its arguments. */
  testCommand?: string | string[];
  /** Names of more environment variables that tests and commands may see. A name may end in `*`. */
  testEnv?: string[];
  /** Holds each project's journal and index. By default `PIPIT_STATE`, or else `~/.local/state/pipit`. */
  stateFolder?: string;
}

/** A folder on disk, with the system's git and test runners. */
export async function nodeWorkspace(folder = ".", options: NodeWorkspaceOptions = {}): Promise<Workspace> {
  const root = destination(resolve(folder));
  if (!statOf(root)?.isDirectory()) {
    throw new PipitError("workspace-failed", `${resolve(folder)} is not a folder. Name the project's folder.`);
  }
  const stateFolder = destination(resolve(options.stateFolder ?? defaultStateFolder()));
  const state = new ProjectState(stateFolder, root);
  const env = allowedEnvironment(options.testEnv);
  const python = new PythonFinder(root, env, cacheRoot());
  const at = (path: string) => join(root, path);

  return {
    id: root,
    name: basename(root),
    storage: state,
    git: new SystemGit(root, state),
    tests: processTestRunner({ root, env, python, command: options.testCommand, state }),
    runCommand: commandRunner(root, env),
    checkSyntax: syntaxChecker(python, env),
    lock: ({ signal }) => state.lock(signal),
    surroundings: surroundingsOf(root),
    filesContaining: (search, { signal }) => gitGrepFiles(root, search, signal),

    async resolve(path) {
      const file = destination(resolve(root, path));
      // A project may be the home folder, and so hold the journals.
      return pathInside(join(stateFolder, "projects"), file) === undefined ? pathInside(root, file) : undefined;
    },
    async stat(path) {
      const stats = statOf(at(path));
      if (!stats) return undefined;
      const sharedId = stats.isFile() && stats.nlink > 1 ? `${stats.dev}:${stats.ino}` : undefined;
      const version = `${stats.mtimeMs}:${stats.ctimeMs}`;
      return { kind: kindOf(stats), size: stats.size, version, sharedId, mode: stats.mode & 0o777 };
    },
    async list(path) {
      const entries = readdirSync(at(path), { withFileTypes: true });
      const isState = (name: string) => name === "projects" && at(path) === stateFolder;
      return entries.filter(({ name }) => !isState(name)).map((entry) => ({ name: entry.name, kind: kindOf(entry) }));
    },
    read: async (path) => bytesOf(at(path)),
    async write(path, bytes, mode) {
      const temporary = temporaryBeside(at(path));
      await state.expectTemporary(temporary);
      await replaceFile(at(path), bytes, { temporary, mode, confirm: () => state.checkLock() });
    },
    async remove(path) {
      state.checkLock();
      const stats = statOf(at(path));
      if (stats?.isFile()) await unlink(at(path));
      else if (path && stats?.isDirectory() && readdirSync(at(path)).length === 0) await rmdir(at(path));
    },
  };
}
