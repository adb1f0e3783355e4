import { drive } from "../drive.js";
import { memoryModule } from "./module.js";
import type { StoredExample } from "./types.js";

/** The examples in a file as `Memory.import` reads it, checked and with no embedder. A bad line is named. */
export function readExamples(bytes: Uint8Array): Promise<StoredExample[]> {
  return drive({ module: memoryModule, name: "memory.examples" }, { bytes }, {});
}
