// How a model gets to the engine. docs/model-files.md describes the sources and the cache.
import { PipitError } from "../../error.js";
import { usingStorage } from "./cache.js";
import { download, downloadSize } from "./download.js";
import { Draft } from "./draft.js";
import {
  isWholeGguf,
  readStart,
  requireGgufSignature,
  requireHash,
  requireLoadableSize,
  SIGNATURE_BYTES,
} from "./gguf.js";
import { checkpointSize, type ImporterModule, importCheckpoint } from "./importer.js";
import { type Cacheable, type InPlace, originOf } from "./origin.js";
import type { LookupOptions, ModelFile, ModelSource, ModelStatus, ResolveOptions } from "./types.js";

export { clearModels, listModels } from "./cache.js";
export { fingerprint } from "./gguf.js";
export { portableSource } from "./source.js";
export type * from "./types.js";

const LOCK_POLL_MS = 200;

async function openInPlace(origin: InPlace, sha256: string | undefined): Promise<ModelFile> {
  const file = await origin.open();
  try {
    requireGgufSignature(origin.name, readStart(file, SIGNATURE_BYTES));
    requireLoadableSize(origin.name, file.size);
    if (sha256 !== undefined) await requireHash(file, sha256);
    return file;
  } catch (error) {
    file.close();
    throw error;
  }
}

async function requireWhole(draft: Draft, name: string, engine: ImporterModule): Promise<void> {
  const file = await draft.seal();
  let isWhole: boolean;
  try {
    isWhole = isWholeGguf(file, engine);
  } finally {
    file.close();
  }
  if (isWhole) return;
  const fault = `${name} is cut short, damaged, or of a GGUF version that Pipit cannot read, and was not kept.`;
  await draft.reject(new PipitError("invalid-model", `${fault} Check the file on the server.`));
}

async function fetchIntoCache({ name, entry, stamp, find }: Cacheable, options: ResolveOptions): Promise<void> {
  const found = await find();
  const engine = (typeof options.engine === "function" ? await options.engine() : options.engine) as ImporterModule;
  const draft = await Draft.open(entry, { name, stamp, phase: stamp === undefined ? "download" : "import" }, options);
  try {
    await ("url" in found ? download(found, draft, options.maxMemory) : importCheckpoint(found, draft, engine));
    await requireWhole(draft, name, engine);
    await draft.publish();
  } finally {
    await draft.suspend();
  }
}

/** Returns once the model is in the cache. One process or tab fetches it, and the others wait for that one. */
async function ensureCached(origin: Cacheable, options: ResolveOptions): Promise<void> {
  const { name, entry, stamp } = origin;
  while (!(await entry.isComplete(stamp))) {
    options.signal?.throwIfAborted();
    const unlock = await entry.folder.tryLock(entry.key);
    if (unlock) {
      try {
        if (!(await entry.isComplete(stamp))) await fetchIntoCache(origin, options);
        return;
      } finally {
        await unlock();
      }
    }
    const { loaded = 0, total = 0 } = (await entry.read())?.bookmark ?? {};
    options.onProgress?.({ phase: "wait", name, loaded, total });
    await new Promise((resolve) => setTimeout(resolve, LOCK_POLL_MS));
  }
}

/** Opens a model as GGUF, after downloading or importing it if need be. In a page, this must run in a worker. */
export function resolveModel(source: ModelSource | undefined, options: ResolveOptions): Promise<ModelFile> {
  return usingStorage(options.signal, async () => {
    options.signal?.throwIfAborted();
    const origin = await originOf(source, options);
    if ("open" in origin) return openInPlace(origin, options.sha256);
    await ensureCached(origin, options);
    const { folder, file } = origin.entry;
    return { ...(await folder.open(file)), name: origin.name };
  });
}

/** Whether a model opens with no download and no import. */
export function isCached(source: ModelSource | undefined, options: LookupOptions): Promise<boolean> {
  return usingStorage(undefined, async () => {
    const origin = await originOf(source, options);
    return "open" in origin || origin.entry.isComplete(origin.stamp);
  });
}

/** Whether a model is ready, and otherwise how much there is to download. Only that second answer needs the network. */
export function modelStatus(source?: ModelSource, options: LookupOptions = {}): Promise<ModelStatus> {
  return usingStorage(options.signal, async () => {
    const origin = await originOf(source, options);
    const { name } = origin;
    if ("open" in origin || (await origin.entry.isComplete(origin.stamp))) {
      return { name, cached: true, downloadBytes: 0 };
    }
    if (origin.stamp !== undefined) return { name, cached: false, downloadBytes: 0 };
    const found = await origin.find();
    const size = "url" in found ? await downloadSize(found) : checkpointSize(found);
    const loaded = (await origin.entry.read())?.bookmark?.loaded ?? 0;
    return { name, cached: false, downloadBytes: size === undefined ? size : Math.max(size - loaded, 0) };
  });
}
