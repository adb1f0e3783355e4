import type { ApprovalRequest, Approve } from "../../bindings/coding/result.js";
import { oneLine } from "../printable.js";
import type { Options } from "./grammar.js";
import type { Input } from "./input.js";
import { listOf, type Terminal } from "./terminal.js";

/** Asks the user during one run. With no terminal, the default is not to ask: --write is the permission. */
export function approver(terminal: Terminal, input: Input, { ask, editTests }: Options): Approve | undefined {
  const when = ask ?? (input.interactive ? "tests" : "never");
  if (when === "never") return undefined;
  const always = new Set<string>();
  return async (request, { signal }) => {
    const runsAgentCode = request.type === "tests" && request.changedFiles.length > 0;
    // Leave to change any file is no leave to change a test, so that is asked for apart.
    const changesTests = request.type === "write" && request.changesTests && !editTests;
    // Nor is leave to run one command leave to run another.
    const kind = request.type === "command" ? `$ ${request.command}` : changesTests ? "test-change" : request.type;
    // A commit runs the repository's hooks, which may be the agent's code too.
    const matters = when === "all" || runsAgentCode || changesTests || ["commit", "command"].includes(request.type);
    if (!matters || always.has(kind)) return true;
    const question = `${present(terminal, request)} [y]es, [a]lways in this run, [N]o:`;
    const answer = (await input.answer(question, signal))?.trim().toLowerCase() ?? "";
    if (["a", "always"].includes(answer)) always.add(kind);
    return ["y", "yes"].includes(answer) || always.has(kind);
  };
}

/** Shows what is at stake, and returns the question. */
function present(terminal: Terminal, request: ApprovalRequest): string {
  if (request.type === "write") {
    terminal.diff(request.diff, "note");
    return request.changesTests ? "This changes existing tests. Make this change?" : "Make this change?";
  }
  if (request.type === "commit") {
    terminal.note(
      `Commit "${oneLine(request.message)}" holds ${listOf(request.paths)}. Git's hooks will run.`,
      "yellow",
    );
    return "Commit?";
  }
  if (request.type === "command") {
    terminal.note(`$ ${request.command}\nIt runs as you, with no sandbox, and rollback does not undo it.`, "yellow");
    return "Run this command?";
  }
  const written = request.changedFiles.length > 0 ? ` The agent wrote to ${listOf(request.changedFiles)}.` : "";
  terminal.note(`${oneLine(request.command)} runs as you, with no sandbox.${written}`, "yellow");
  return "Run the tests?";
}
