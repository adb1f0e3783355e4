import { PipitError } from "../../bindings/error.js";
import { resolveModel } from "../../bindings/local/files/index.js";
import type { ResolveOptions } from "../../bindings/local/files/types.js";
import { loadEngine } from "../../bindings/local/module.js";

/** The path of a model as a GGUF file, which any llama.cpp can load. It is downloaded or imported first if need be. */
export async function modelPath(source?: string | URL, options: Omit<ResolveOptions, "engine"> = {}): Promise<string> {
  const file = await resolveModel(source, { ...options, engine: loadEngine });
  file.close();
  if (file.path === undefined) throw new PipitError("invalid-option", "A Blob has no path. Name a file or an address.");
  return file.path;
}
