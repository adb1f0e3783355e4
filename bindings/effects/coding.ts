// Runs on a project. src/coding is the core's side. Here `bytes` is a text with one character for each byte, and long
// lists of paths are one text with U+0000 between them, which is many times quicker to read than an array.
import type { DiffRequest } from "../coding/diff.js";
import type { GrepMatch, GrepRequest } from "../coding/grep.js";
import type { CodingRunOptions } from "../coding/options.js";
import type { ParsedFile, ParseRequest } from "../coding/parse.js";
import type {
  ApprovalRequest,
  CodingFacts,
  FileDiff,
  IndexProgress,
  IndexResult,
  IndexState,
  JournalledRun,
  ProjectEvent,
  RollbackResult,
  SessionHistory,
} from "../coding/result.js";
import type { Checkpoint, GitChange, Stat, TestOutput, TestRequest, TextSearch } from "../coding/workspace.js";
import type { TokenLabels, Vector } from "../embedder.js";
import type { ToolDefinition } from "../model.js";
import type { Unchecked, Whole } from "./index.js";
import type { LoopInput, LoopResult } from "./model.js";

/** A task, the app's options, and what the workspace can do. Programs other than a run take a few of these. */
export interface CodingInput
  extends LoopInput,
    Pick<CodingRunOptions, "write" | "tests" | "editTests" | "readIgnored" | "steer" | "plan" | "askCommands">,
    Pick<CodingRunOptions, "agentsFile" | "context" | "instructions"> {
  task: string;
  /** The run's. */
  id: string;
  /** The workspace's id. */
  project: string;
  /** The embedder's id. */
  embedder: string;
  secrets?: Unchecked<string[]>;
  allowCommands?: Unchecked<string[]>;
  testTimeout?: Unchecked<number>;
  maxTries?: Unchecked<number>;
  session: boolean;
  runsCommands: boolean;
  approve: boolean;
  webSearch: boolean;
  git: boolean;
  runner?: { sandboxed?: boolean; command?: string; frameworks: string[] };
  /** The plan to amend. */
  earlierPlan?: string;
  /** When the task is to carry out a plan, what the user asked that plan for. */
  requests?: string[];
}

/** A file as it was before an attempt. Null when it was not there. */
export interface HeldFile {
  path: string;
  bytes: string | null;
}

export type CodingEvents = ProjectEvent | IndexProgress;

export interface CodingPrograms {
  coding(input: CodingInput): LoopResult & CodingFacts;
  /** Takes back the attempts of a run that failed. */
  withdraw(input: CodingInput & { files: HeldFile[] }): void;
  rollback(input: { force?: boolean; skip?: boolean }): RollbackResult;
  journal(): JournalledRun[];
  "run-diff"(input: Pick<CodingInput, "secrets"> & { id?: string }): FileDiff[];
  secrets(input: Pick<CodingInput, "secrets"> & { paths: string[] }): string[];
  /** The document as it is stored. */
  session(): Whole<SessionHistory>;
  index(input: Pick<CodingInput, "project" | "embedder" | "secrets">): IndexResult;
  "index-state"(input: Pick<CodingInput, "project" | "embedder">): IndexState;
}

export interface FilesRequest extends TextSearch {
  folder: string;
  glob: string;
  entersIgnored: boolean;
}

export interface FileEffects {
  /** Where a path leads. Null when that is outside the project. */
  locate(input: { path: string }): (Partial<Stat> & { path: string }) | null;
  stats(input: { paths: string[] }): (Stat | undefined)[];
  /** Null when there is no such file, or it is too large. */
  "read-file"(input: { path: string; maxBytes?: number }): string | null;
  /** Lists of paths. */
  survey(input: { skip: string[] }): { files: string; ignored: string; links: string; above: string };
  ignored(input: { path: string }): { ignored: boolean };
  write(input: { path: string; bytes: string; mode?: number }): void;
  remove(input: { path: string }): void;
  files(request: FilesRequest): string;
  /** Null when the pattern is not a regular expression. */
  grep(request: GrepRequest): { matches: GrepMatch[]; unsearched: string[] } | null;
  syntax(input: { path: string; bytes: string }): { isChecked: boolean; error?: string | null };
}

export interface ProcessOutcome extends Partial<TestOutput> {
  timedOut: boolean;
  milliseconds: number;
}

export interface ProjectEffects {
  tests(input: TestRequest & { timeout: number }): ProcessOutcome;
  command(input: { words: string[]; timeout: number }): ProcessOutcome;
  diff(request: DiffRequest): string;
  parse(request: ParseRequest): ParsedFile;
}

export interface StorageEffects {
  load(input: { key: string }): string | null;
  store(input: { key: string; bytes: string }): void;
  discard(input: { key: string }): void;
}

export interface GitEffects {
  "git-status"(input: { path?: string }): GitChange[];
  /** The tracked paths. Git looks for changes while the core reads them. */
  "git-survey"(): string;
  "git-surveyed-changes"(): GitChange[];
  "git-tracks"(input: { path: string }): { tracked: boolean };
  "git-committed"(input: { path: string }): string | null;
  "git-checkpoint"(checkpoint: Checkpoint): void;
  "git-drop"(input: { ref: string }): void;
  /** The commit's hash. */
  "git-commit"(input: { paths: string[]; message: string }): string;
}

export interface EmbeddingEffects {
  embed(input: { texts: string[] }): Vector[];
}

export interface TaskTexts {
  texts: string[];
  /** The reader for English does not know the language. */
  isForeign: boolean;
  /** The default embedder may be loaded for this, and so downloaded. */
  mayLoad: boolean;
}

/** Each gives nothing when there is no reader. */
export interface ReadingEffects {
  "read-task"(input: TaskTexts): Whole<TokenLabels[]> | undefined;
  "compare-task"(input: TaskTexts & { others: string[] }): Whole<number[][]> | undefined;
}

export interface RunEffects {
  "declare-tools"(input: { tools: Whole<ToolDefinition[]> }): void;
  /** What to put back if the run fails now. */
  hold(input: { files: HeldFile[] }): void;
  "approve-step"(request: ApprovalRequest): { approved: boolean };
  "web-search"(input: { query: string }): { searxng: boolean; status: number; body: string };
}
