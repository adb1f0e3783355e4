// `loadPack`: a memory and a lazy model from the files that `pipit pack` wrote.
import { core } from "../../core.js";
import { PipitError } from "../../error.js";
import { checkOptions, type OptionNames } from "../../known-options.js";
import { Memory } from "../../memory/memory.js";
import type { MemoryOptions } from "../../memory/types.js";
import { Connection } from "../connection.js";
import { embedderOn, type LocalEmbedder } from "../embedder.js";
import { LazyModel } from "../lazy.js";
import { checkModelOptions, type LocalModelOptions, openModel } from "../model.js";
import type { EngineOptions } from "../options.js";
import { Reader } from "../reader.js";
import { type Manifest, type PackedFile, packFault } from "./manifest.js";
import { Site } from "./site.js";
import { decodeVectors, knowing } from "./vectors.js";

/** `name`, `path` and `persist` say where this device's own examples are kept. The default name is "pack". */
export interface PackOptions
  extends Pick<MemoryOptions, "name" | "path" | "persist">,
    Pick<EngineOptions, "cacheDir" | "threads" | "stallTimeoutMs" | "onProgress" | "signal"> {
  /** More options for the pack's model. */
  model?: Omit<LocalModelOptions, "lazy" | "sha256" | "size" | "embedder">;
}

export interface Pack {
  /** The packed examples, with what has been added on this device on top of them. */
  memory: Memory;
  /** Undefined when the pack has none. */
  model: LazyModel | undefined;
  dispose(): void;
}

const OPTIONS: OptionNames<PackOptions> = {
  ...{ name: true, path: true, persist: true, model: true },
  ...{ cacheDir: true, threads: true, stallTimeoutMs: true, onProgress: true, signal: true },
};

/** Loads what `pipit pack` wrote, by the address of its pack.json, or on Node by its path. */
export async function loadPack(address: string | URL, options: PackOptions = {}): Promise<Pack> {
  checkOptions("loadPack", options, OPTIONS);
  if (!(address instanceof URL) && (typeof address !== "string" || address === "")) {
    throw new PipitError("invalid-option", 'loadPack takes the address of a pack.json, such as "/pipit/pack.json".');
  }
  const { name, path, persist, model: modelOptions = {}, ...engine } = options;
  checkModelOptions(modelOptions);
  const site = new Site(address, engine);
  const { manifest, keep } = await site.manifest();
  // The first request will need it, and tells of any failure.
  core({ needsPipeline: true })
    .use(() => {})
    .catch(() => {});
  const { embedder, snapshot } = await fetchParts(site, manifest, engine);
  try {
    const place = persist === false ? { name, path, persist } : { name: name ?? (path ? undefined : "pack"), path };
    const memory = await Memory.open({ ...place, snapshot, embedder, signal: engine.signal });
    await keep();
    const { signal: _, ...shared } = engine;
    const model = manifest.model && packedModel(site, manifest.model, { ...shared, ...modelOptions, embedder });
    const dispose = () => {
      for (const part of [memory, model, embedder]) part?.dispose();
    };
    return { memory, model, dispose };
  } catch (error) {
    embedder.dispose();
    throw error;
  }
}

async function fetchParts(site: Site, manifest: Manifest, options: EngineOptions) {
  const failure = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, failure.signal]) : failure.signal;
  const address = site.addressOf(manifest.embedder);
  const opening = Connection.open("embedder", address, { ...options, ...pinOf(manifest.embedder), signal }, {});
  try {
    const [connection, snapshot, readerBytes, vectors] = await Promise.all([
      opening.catch((error: unknown) => Promise.reject(site.explain(address, error))),
      site.read(manifest.memory),
      manifest.reader && site.read(manifest.reader),
      manifest.vectors && site.read(manifest.vectors),
    ]);
    const { reader } = manifest;
    const readerFile = reader && { name: reader.name, source: reader.file, bytes: new Blob([readerBytes as BlobPart]) };
    const embedder: LocalEmbedder = embedderOn(connection, new Reader(connection, readerFile));
    if (embedder.id !== manifest.embedder.id) {
      throw packFault("pack-stale", site.addressOf(manifest.memory), "it was made with another embedder");
    }
    return { embedder: vectors ? knowing(embedder, decodeVectors(vectors)) : embedder, snapshot };
  } catch (error) {
    failure.abort(error);
    opening.then((connection) => connection.dispose()).catch(() => {});
    throw error;
  }
}

const pinOf = ({ sha256, size }: PackedFile) => ({ sha256, size });

function packedModel(site: Site, file: NonNullable<Manifest["model"]>, given: LocalModelOptions): LazyModel {
  const address = site.addressOf(file);
  const open: typeof openModel = (source, options) =>
    openModel(source, options).catch((error: unknown) => Promise.reject(site.explain(address, error)));
  return new LazyModel(address, { ...given, ...pinOf(file) }, open, file.name);
}
