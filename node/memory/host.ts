import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { PipitError } from "../../bindings/error.js";
import { loadEmbedder } from "../../bindings/load-embedder.js";
import type { MemoryHost } from "../../bindings/memory/types.js";
import { FileStorage } from "./file.js";

export const host: MemoryHost = {
  loadEmbedder,
  openStorage({ name, path = resolve(".pipit", `${name}.memory`) }) {
    if (path instanceof URL && path.protocol === "file:") return new FileStorage(fileURLToPath(path));
    if (typeof path === "string" && path !== "") return new FileStorage(resolve(path));
    throw new PipitError("invalid-option", "path must be the path of a file, or a file: URL.");
  },
};
