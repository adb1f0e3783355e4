import imported from "#core-memory";
import create from "../../wasm/core-memory.js";
import { CoreModule } from "../core-module.js";

/** The store of examples, and what learns from them. */
export const memoryModule = new CoreModule({
  name: "core-memory",
  create,
  imported,
  url: () => new URL("../../wasm/core-memory.wasm", import.meta.url),
});
