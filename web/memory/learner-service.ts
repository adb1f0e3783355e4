// The worker's side of learner.ts.
import { type ErrorCode, messageOf, PipitError } from "../../bindings/error.js";
import { Core } from "../../bindings/memory/core.js";
import { setWasmSources } from "../../bindings/wasm.js";

export interface LearnerRequest {
  learner: "start" | "call" | "bytes";
  method?: string;
  input?: unknown;
  data?: ArrayBufferView;
}

export type LearnerReply = { output: unknown } | { error: { code: ErrorCode; message: string } };

let core: Core;

export async function serveLearner({ learner, method, input, data }: LearnerRequest): Promise<LearnerReply> {
  try {
    if (learner === "call") return { output: core.call(method as never, input as never, data) };
    if (learner === "bytes") return { output: core.bytes(method as never, input as never) };
    setWasmSources({ "core-memory": input as WebAssembly.Module });
    core = await Core.create("");
    return { output: undefined };
  } catch (error) {
    return { error: { code: error instanceof PipitError ? error.code : "internal", message: messageOf(error) } };
  }
}
