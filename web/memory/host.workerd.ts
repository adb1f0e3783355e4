import { PipitError } from "../../bindings/error.js";
import type { MemoryHost } from "../../bindings/memory/types.js";

export const host: MemoryHost = {
  openStorage: () => undefined,
  async loadEmbedder() {
    throw new PipitError("unsupported", "An edge worker cannot run a local embedder. Pass Memory.open({ embedder }).");
  },
};
