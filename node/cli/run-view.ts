// Shows a run as it happens.
import type { Args, Step } from "../../bindings/agent/result.js";
import type { CodingEvent } from "../../bindings/coding/result.js";
import { oneLine } from "../printable.js";
import { counted, listOf, type Terminal } from "./terminal.js";

const SUMMARY_LENGTH = 160;
const FAILURES_NAMED = 5;
/** The diff shows these. */
const CODE_ARGUMENTS = ["content", "old", "new"];
/** Their results are shown by events of their own. */
const SELF_REPORTING = ["write_file", "edit_file", "move_file", "delete_file", "run_tests", "finish"];
const BEFORE_A_WAIT = ["start", "retry", "tests-start", "finish-step"];

export class RunView {
  readonly #terminal: Terminal;
  #steps = 0;
  /** The model's words that are on the screen since the last step. */
  #streamed = "";
  #code = "";

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
  }

  show(event: CodingEvent): void {
    const terminal = this.#terminal;
    if (event.type === "text-delta") this.#stream(event.text);
    else if (event.type === "code-delta") this.#writing(event.path, event.text);
    else if (event.type === "try") terminal.status(`Tried ${event.number}: ${oneLine(event.path)}`);
    else if (event.type === "retry") this.#retry(event.attempt.hint);
    else if (event.type === "tool-call") this.#call(event.toolName, event.input, event.thought);
    else if (event.type === "finish-step") this.#result(event.step);
    else if (event.type === "file-change") terminal.diff(event.diff, "note");
    else if (event.type === "tests-start") terminal.note(`   $ ${oneLine(event.command)}`, "dim");
    else if (event.type === "tests-end") this.#tests(event.passed, event.failing);
    else if (event.type === "notice" || event.type === "warning") terminal.note(event.message, "yellow");
    if (BEFORE_A_WAIT.includes(event.type)) terminal.status("Working…");
  }

  /** An answer can be rewritten after it has streamed. Then it is printed again. */
  answer(text: string): void {
    if (!this.#complete(text)) this.#terminal.say(this.#streamed ? `\n${text}` : text);
    this.#terminal.endLine();
  }

  /** Prints the rest of a text whose start has streamed. False when what streamed is not its start. */
  #complete(text: string): boolean {
    const shown = [this.#streamed.trimStart(), this.#streamed.trim()].find((start) => text.startsWith(start));
    if (shown) this.#terminal.piece(text.slice(shown.length));
    return Boolean(shown);
  }

  #stream(text: string): void {
    if (!this.#terminal.live) return;
    this.#streamed += text;
    this.#terminal.piece(text);
  }

  #writing(path: string, text: string): void {
    this.#code = (this.#code + text).slice(-SUMMARY_LENGTH);
    this.#terminal.status(`Writing ${path}: ${this.#code.trimEnd().split("\n").at(-1)?.trim()}`);
  }

  #retry(hint: string): void {
    this.#streamed = "";
    this.#terminal.note(`   Asking again: ${oneLine(hint, SUMMARY_LENGTH)}`, "yellow");
  }

  #call(tool: string, args: Args, thought: string): void {
    this.#steps++;
    this.#code = "";
    if (tool === "finish") return;
    if (thought.trim() && !this.#complete(thought.trim())) this.#terminal.note(thought.trim(), "dim");
    this.#streamed = "";
    const shown = Object.entries(args).filter(([name, value]) => !CODE_ARGUMENTS.includes(name) && value !== null);
    const summary = [tool, ...shown.map(([, value]) => String(value))].join(" ");
    this.#terminal.note(`${this.#steps}. ${oneLine(summary, SUMMARY_LENGTH)}`, "bold");
  }

  #result({ tool, output, error }: Step): void {
    if (error !== undefined) this.#terminal.note(`   ${oneLine(error, 2 * SUMMARY_LENGTH)}`, "red");
    if (error !== undefined || SELF_REPORTING.includes(tool)) return;
    const lines = String(output).trim().split("\n");
    const count = tool === "read_file" ? linesRead(String(output)) : lines.length;
    const summary = lines.length > 1 ? counted(count, "line") : oneLine(lines.join(), SUMMARY_LENGTH);
    for (const line of tool === "run_command" ? lines : [summary]) this.#terminal.note(`   ${line}`, "dim");
  }

  #tests(passed: boolean, failing: string[]): void {
    const more = failing.length > FAILURES_NAMED ? ` and ${failing.length - FAILURES_NAMED} more` : "";
    if (passed) this.#terminal.note("   Tests passed", "green");
    else if (failing.length === 0) this.#terminal.note("   The tests did not pass, or there are none", "yellow");
    else this.#terminal.note(`   Failing: ${listOf(failing.slice(0, FAILURES_NAMED))}${more}`, "red");
  }
}

/** The count comes from the header, since the output may also hold notes that are not the file's lines. */
function linesRead(output: string): number {
  const [, whole, first, last] = / \((?:(\d+) lines?|lines (\d+)-(\d+) of \d+)\):$/m.exec(output) ?? [];
  if (whole !== undefined) return Number(whole);
  return first === undefined ? output.trim().split("\n").length : Number(last) - Number(first) + 1;
}
