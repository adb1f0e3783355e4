import type { ModelOptions } from "../agent/model-effects.js";
import type { Embedder } from "../embedder.js";
import type { Approve, CodingEvent } from "./result.js";
import type { CodingSession } from "./session.js";
import type { Workspace } from "./workspace.js";

/** Settings that an agent holds, and that each run may override. */
export interface CodingSettings extends ModelOptions {
  /** Allows changing, moving and deleting files, `git_commit` and `run_tests`. Off by default. */
  write?: boolean;
  /** Allows `run_tests` without `write`. On disk, that executes the project's code unsandboxed. */
  tests?: boolean;
  /** Allows changing existing tests and a runner's settings. Without it, only `approve` can. No task's wording does. */
  editTests?: boolean;
  /** Lets the model read files that git ignores, when it names them. Secrets stay out all the same. */
  readIgnored?: boolean;
  /** Commands that a run with `write` may start unasked, word for word. A final "*" stands for any more arguments. */
  allowCommands?: string[];
  /** Lets such a run propose any other command, which runs only if `approve` agrees. */
  askCommands?: boolean;
  /** False leaves the project's AGENTS.md files unread. */
  agentsFile?: boolean;
  /** Sees each write, test run and commit first. */
  approve?: Approve;
  /** 15 by default. 0 means until the model finishes. Nothing exceeds 200. */
  maxSteps?: number;
  /** How many candidate changes a steered run may test for one part of a task. They take no steps. 64 by default. */
  maxTries?: number;
  /** Whether the runtime chooses the steps. By default it does under the format "auto", for a small model that takes a grammar. */
  steer?: boolean;
  /** Added to the agent's own instructions, for the project's conventions. */
  instructions?: string;
  /** More names to treat as secrets, such as "*.secret" or "config/prod.*". */
  secrets?: string[];
  /** How long one test run or command may take, in milliseconds. 120,000 by default. */
  testTimeout?: number;
  /** Offers `web_search`, which sends the model's queries out. True searches Stack Overflow, and needs no key. */
  webSearch?: boolean | WebSearchOptions;
}

export interface WebSearchOptions {
  /** The address of a SearXNG instance, to search in place of Stack Overflow. */
  searxng?: string;
  /** Another address for the Stack Exchange API, such as a proxy's. */
  stackExchange?: string;
}

export interface CodingAgentOptions extends CodingSettings {
  workspace: Workspace;
  /** For `index` and `search_code`, and to read tasks if it has `read`. By default the local all-MiniLM-L6-v2, loaded on first use. */
  embedder?: Embedder;
  /** False starts with git switched off. */
  git?: boolean;
}

export interface RollbackOptions {
  /** Restores files that are in conflict too. What they hold now is kept as a copy. */
  force?: boolean;
  /** Leaves files that are in conflict as they are, and takes the run off the history. Their originals are kept as copies. */
  skip?: boolean;
  signal?: AbortSignal;
}

export interface CodingRunOptions extends CodingSettings {
  /** Only read, and answer with a numbered list. The latest plan is shown to the model, which amends it. */
  plan?: boolean;
  /** Text that the model should know for this task. */
  context?: string;
  /** The conversation that this run is a turn of, from `agent.session()`. */
  session?: CodingSession;
  signal?: AbortSignal;
  /** Is given what `stream` would yield. */
  onEvent?: (event: CodingEvent) => void;
}
