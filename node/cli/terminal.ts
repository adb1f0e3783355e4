import { oneLine, printable, printableJson } from "../printable.js";

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
type Style = keyof typeof STYLES;

/**
 * All that the command prints goes through here, and so is made printable. Results go to standard output. Steps,
 * progress and errors go to standard error.
 */
export class Terminal {
  /** Whether an answer is shown as it is written. A pipe gets only the final one. */
  readonly live: boolean;
  readonly #json: boolean;
  readonly #redraws = process.stderr.isTTY && process.env.TERM !== "dumb";
  #midLine = false;
  #statusShown = false;
  #lastProgress = "";

  constructor(json = false) {
    this.#json = json;
    this.live = !json && process.stdout.isTTY === true;
  }

  /** A line of the result, in words. */
  say(text: string, style?: Style): void {
    if (!this.#json) this.#line(process.stdout, text, style);
  }

  /** The result, as data. */
  data(value: unknown): void {
    if (!this.#json) return;
    this.endLine();
    process.stdout.write(`${printableJson(value)}\n`);
  }

  /** A piece of an answer, with no line end. */
  piece(text: string): void {
    if (text === "") return;
    this.#clearStatus();
    process.stdout.write(printable(text));
    this.#midLine = !text.endsWith("\n");
  }

  note(text: string, style?: Style): void {
    this.#line(process.stderr, text, style);
  }

  diff(diff: string, to: "say" | "note"): void {
    const styles: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };
    for (const [index, line] of printable(diff).replace(/\n$/, "").split("\n").entries()) {
      this[to](line, index < 2 ? "bold" : styles[line.charAt(0)]);
    }
  }

  /** What is going on now, until anything else is printed. Only a terminal shows it. */
  status(text: string): void {
    if (!this.#redraws || this.#midLine) return;
    // Wrapping is off while it is drawn, so that it stays one line to clear.
    process.stderr.write(`\r\x1b[K\x1b[?7l${paint(process.stderr, oneLine(text), "dim")}\x1b[?7h`);
    this.#statusShown = true;
  }

  /** A log gets a line for each tenth. */
  progress(label: string, fraction: number, detail: string): void {
    const text = `${label}: ${Math.floor(100 * fraction)}% (${detail})`;
    const tenth = `${label}${Math.floor(10 * fraction)}`;
    if (this.#redraws) this.status(text);
    else if (tenth !== this.#lastProgress) this.note(text);
    this.#lastProgress = tenth;
  }

  /** Leaves the cursor at the start of an empty line. */
  endLine(): void {
    this.#clearStatus();
    if (this.#midLine) this.piece("\n");
  }

  #line(stream: NodeJS.WriteStream, text: string, style?: Style): void {
    this.endLine();
    stream.write(`${paint(stream, printable(text), style)}\n`);
  }

  #clearStatus(): void {
    if (this.#statusShown) process.stderr.write("\r\x1b[K");
    this.#statusShown = false;
  }
}

function paint(stream: NodeJS.WriteStream, text: string, style?: Style): string {
  return style && stream.isTTY && stream.hasColors() ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
}

export const listOf = (paths: string[]) => paths.map((path) => oneLine(path)).join(", ");
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
