import { openPath } from "#model-host";
import { PipitError } from "../../error.js";
import type { ModelFile, ModelSource, ResolveOptions } from "./types.js";

export type * from "./types.js";

/** Opens a model as GGUF. */
export async function resolveModel(source: ModelSource | undefined, _options: ResolveOptions): Promise<ModelFile> {
  if (typeof source !== "string") throw new PipitError("model-not-found", "Name a GGUF file.");
  return openPath(source);
}
