import { messageOf, PipitError } from "../../bindings/error.js";
import type { Machine } from "../../bindings/local/options.js";
import type { EngineName, EngineWorker, WorkerEvents } from "../../bindings/local/protocol.js";
import { compileWasm } from "../../bindings/wasm.js";

export function machine(): Machine {
  return { cores: navigator.hardwareConcurrency || 1, sharesMemory: globalThis.crossOriginIsolated === true };
}

export function compileEngine(name: EngineName, source?: string | URL): Promise<WebAssembly.Module> {
  const own =
    name === "engine"
      ? new URL("../../wasm/engine.wasm", import.meta.url)
      : new URL("../../wasm/engine-threads.wasm", import.meta.url);
  return compileWasm(source ?? own);
}

function newWorker(): Worker {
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
