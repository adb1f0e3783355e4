import { PipitError } from "../../bindings/error.js";

function unsupported(): never {
  const advice = "Use a remote model, such as openaiModel(), and a remote embedder.";
  throw new PipitError("unsupported", `Local models need a worker thread, which this runtime lacks. ${advice}`);
}

export { unsupported as machine, unsupported as startWorker };
