import type { TestRunner, Workspace } from "../../bindings/coding/workspace.js";

export interface PageTestsOptions {
  /** The address of a folder with Pyodide and pytest, as docs/chat-element.md describes. Python tests need it. */
  python?: string | URL;
}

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
