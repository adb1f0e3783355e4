// One of the engine's helper threads.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { actAsWebWorker, type ThreadSetup } from "./web-worker.js";

const { url, name } = workerData as ThreadSetup;
const port = parentPort as MessagePort;

actAsWebWorker({ name, postMessage: port.postMessage.bind(port) });
await import(url);
port.on("message", (data) => self.onmessage?.({ data } as MessageEvent));
