import imported from "#core-deciding";
import create from "../wasm/core.js";
import { CoreModule } from "./core-module.js";

/** The agent, the parser and the remote models. */
const light = new CoreModule({
  name: "core",
  create,
  imported: undefined,
  url: () => new URL("../wasm/core.wasm", import.meta.url),
});

/** All of that, and the deciding pipeline. */
const whole = new CoreModule({
  name: "core-deciding",
  create: async (options) => (await import("../wasm/core-deciding.js")).default(options),
  imported,
  url: () => new URL("../wasm/core-deciding.wasm", import.meta.url),
});

// A Worker's bundle holds every module that might be needed, so there the whole one is all that it gets.
let current = imported ? whole : light;

/** The module for everything but memory and coding. Once anything has needed the pipeline, all work goes to that one. */
export function core({ needsPipeline = false } = {}): CoreModule {
  if (needsPipeline) current = whole;
  return current;
}
