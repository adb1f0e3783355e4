import type { RunEvent, RunResult } from "../agent/result.js";

/** What was checked after the last write. */
export type Verification = "not-required" | "passed" | "failed" | "unproven" | "syntax-only" | "no-tests";

/** The line under an answer. The fields are there for interfaces that translate it. */
export interface RunStatus {
  mode: "agent" | "plan";
  steps: number;
  verification: Verification;
  /** How many tests failed before the run and still do. */
  alreadyFailing: number;
  /** In English, such as "[agent | 6 steps | tests passed]". */
  line: string;
}

export interface CodingResult extends RunResult, CodingFacts {}

/** What a coding run gives beyond any run. */
export interface CodingFacts {
  /** Names this run for `diff`. */
  id: string;
  /** Files that the run wrote, moved or deleted, and that differ from before it. A rollback restores them. */
  changedFiles: string[];
  /** Files that changed while a command ran. A rollback does not restore them. */
  changedByCommands: string[];
  verification: Verification;
  /** Tests that failed before the first write and still do, and that the task is not about. */
  alreadyFailing: string[];
  /** The orders in the task that were not carried out, or were undone, in the task's own words. */
  unfinished: string[];
  status: RunStatus;
}

export interface FileDiff {
  path: string;
  /** The file did not exist before. */
  created: boolean;
  /** The file no longer exists. A move is one file created and another deleted. */
  deleted?: true;
  /** A unified diff, with its `---` and `+++` lines. */
  diff: string;
}

/** What `approve` is asked. Refusing a step ends the run as "denied". Refusing the runtime's own tests skips them. */
export type ApprovalRequest =
  /** `tool` is "write_file", "edit_file", "move_file" or "delete_file". With `changesTests`, it alters an existing test or a runner's settings. With `isTry`, it is taken back once the tests have run. */
  | ({ type: "write"; tool: string; changesTests: boolean; isTry?: true } & FileDiff)
  /** `changedFiles` is what the agent has written, in this run or one that can still be rolled back, and may now run. */
  | { type: "tests"; purpose: TestPurpose; command: string; changedFiles: string[] }
  /** Only with `askCommands`. */
  | { type: "command"; command: string }
  | { type: "commit"; message: string; paths: string[] };

export type Approve = (request: ApprovalRequest, options: { signal: AbortSignal }) => boolean | Promise<boolean>;

/** Why tests run: a step asked for it, or the runtime looks before the first write or after the last, or it searches for a change. */
export type TestPurpose = "step" | "baseline" | "verify" | "try";

/**
 * What `stream` yields: the events of any run, and those about the project. A tool's `output` is always text. An answer may be rewritten
 * or added to after it has streamed, so show the result's `text` in the end.
 */
export type CodingEvent = RunEvent<CodingResult> | ProjectEvent;

export type ProjectEvent =
  /**
   * `tool` and `changesTests` are as in an `ApprovalRequest`. They are absent when the runtime takes an attempt back,
   * and `undone` then says whether the file is as it was before the run.
   */
  | ({ type: "file-change"; tool?: string; changesTests?: boolean; undone?: boolean } & FileDiff)
  | { type: "tests-start"; purpose: TestPurpose; command: string }
  | { type: "tests-end"; purpose: TestPurpose; command: string; passed: boolean; failing: string[] }
  /** A steered run has tested a candidate and taken it back. Its write and its tests send no events of their own. */
  | { type: "try"; path: string; strategy: string; number: number; passed: boolean }
  /** Code as a steered model writes it, to show as progress. A "file-change" follows if it is used. */
  | { type: "code-delta"; path: string; text: string }
  /** Something that the user should know and that does not stop the run, such as an index that is out of date. */
  | { type: "notice"; message: string };

export interface RollbackResult {
  /** The task of the run that was undone. Null when there was none left. */
  task: string | null;
  /** What happened, in English, a fact on each line. It warns when only a part of the run was undone. */
  text: string;
  /** With those in which the run's lines were taken back from around someone else's. */
  restored: string[];
  removed: string[];
  /** Files in which someone else changed the run's own lines. They are as they were, and the run can be tried again. */
  conflicts: string[];
  /** Bytes that are now in no file of the project. Pipit never deletes these copies. */
  copies: SavedCopy[];
}

export interface SavedCopy {
  path: string;
  /** The file before the run, or what a forced rollback replaced. */
  holds: "original" | "overwritten";
  /** For `workspace.storage.read`. */
  key: string;
  /** Where it is on disk, for a workspace that is on one. */
  file?: string;
}

/** A run that wrote, and has not been rolled back. */
export interface JournalledRun {
  id: string;
  task: string;
  files: string[];
}

export interface SessionHistory {
  /** Of the turns that are no longer kept. */
  summary: string;
  /** The oldest first. `answer` is empty for a run that was stopped or failed. */
  turns: { id: string; task: string; answer: string; changedFiles: string[] }[];
  /** The sum over the runs that ended. Empty before the first. */
  usage: Partial<RunResult["usage"]>;
}

export interface IndexProgress {
  /** Files dealt with so far, of the `total` that are new or changed. */
  done: number;
  total: number;
}

export interface IndexResult {
  files: number;
  chunks: number;
  /** Files that had to be embedded this time. */
  embedded: number;
}

/** "other-folder" and "other-embedder" call for indexing again. */
export type IndexState = "none" | "ready" | "other-folder" | "other-embedder";

/** "unavailable": this workspace has no git. "none": there is no repository yet. "off": see `useGit`. */
export type GitState = "unavailable" | "none" | "off" | "on";
