import { PipitError } from "../../bindings/error.js";
import { loadEmbedder } from "../../bindings/load-embedder.js";
import type { MemoryHost } from "../../bindings/memory/types.js";
import { DatabaseStorage } from "./database.js";
import { startLearner } from "./learner.js";

export const host: MemoryHost = {
  loadEmbedder,
  startLearner,
  openStorage({ name, path }) {
    if (path === undefined) return new DatabaseStorage(name);
    throw new PipitError("unsupported", "A page has no paths. Give the memory a name.");
  },
};
