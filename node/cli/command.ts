// What every command is given, and how its failure is told.
import { messageOf, PipitError } from "../../bindings/error.js";
import { EXIT } from "./exit.js";
import type { Invocation } from "./grammar.js";
import type { Input } from "./input.js";
import { Interrupted } from "./interrupts.js";
import type { Project } from "./project.js";
import type { Terminal } from "./terminal.js";

export interface Call extends Invocation {
  project: Project;
  terminal: Terminal;
  input: Input;
  signal: AbortSignal;
  /** What stands before a command's name in advice: "pipit " or "/". */
  prefix: string;
}

/** Resolves with the exit code. */
export type Command = (call: Call) => Promise<number>;

/** The library's messages name its options. */
const OPTION_NAMES = {
  baseURL: "--endpoint",
  model: "--model",
  apiKey: "PIPIT_API_KEY",
  contextSize: "--context-size",
};

function inCommandTerms(message: string): string {
  return Object.entries(OPTION_NAMES).reduce((text, [name, flag]) => text.replaceAll(`\`${name}\``, flag), message);
}

/** Prints the failure, and returns the exit code. `more` joins the error under --json. */
export function fail(terminal: Terminal, error: unknown, more: object = {}): number {
  if (error instanceof Interrupted) {
    terminal.note(error.message, "yellow");
    terminal.data({ error: { code: "interrupted", message: error.message }, ...more });
    return error.exitCode;
  }
  const code = error instanceof PipitError ? error.code : "internal";
  const message = inCommandTerms(messageOf(error));
  terminal.note(`error: ${message} (${code})`, "red");
  terminal.data({ error: { code, message }, ...more });
  return code === "invalid-option" ? EXIT.usage : EXIT.failed;
}
