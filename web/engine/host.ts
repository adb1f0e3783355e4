import { messageOf, PipitError } from "../../bindings/error.js";
import type { Machine } from "../../bindings/local/options.js";
import type { EngineWorker, WorkerEvents } from "../../bindings/local/protocol.js";

export function machine(): Machine {
  return { cores: navigator.hardwareConcurrency || 1, sharesMemory: globalThis.crossOriginIsolated === true };
}

export function newWorker(): Worker {
  try {
    return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  } catch (cause) {
    const advice = "Serve Pipit's files from the page's own origin, and allow that origin in worker-src.";
    throw new PipitError("unsupported", `Could not start the engine's worker: ${messageOf(cause)} ${advice}`, {
      cause,
    });
  }
}

export function startWorker(events: WorkerEvents): EngineWorker {
  const worker = newWorker();
  worker.onmessage = ({ data }) => events.message(data);
  worker.onerror = (event) => {
    event.preventDefault();
    events.death(event.message || "its script did not load: check that it is served from the page's own origin");
  };
  return { post: (message) => worker.postMessage(message), setBusy() {}, terminate: () => worker.terminate() };
}
