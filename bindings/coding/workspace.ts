// What the coding agent needs from a project. A workspace only moves bytes: the core decides what may be read or
// written. Paths are relative to the project, use "/", and never hold "." or ".."; the project's own folder is "".

export interface Entry {
  name: string;
  /** "other" is a link, a socket or a device. Walks of the project leave those out. */
  kind: "file" | "folder" | "other";
}

export interface Stat {
  kind: Entry["kind"];
  size: number;
  /** Changes whenever the content does, such as a modification time. Without it, indexing reads every file again. */
  version?: string;
  /** For a file that has several hard links, what all of its names have in common. */
  sharedId?: string;
  /** Its permission bits, where files have them. In a page, 0o120000 is a link whose bytes are where it leads. */
  mode?: number;
}

/** A project folder. A method that fails throws, with the code "storage-full" when there is no room. */
export interface Workspace {
  /** Tells this project from every other one, as a folder's real path does. */
  readonly id: string;
  /** What to call the project in an interface. */
  readonly name: string;

  /** Undefined when nothing is there. */
  stat(path: string): Promise<Stat | undefined>;
  /** What is directly inside a folder, in any order, ignored files included. */
  list(folder: string): Promise<Entry[]>;
  /** Undefined when there is no such file. */
  read(path: string): Promise<Uint8Array | undefined>;
  /**
   * Creates or replaces a file, wholly or not at all. It makes missing folders, and keeps the file's mode. `mode` is
   * for a file that is not there: one that is moved, or was deleted.
   */
  write(path: string, bytes: Uint8Array, mode?: number): Promise<void>;
  /** Removes a file, or a folder if it is empty. Anything else is left as it is, with no error. */
  remove(path: string): Promise<void>;

  readonly storage: WorkspaceStorage;
  readonly git?: WorkspaceGit;
  readonly tests?: TestRunner;

  /**
   * Where a path leads once links are followed, whether or not the file exists yet. Undefined when that is outside the
   * project. This path alone comes unchecked, so it may be absolute. Only a workspace that has links needs it.
   */
  resolve?(path: string): Promise<string | undefined>;
  /** The first syntax error in a file's text, null when there is none, or undefined when it has no checker for it. */
  checkSyntax?(path: string, text: string, options: { signal: AbortSignal }): Promise<string | null | undefined>;
  /**
   * Keeps other processes or tabs from changing the project, and resolves with the function that lets them again.
   * It throws "busy" if it gives up waiting. Runs in this process or tab already take turns.
   */
  lock?(options: { signal: AbortSignal }): Promise<() => unknown>;
  /** Runs a program with its arguments, and no shell, in the project's folder. `signal` works as it does for tests. */
  runCommand?(words: string[], options: { signal: AbortSignal }): Promise<Omit<TestOutput, "report">>;
  /** For a project that may lie inside a larger repository. */
  surroundings?(): Promise<Surroundings>;
  /** A shortcut for `grep` in a large project. Undefined means that every file must be read after all. */
  filesContaining?(search: TextSearch, options: { signal: AbortSignal }): Promise<string[] | undefined>;
}

/** What bears on a project from outside its folder. */
export interface Surroundings {
  /** The rules that git applies from outside, the strongest first. `prefix` leads from their folder to the project. */
  ignoreFiles: { text: string; prefix: string }[];
  ignoreCase: boolean;
  /** What is directly in the folders above, such as "../.env". `stat` and `read` take these paths too, to mask secrets. */
  files: string[];
}

/** Asks for the files that hold at least one of `texts`, or are UTF-16. Ignored ones may be left out. */
export interface TextSearch {
  texts: string[];
  ignoreCase: boolean;
  /** Names of folders that need not be entered. */
  skip: string[];
}

/** Pipit's own data about one project: the journal and the index. It lives outside the project's files. */
export interface WorkspaceStorage {
  /** Keys are safe as file names. Undefined when nothing is stored. */
  read(key: string): Promise<Uint8Array | undefined>;
  /** Replaces the value, wholly or not at all. */
  write(key: string, bytes: Uint8Array): Promise<void>;
  /** A missing key is no error. */
  remove(key: string): Promise<void>;
  /** Where a person can find a value, if it is a file. */
  fileOf?(key: string): string;
}

export interface GitChange {
  /** With a final slash, a submodule or another repository inside the project. */
  path: string;
  /** How the file in the folder or the index differs from HEAD. */
  status: "modified" | "added" | "deleted" | "untracked";
}

export interface Checkpoint {
  /** A new ref under `refs/pipit/checkpoints/`. */
  ref: string;
  message: string;
  /** Files to take from the folder as they are now, or to leave out if they are gone. The rest come from the index. */
  changed: string[];
  /** Files that the commit must not hold. */
  omit: string[];
}

/** Git, for the part of a repository that is inside the project. Failures have the code "git-failed". */
export interface WorkspaceGit {
  /** The methods after `init` are called only when this is true. */
  isRepository(): Promise<boolean>;
  init(): Promise<void>;
  /** Each file that differs from HEAD and is not ignored. With `path`, only that file is looked at. */
  status(path?: string): Promise<GitChange[]>;
  /** The files in the index. */
  tracked(): Promise<string[]>;
  /** A file as HEAD has it. Undefined when HEAD has no such file, or there is no commit yet. */
  committed(path: string): Promise<Uint8Array | undefined>;
  /** Makes a commit under `ref`, leaving the files, the index and HEAD untouched. */
  checkpoint(checkpoint: Checkpoint): Promise<void>;
  dropCheckpoint(ref: string): Promise<void>;
  /** Commits these files alone, as they are in the folder. Whatever else is staged stays staged. Returns the hash. */
  commit(paths: string[], message: string, options?: { signal?: AbortSignal }): Promise<string>;
}

export type TestFramework = "pytest" | "unittest" | "npm" | "go" | "cargo";

export interface TestRequest {
  /** Which the project uses, judged by its files. "command" when the runner has a `command`. */
  framework: TestFramework | "command";
  /** What the command or the test script of package.json runs, if that is known. The second names a reporter of its own. */
  runner?: "node" | "node-with-reporter" | "jest" | "vitest" | "mocha" | "tape";
  /** For unittest, the test files. */
  files?: string[];
  /** Already checked. For pytest they are the whole command line, with the options that shape its report. */
  args: string[];
  /** Asks for `TestOutput.coverage`. A runner that cannot tell ignores it. */
  coverage?: boolean;
}

/** For each file, how often each line ran. Lines count from 1. */
export type Coverage = Record<string, Record<number, number>>;

export interface TestOutput {
  /** 0 when the tests passed. pytest's own codes are kept. */
  exitCode: number;
  /** Standard output and error together. Without a `report`, it is read if it is TAP. */
  output: string;
  /**
   * JUnit XML, TAP, or the JSON of Jest, Vitest, Mocha, `go test` or `cargo test`. Empty when one was asked for and was
   * not written. Left out, only the exit code counts.
   */
  report?: string;
  coverage?: Coverage;
}

export interface TestRunner {
  /** The tests cannot reach the user's files or network, so a read-only run may start them. */
  readonly sandboxed?: boolean;
  /** The user's own test command, in words, when it replaces pytest and `npm test`. */
  readonly command?: string;
  /** What it can run. By default pytest and npm. */
  readonly frameworks?: TestFramework[];
  /**
   * When `signal` fires, at the time limit or on abort, it ends the tests and resolves with the output so far.
   * It throws only when the tests cannot be started, saying how to put that right.
   */
  run(request: TestRequest, options: { signal: AbortSignal }): Promise<TestOutput>;
}
