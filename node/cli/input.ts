import { createInterface, type Interface } from "node:readline";
import { unlessAborted } from "../../bindings/abort.js";

/** What the user types. Each method resolves with undefined at the end of the input. */
export interface Input {
  readonly interactive: boolean;
  message(signal: AbortSignal): Promise<string | undefined>;
  answer(question: string, signal: AbortSignal): Promise<string | undefined>;
  close(): void;
}

export const openInput = (): Input => (process.stdin.isTTY ? new Keyboard() : new Pipe());

/** Standard input is left alone until a line is wanted. */
class Pipe implements Input {
  readonly interactive = false;
  #reader: Interface | undefined;
  #lines: AsyncIterator<string, undefined> | undefined;

  async message(signal: AbortSignal): Promise<string | undefined> {
    this.#reader ??= createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY });
    this.#lines ??= this.#reader[Symbol.asyncIterator]();
    return (await unlessAborted(this.#lines.next(), signal)).value;
  }

  answer(question: string, signal: AbortSignal): Promise<string | undefined> {
    process.stderr.write(`${question}\n`);
    return this.message(signal);
  }

  close(): void {
    this.#reader?.close();
    if (this.#reader) process.stdin.destroy();
  }
}

/** The terminal is in raw mode only while a line is being typed. */
class Keyboard implements Input {
  readonly interactive = true;
  readonly #history: string[] = [];
  #waiting: string[] = [];

  /** Lines that are pasted together are one message, up to the next command. */
  async message(signal: AbortSignal): Promise<string | undefined> {
    if (this.#waiting.length === 0) {
      this.#waiting = (await readTyped("> ", this.#history, signal))?.split(/\n(?=\/[a-z]+(?:\s|$))/) ?? [];
    }
    return this.#waiting.shift();
  }

  answer(question: string, signal: AbortSignal): Promise<string | undefined> {
    return readTyped(`${question} `, [], signal);
  }

  close(): void {}
}

function readTyped(prompt: string, history: string[], signal: AbortSignal): Promise<string | undefined> {
  const reader = createInterface({ input: process.stdin, output: process.stderr, prompt, history, signal });
  const lines: string[] = [];
  reader.on("line", (line) => {
    // The rest of a paste arrives in the same turn of the event loop.
    if (lines.push(line) === 1) setImmediate(() => reader.close());
  });
  reader.on("SIGINT", () => {
    // As in a shell, Ctrl+C first drops what has been typed.
    if (reader.line) for (const name of ["e", "u"]) reader.write(null, { ctrl: true, name });
    else process.emit("SIGINT", "SIGINT");
  });
  reader.prompt();
  return new Promise((resolve, reject) => {
    reader.once("close", () => {
      if (lines.length === 0 || reader.line) process.stderr.write("\n");
      if (signal.aborted) reject(signal.reason);
      else resolve(lines.length > 0 ? [...lines, reader.line].join("\n").trimEnd() : undefined);
    });
  });
}
