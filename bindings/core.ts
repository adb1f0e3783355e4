import imported from "#core";
import create from "../wasm/core.js";
import { CoreModule } from "./core-module.js";

/** The agent, the parser and the remote models. */
export const core = new CoreModule({
  name: "core",
  create,
  imported,
  url: () => new URL("../wasm/core.wasm", import.meta.url),
});
