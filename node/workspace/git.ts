import { copyFile, rm, utimes } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { Checkpoint, GitChange, TextSearch, WorkspaceGit } from "../../bindings/coding/workspace.js";
import { messageOf, PipitError } from "../../bindings/error.js";
import { statOf } from "./files.js";
import { allowedEnvironment, type ProcessResult, runProcess } from "./process.js";
import type { ProjectState } from "./state.js";

/** A larger file is data, and copying it into every checkpoint would bloat the repository. */
const MAX_CHECKPOINT_FILE_BYTES = 32 << 20;
const IDENTITY = ["-c", "user.name=Pipit", "-c", "user.email=pipit@localhost"];
// Hooks inherit these, so they are what git needs to know and sign as the user, and no more.
const GIT_VARIABLES = ["GIT_AUTHOR_*", "GIT_COMMITTER_*", "GIT_CONFIG_*", "GIT_EXEC_PATH", "EMAIL"];
const SIGNING_VARIABLES = ["GNUPGHOME", "GPG_TTY", "SSH_AUTH_SOCK", "DISPLAY"];

interface GitOptions {
  input?: string | Uint8Array;
  gently?: boolean;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

const records = (output: string) => output.split("\0").slice(0, -1);
const nulTerminated = (paths: string[]) => paths.map((path) => `${path}\0`).join("");

function attempt(cwd: string, args: string[], { env, ...options }: GitOptions = {}): Promise<ProcessResult> {
  // Without optional locks, looking at a repository never takes the index's lock, so a kill cannot strand it.
  const fixed = { GIT_OPTIONAL_LOCKS: "0", GIT_LITERAL_PATHSPECS: "1", GIT_TERMINAL_PROMPT: "0" };
  const allowed = allowedEnvironment([...GIT_VARIABLES, ...SIGNING_VARIABLES]);
  return runProcess("git", args, { cwd, env: { ...allowed, ...fixed, ...env }, ...options });
}

/** What git prints, or undefined when it is missing or has no answer. */
export async function askGit(cwd: string, args: string[]): Promise<string | undefined> {
  const result = await attempt(cwd, args).catch(() => undefined);
  return result?.exitCode === 0 ? result.stdout.toString().trimEnd() : undefined;
}

/** The system's git. The project may be a repository, a worktree, a submodule, or a folder inside any of those. */
export class SystemGit implements WorkspaceGit {
  readonly #root: string;
  readonly #state: ProjectState;
  #place?: { prefix: string; index: string };

  constructor(root: string, state: ProjectState) {
    this.#root = root;
    this.#state = state;
  }

