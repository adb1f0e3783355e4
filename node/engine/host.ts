import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../bindings/error.js";
import type { Machine } from "../../bindings/local/options.js";
import type { EngineWorker, WorkerEvents } from "../../bindings/local/protocol.js";

export function machine(): Machine {
  const preferred = process.env.PIPIT_THREADS;
  return {
    cores: availableParallelism(),
    sharesMemory: true,
    preferredThreads: preferred ? Number(preferred) : undefined,
  };
}

export function startWorker(events: WorkerEvents): EngineWorker {
  // The caller's own flags, such as --input-type, would be refused in a worker.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
  worker.on("message", events.message);
  worker.on("error", (error) => events.death(messageOf(error)));
  worker.on("exit", (code) => events.death(`exit code ${code}`));
  return {
    post: (message) => worker.postMessage(message),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}
