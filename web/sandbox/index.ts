import type { TestRunner, Workspace } from "../../bindings/coding/workspace.js";
import type { PageTestsOptions } from "./options.js";

/** Runs pytest and `node --test` in the page, on a copy of the project. Nothing is loaded until the first run. */
export function pageTests(workspace: () => Workspace, options: PageTestsOptions = {}): TestRunner {
  return {
    sandboxed: true,
    async run(request, { signal }) {
      const { runTests } = await import("./run.js");
      return runTests(workspace(), request, options, signal);
    },
  };
}
