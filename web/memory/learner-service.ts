// The worker's side of learner.ts.
import { type ErrorCode, messageOf, PipitError } from "../../bindings/error.js";
import { type Machine, type MachineApi, newMachine, type Packet } from "../../bindings/machine.js";
import { memoryModule } from "../../bindings/memory/module.js";
import { setWasmSources } from "../../bindings/wasm.js";

export type LearnerRequest =
  | { learner: "load"; module: WebAssembly.Module }
  | { learner: "start"; program: string; input: Packet }
  | { learner: "resume"; outcome: Packet };

export type LearnerReply = { output: Packet | undefined } | { error: { code: ErrorCode; message: string } };

let core: MachineApi;
let machine: Machine | undefined;

async function serve(request: LearnerRequest): Promise<Packet | undefined> {
  if (request.learner === "resume") return machine?.resume(request.outcome);
  if (request.learner === "start") {
    machine?.delete();
    machine = newMachine(core);
    return machine.start(request.program, request.input);
  }
  setWasmSources({ "core-memory": request.module });
  core = await memoryModule.instantiate();
  return undefined;
}

export async function serveLearner(request: LearnerRequest): Promise<LearnerReply> {
  try {
    return { output: await serve(request) };
  } catch (error) {
    return { error: { code: error instanceof PipitError ? error.code : "internal", message: messageOf(error) } };
  }
}
