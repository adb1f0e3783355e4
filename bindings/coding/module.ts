import imported from "#core-coding";
import create from "../../wasm/core-coding.js";
import { CoreModule } from "../core-module.js";
import type { CodingPrograms } from "../effects/coding.js";

/** The loop with the coding tools and rules. */
const codingModule = new CoreModule({
  name: "core-coding",
  create,
  imported,
  url: () => new URL("../../wasm/core-coding.wasm", import.meta.url),
});

export const codingProgram = <Name extends keyof CodingPrograms>(name: Name) => ({ module: codingModule, name });
