import { constants } from "node:os";

/** What a command's signal is aborted with. */
export class Interrupted extends Error {
  readonly exitCode: number;

  constructor(readonly signal: NodeJS.Signals) {
    super("Stopped.");
    this.exitCode = 128 + constants.signals[signal];
  }
}

/** Turns Ctrl+C and its kin into an abort of the work in hand. A second one ends the process at once. */
export class Interrupts {
  #controller = new AbortController();

  constructor() {
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      process.on(name, () => {
        const reason = new Interrupted(name);
        if (this.signal.aborted) process.exit(reason.exitCode);
        this.#controller.abort(reason);
      });
    }
    // Nobody reads any more, as after `pipit ... | head`.
    const unread = () => this.#controller.abort(new Interrupted(constants.signals.SIGPIPE ? "SIGPIPE" : "SIGHUP"));
    process.stdout.on("error", unread);
    process.stderr.on("error", unread);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Lets a chat go on after Ctrl+C. Any other signal stays in force. */
  forgive(): void {
    if (this.signal.reason?.signal === "SIGINT") this.#controller = new AbortController();
  }
}
