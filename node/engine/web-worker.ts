// The engine's threads start through the web's Worker API, so that one build serves pages and Node.
// This gives Pipit's own workers the part of that API which Emscripten uses.
import { Worker as NodeWorker, type Transferable } from "node:worker_threads";

export interface ThreadSetup {
  url: string;
  name: string;
}

export class WebWorker {
  onmessage?: (event: { data: unknown }) => void;
  onerror?: (error: unknown) => void;
  readonly #worker: NodeWorker;

  constructor(url: URL, { name }: { name: string }) {
    const workerData: ThreadSetup = { url: url.href, name };
    this.#worker = new NodeWorker(new URL("./thread-worker.js", import.meta.url), { workerData });
    this.#worker.on("message", (data) => this.onmessage?.({ data }));
    this.#worker.on("error", (error) => this.onerror?.(error));
  }

  postMessage(message: unknown, transfer?: Transferable[]): void {
    this.#worker.postMessage(message, transfer);
  }

  terminate(): void {
    void this.#worker.terminate();
  }
}

export function actAsWebWorker(more: object = {}): void {
  Object.assign(globalThis, { self: globalThis, WorkerGlobalScope: Object, Worker: WebWorker }, more);
}
