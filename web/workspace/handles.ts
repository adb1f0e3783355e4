import type { TestRunner, Workspace } from "../../bindings/coding/workspace.js";
import { PipitError } from "../../bindings/error.js";
import { pageTests } from "../sandbox/index.js";
import type { PageTestsOptions } from "../sandbox/options.js";
import type { Files } from "./files.js";

export interface PageWorkspaceOptions extends PageTestsOptions {
  /** Runs the tests in place of the page's sandbox. False means that no tests run. */
  tests?: TestRunner | false;
}

/** Long enough for a save or a rollback in another tab, and short enough to answer a person. */
const LOCK_WAIT_MS = 3000;

/** A workspace over two directory handles: one for the project, and one for Pipit's own data about it. */
export function handleWorkspace(
  { id, name, files, state }: { id: string; name: string; files: Files; state: Files },
  { tests, ...options }: PageWorkspaceOptions,
): Workspace {
  const sandbox = pageTests(() => workspace, options);
  const workspace: Workspace = {
    id,
    name,
    storage: state,
    tests: tests === false ? undefined : (tests ?? sandbox),
    stat: (path) => files.stat(path),
    list: (folder) => files.list(folder),
    read: (path) => files.read(path),
    write: (path, bytes) => files.write(path, bytes),
    remove: (path) => files.remove(path),
    lock: ({ signal }) => lockProject(id, signal),
  };
  return workspace;
}

/** The browser releases the lock of a tab that closes or crashes. */
export function lockProject(id: string, signal?: AbortSignal): Promise<() => void> {
  const patience = AbortSignal.any([AbortSignal.timeout(LOCK_WAIT_MS), ...(signal ? [signal] : [])]);
  const busy = () => new PipitError("busy", "Another tab is changing this project. Try again when it has finished.");
  return new Promise((resolve, reject) => {
    navigator.locks
      .request(`pipit:${id}`, { signal: patience }, () => new Promise<void>(resolve))
      .catch(() => reject(signal?.aborted ? signal.reason : busy()));
  });
}
