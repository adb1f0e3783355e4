import { setImmediate } from "node:timers/promises";
import { type MessagePort, parentPort } from "node:worker_threads";
import { EngineService } from "../../bindings/local/service.js";
import { actAsWebWorker } from "./web-worker.js";

actAsWebWorker();
const port = parentPort as MessagePort;
const service = new EngineService({ post: (message) => port.postMessage(message), breathe: () => setImmediate() });
port.on("message", (message) => service.receive(message));
