// A second core in a worker, so that a page can go on while a tool's examples are learned.
import { PipitError } from "../../bindings/error.js";
import { memoryModule } from "../../bindings/memory/module.js";
import type { Learner } from "../../bindings/memory/types.js";
import type { LearnerReply, LearnerRequest } from "./learner-service.js";

/** Undefined where the page may start no worker. It then learns on its own thread. */
export async function startLearner(): Promise<Learner | undefined> {
  if (globalThis.document === undefined) return undefined;
  const module = await memoryModule.compile();
  let worker: Worker | undefined;
  try {
    worker = (await import("../engine/host.js")).newWorker();
    const ask = askerOf(worker);
    await ask({ learner: "load", module });
    return {
      newMachine: () => ({
        start: (program, input) => ask({ learner: "start", program, input }),
        resume: (outcome) => ask({ learner: "resume", outcome }),
        // The worker drops a machine when it starts the next.
        delete() {},
      }),
      close: () => worker?.terminate(),
    };
  } catch {
    worker?.terminate();
    return undefined;
  }
}

/** One request is in flight at a time. */
function askerOf(worker: Worker) {
  return (request: LearnerRequest) =>
    new Promise<never>((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<LearnerReply>) =>
        "error" in data ? reject(new PipitError(data.error.code, data.error.message)) : resolve(data.output as never);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new PipitError("internal", `Memory's worker died (${event.message}), so nothing was changed.`));
      };
      worker.postMessage(request);
    });
}
