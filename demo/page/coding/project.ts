import {
  type Approve,
  CodingAgent,
  type FileDiff,
  type GitChange,
  type GitState,
  type IndexState,
  type JournalledRun,
  projectFiles,
  type TestRequest,
  type TestRunner,
  type Workspace,
} from "pipit-agent/coding";
import { indexEmbedder } from "../models/embedder.js";
import { Saved } from "../shell/saved.js";
import { messageOf } from "../shell/view.js";
import { pathsUnder, UNUSED_FOLDERS } from "./files.js";

export interface TestRun {
  state: "running" | "passed" | "failed" | "stopped" | "outdated";
  output: string;
}

const TEST_TIME_LIMIT_MS = 120_000;
/** Ignored folders may hold any amount of data. */
const MAX_LISTED_PATHS = 5000;
const PYTEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test)\.py$/;
const PYTEST_ARGUMENTS = ["-q", "--tb=short", "--color=no"];

/** An open project: its agent, and what the panels show of it. */
export class Project {
  readonly workspace: Workspace;
  readonly agent: CodingAgent;
  /** Those that git does not ignore. */
  files: string[] = [];
  /** With ignored files, and with folders, which end in a slash. */
  paths: string[] = [];
  /** The latest first. */
  runs: (JournalledRun & { diffs: FileDiff[] })[] = [];
  tests: TestRun | undefined;
  git: GitState = "unavailable";
  uncommitted: GitChange[] = [];
  index: IndexState = "none";
  /** Counts the refreshes, so that the editor knows to look at its file again. */
  revision = 0;
  /** The run whose rollback met a conflict. */
  conflicted: string | undefined;
  /** Asks the person. Every other step is allowed by the chat's chips. */
  approveTestChange: Approve = () => false;

  readonly #usesGit: Saved<boolean>;
  #refreshing: Promise<unknown> = Promise.resolve();
  #nextRefresh: Promise<void> | undefined;
  #ownTests: AbortController | undefined;
  /** The state of the files that the latest tests saw. */
  #tested = "";

  constructor(
    workspace: Workspace,
    private readonly onChange: () => void,
  ) {
    this.workspace = { ...workspace, tests: workspace.tests && this.#watched(workspace.tests) };
    this.#usesGit = new Saved(`git/${workspace.id}`, true);
    const approve: Approve = (request, options) =>
      request.type !== "write" || !request.changesTests || this.approveTestChange(request, options);
    this.agent = new CodingAgent({
      workspace: this.workspace,
      embedder: indexEmbedder,
      approve,
      git: this.#usesGit.value,
    });
  }

  get isOnDisk(): boolean {
    return !this.workspace.git;
  }

  /** The tests that are running were started by hand, and so can be stopped by hand. */
  get canStopTests(): boolean {
    return this.#ownTests !== undefined;
  }

  /** Reads it all again. Refreshes take turns, and all that are asked for during one share the next. */
  refresh(): Promise<void> {
    this.#nextRefresh ??= this.#refreshing.then(() => {
      this.#nextRefresh = undefined;
      return this.#read().finally(this.onChange);
    });
    this.#refreshing = this.#nextRefresh.catch(() => {});
    return this.#nextRefresh;
  }

  async runTests(): Promise<void> {
    const isPython = this.files.some((path) => PYTEST_FILE.test(path));
    const request: TestRequest = isPython
      ? { framework: "pytest", args: PYTEST_ARGUMENTS }
      : { framework: "npm", args: [] };
    this.#ownTests = new AbortController();
    const signal = AbortSignal.any([this.#ownTests.signal, AbortSignal.timeout(TEST_TIME_LIMIT_MS)]);
    // The panel shows a failure to start.
    await this.workspace.tests?.run(request, { signal }).catch(() => {});
    this.#ownTests = undefined;
  }

  stopTests(): void {
    this.#ownTests?.abort();
  }

  async #read(): Promise<void> {
    const { agent, workspace } = this;
    if (this.#usesGit.value !== agent.useGit) this.#usesGit.value = agent.useGit;
    this.files = await projectFiles(workspace);
    this.paths = await this.#listAll();
    const { tests } = this;
    const isFinished = tests?.state === "passed" || tests?.state === "failed";
    if (isFinished && this.#tested !== (await this.#stamp())) tests.state = "outdated";
    this.revision++;
    this.git = await agent.gitState();
    const history = await agent.history();
    this.runs = await Promise.all(history.map(async (run) => ({ ...run, diffs: await agent.diff(run.id) })));
    this.index = await agent.indexState();
    this.uncommitted = this.git === "on" ? ((await workspace.git?.status()) ?? []) : [];
  }

  async #listAll(): Promise<string[]> {
    const paths = new Set(this.files);
    for await (const path of pathsUnder(this.workspace, "", [".git", ...UNUSED_FOLDERS])) {
      if (paths.add(path).size > this.files.length + MAX_LISTED_PATHS) break;
    }
    return [...paths].sort();
  }

  async #stamp(): Promise<string> {
    const versionOf = async (path: string) => [path, (await this.workspace.stat(path))?.version];
    return JSON.stringify(await Promise.all((await projectFiles(this.workspace)).map(versionOf)));
  }

  /** Shows each run in the Tests panel, whoever starts it. */
  #watched(runner: TestRunner): TestRunner {
    const show = (state: TestRun["state"], output: string) => {
      this.tests = { state, output };
      this.onChange();
    };
    const run: TestRunner["run"] = async (request, { signal }) => {
      show("running", "");
      try {
        this.#tested = await this.#stamp();
        const result = await runner.run(request, { signal });
        show(signal.aborted ? "stopped" : result.exitCode === 0 ? "passed" : "failed", result.output);
        return result;
      } catch (error) {
        show(signal.aborted ? "stopped" : "failed", messageOf(error));
        throw error;
      }
    };
    return { ...runner, run };
  }
}