  async isRepository(): Promise<boolean> {
    const args = ["rev-parse", "--is-inside-work-tree", "--show-prefix", "--git-path", "index"];
    const result = await attempt(this.#root, args).catch(() => undefined);
    const [inside, prefix = "", index = ""] = result?.stdout.toString().split("\n") ?? [];
    this.#place = inside === "true" ? { prefix, index: resolve(this.#root, index) } : undefined;
    return this.#place !== undefined;
  }

  async init(): Promise<void> {
    await this.#git(["init", "--quiet"]);
  }

  async status(path = "."): Promise<GitChange[]> {
    const { prefix } = await this.#placeInRepository();
    const options = ["--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=none"];
    const changes = records(await this.#git(["status", ...options, "--", path]));
    return changes.map((change) => {
      const path = change.slice(3 + prefix.length);
      // Git puts the final slash only on a repository that is no submodule.
      const isSubmodule = !path.endsWith("/") && statOf(join(this.#root, path, ".git")) !== undefined;
      return { path: isSubmodule ? `${path}/` : path, status: statusOf(change.slice(0, 2)) };
    });
  }

  async tracked(): Promise<string[]> {
    return records(await this.#git(["ls-files", "-z"]));
  }

  async committed(path: string): Promise<Uint8Array | undefined> {
    const { prefix } = await this.#placeInRepository();
    // Filters give the line endings that a checkout would have.
    const { exitCode, stdout } = await attempt(this.#root, ["cat-file", "--filters", `HEAD:${prefix}${path}`]);
    return exitCode === 0 ? stdout : undefined;
  }

  async checkpoint({ ref, message, changed, omit }: Checkpoint): Promise<void> {
    const [tree, head] = await Promise.all([
      this.#snapshot(changed, omit),
      attempt(this.#root, ["rev-parse", "--verify", "--quiet", "HEAD"]),
    ]);
    const parent = head.exitCode === 0 ? ["-p", head.stdout.toString().trim()] : [];
    const commit = await this.#git([...IDENTITY, "commit-tree", "--no-gpg-sign", ...parent, tree], { input: message });
    await this.#git(["update-ref", ref, commit.trim()]);
  }

  async dropCheckpoint(ref: string): Promise<void> {
    await this.#git(["update-ref", "-d", ref]);
  }

  async commit(paths: string[], message: string, { signal }: { signal?: AbortSignal } = {}): Promise<string> {
    const known = new Set(records(await this.#git(["ls-files", "-z", "--", ...paths])));
    const fresh = paths.filter((path) => !known.has(path));
    const identity = (await attempt(this.#root, ["var", "GIT_COMMITTER_IDENT"])).exitCode === 0 ? [] : IDENTITY;
    if (fresh.length > 0) await this.#git(["add", "--intent-to-add", "--", ...fresh]);
    try {
      signal?.throwIfAborted();
      const options = { input: message, signal, gently: true };
      await this.#git([...identity, "commit", "--quiet", "--only", "--file=-", "--", ...paths], options);
    } catch (error) {
      // An abort may have come after the commit was made, so they go back to whatever HEAD has.
      if (fresh.length > 0) await attempt(this.#root, ["reset", "--quiet", "--", ...fresh]);
      throw error;
    }
    return (await this.#git(["rev-parse", "HEAD"])).trim();
  }

  /** Builds the tree in a copy of the index, which is kept outside the repository with its lock. */
  async #snapshot(changed: string[], omit: string[]): Promise<string> {
    const { index, prefix } = await this.#placeInRepository();
    const copy = await this.#state.scratchFile();
    const onCopy = (args: string[], input?: string) =>
      this.#git(["-c", "core.splitIndex=false", ...args], { input, env: { GIT_INDEX_FILE: copy } });
    const update = (options: string[], paths: string[]) =>
      paths.length > 0 && onCopy(["update-index", ...options, "-z", "--stdin"], nulTerminated(paths));
    const isSmall = (path: string) => (statOf(join(this.#root, path))?.size ?? 0) <= MAX_CHECKPOINT_FILE_BYTES;
    try {
      const original = statOf(index);
      // Git compares the index's own time with its files' to catch an edit made in the same instant.
      if (original) await copyFile(index, copy).then(() => utimes(copy, original.atime, original.mtime));
      await update(["--add", "--remove", "--replace"], changed.filter(isSmall));
      await update(["--force-remove"], omit);
      if (!prefix) return (await onCopy(["write-tree"])).trim();
      // What is staged outside the project is no part of it, and nothing has checked it for secrets.
      const hasFiles = (await onCopy(["ls-files"])) !== "";
      let tree = await (hasFiles ? onCopy(["write-tree", `--prefix=${prefix}`]) : this.#makeTree(""));
      for (const name of prefix.split("/").slice(0, -1).reverse())
        tree = await this.#makeTree(`040000 tree ${tree.trim()}\t${name}\0`);
      return tree.trim();
    } finally {
      await rm(copy, { force: true });
    }
  }

  #makeTree(entries: string): Promise<string> {
    return this.#git(["mktree", "-z"], { input: entries });
  }

  async #placeInRepository(): Promise<{ prefix: string; index: string }> {
    if (!this.#place) await this.isRepository();
    if (!this.#place) throw new PipitError("git-failed", "The project is not in a git repository.");
    return this.#place;
  }

  async #git(args: string[], options?: GitOptions): Promise<string> {
    const { exitCode, stdout, stderr } = await attempt(this.#root, args, options).catch((cause) => {
      throw new PipitError("git-failed", `Could not start git (${messageOf(cause)}). Is it installed?`, { cause });
    });
    if (exitCode !== 0) throw new PipitError("git-failed", `git failed: ${(stderr || stdout.toString()).trim()}`);
    return stdout.toString();
  }
}

function statusOf(letters: string): GitChange["status"] {
  if (letters === "??") return "untracked";
  if (letters.includes("D")) return "deleted";
  return letters.includes("A") ? "added" : "modified";
}

/** Git searches on several threads, and needs no repository for it. Undefined when it is missing or fails. */
export async function gitGrepFiles(root: string, { texts, ignoreCase, skip }: TextSearch, signal: AbortSignal) {
  const options = ["--no-index", "--exclude-standard", "--no-color", "-l", "-z", "-F", ...(ignoreCase ? ["-i"] : [])];
  // Bytes are matched as they are, so that the marks of UTF-16 can be among them. Only ASCII then has letter case.
  if (texts.some((text) => text.includes("\n") || (ignoreCase && /[^ -~]/.test(text)))) return undefined;
  const input = Buffer.concat([Buffer.from(texts.join("\n")), Buffer.from("\n\xff\xfe\n\xfe\xff\n", "latin1")]);
  // Plain names cost git almost nothing to leave out, and the core drops the same folders deeper down.
  const skipped = skip.map((name) => `:(exclude,literal)${name}`);
  // A repository further up may ignore this whole project.
  const env = { GIT_CEILING_DIRECTORIES: dirname(root), GIT_LITERAL_PATHSPECS: "0", LC_ALL: "C" };
  const args = ["grep", ...options, "-f", "-", "--", ".", ...skipped];
  const result = await attempt(root, args, { env, input, signal }).catch(() => undefined);
  return result && [0, 1].includes(result.exitCode) ? records(result.stdout.toString()) : undefined;
}
