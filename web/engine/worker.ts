import { EngineService } from "../../bindings/local/service.js";
import { serveLearner } from "../memory/learner-service.js";

// A message to oneself lets other messages in without the delay that browsers give a timer.
const { port1, port2 } = new MessageChannel();
function breathe(): Promise<void> {
  return new Promise((resolve) => {
    port1.onmessage = () => resolve();
    port2.postMessage(null);
  });
}

const service = new EngineService({ post: (message) => self.postMessage(message), breathe });
// Memory learns in a worker of this script too, so that a site has one file fewer to serve.
self.onmessage = async ({ data }) =>
  data.learner ? self.postMessage(await serveLearner(data)) : service.receive(data);
