import { Core } from "./core.js";
import type { StoredExample } from "./types.js";

/** The examples in a file as `Memory.import` reads it, checked and with no embedder. A bad line is named. */
export async function readExamples(bytes: Uint8Array): Promise<StoredExample[]> {
  const { examples } = (await Core.create("")).call("prepareLines", null, bytes);
  return examples.map(({ isCorrection: _, ...example }: StoredExample & { isCorrection?: boolean }) => example);
}
