import { startWorker } from "#engine-host";
import { PipitError } from "../error.js";
import type { Calls, EngineWorker, FromWorker, Notice } from "./protocol.js";

export interface CallOptions {
  /** Asks the worker to stop. The call still ends with the worker's answer. */
  signal?: AbortSignal;
  onNotice?: (notice: Notice) => void;
}

interface Pending extends CallOptions {
  resolve(output: never): void;
  reject(error: unknown): void;
}

export const disposed = () => new PipitError("disposed", "This model has been disposed. Load it again to use it.");

/** One worker, from its start to its death. */
export class Channel {
  readonly #worker: EngineWorker;
  #pending: Pending | undefined;
  #closedBy: PipitError | undefined;

  constructor() {
    this.#worker = startWorker({
      message: (message) => this.#receive(message),
      death: (reason) => {
        this.close(
          new PipitError("engine-crashed", `The engine's worker died (${reason}). The next request restarts it.`),
        );
      },
    });
  }

  get closed(): boolean {
    return this.#closedBy !== undefined;
  }

  async call<Call extends keyof Calls>(call: Call, input: Calls[Call][0], options: CallOptions = {}) {
    options.signal?.throwIfAborted();
    if (this.#closedBy) throw this.#closedBy;
    const stop = () => this.#worker.post("stop");
    options.signal?.addEventListener("abort", stop);
    this.#worker.setBusy(true);
    try {
      return await new Promise<Calls[Call][1]>((resolve, reject) => {
        this.#pending = { ...options, resolve, reject };
        this.#worker.post({ call, input });
      });
    } catch (cause) {
      if (!(cause instanceof DOMException && cause.name === "DataCloneError")) throw cause;
      throw new PipitError("invalid-option", `A request must be plain data: ${cause.message}`, { cause });
    } finally {
      this.#pending = undefined;
      this.#worker.setBusy(false);
      options.signal?.removeEventListener("abort", stop);
    }
  }

  close(reason = disposed()): void {
    this.#closedBy ??= reason;
    this.#pending?.reject(this.#closedBy);
    this.#worker.terminate();
  }

  #receive(message: FromWorker): void {
    if ("output" in message) {
      this.#pending?.resolve(message.output as never);
    } else if ("error" in message) {
      const error = new PipitError(message.error.code, message.error.message);
      // After these, the engine's heap cannot be trusted.
      if (["engine-crashed", "out-of-memory", "internal"].includes(error.code)) this.close(error);
      this.#pending?.reject(error);
    } else {
      this.#pending?.onNotice?.(message);
    }
  }
}
