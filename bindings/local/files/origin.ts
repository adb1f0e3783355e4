// Works out where a source leads, with no network request.
import { host } from "#model-host";
import { PipitError } from "../../error.js";
import { CacheEntry } from "./cache.js";
import { DEFAULT_MODELS } from "./catalog.js";
import type { RemoteGguf } from "./download.js";
import type { SourceFile } from "./host.js";
import { displayAddress } from "./http.js";
import { connectionOf, findOnHub, hubOf, parseAddress, pinOf } from "./hub.js";
import type { Checkpoint } from "./importer.js";
import { type HubName, isWebAddress, parseHubAddress, parseHubName, portableSource } from "./source.js";
import type { LookupOptions, ModelFile, ModelSource } from "./types.js";

/** A GGUF file that is read where it is. */
export interface InPlace {
  name: string;
  open(): Promise<ModelFile>;
}

/** A model that is read from the cache. */
export interface Cacheable {
  name: string;
  entry: CacheEntry;
  /** Set for a folder on disk, which is imported again when this changes. */
  stamp?: string;
  find(): Promise<RemoteGguf | Checkpoint>;
}

export type Origin = InPlace | Cacheable;

const FORMS = 'Name a Hub repository ("owner/name"), a GGUF file or a checkpoint folder.';

function fromBlob(blob: Blob): InPlace {
  const name = (blob as Partial<File>).name ?? "The Blob";
  return { name, open: () => host.openBlob(blob, name) };
}

async function fromObjectUrl(url: string): Promise<InPlace> {
  const response = await fetch(url).catch(() => {
    throw new PipitError("model-not-found", `${url} was revoked. Pass the Blob itself.`);
  });
  return fromBlob(await response.blob());
}

async function fromFolder(path: string, files: SourceFile[], options: LookupOptions): Promise<Cacheable> {
  const { quantization = "Q8_0" } = options;
  return {
    name: quantization === "Q8_0" ? path : `${path}:${quantization}`,
    entry: await CacheEntry.of(path, [path, quantization], options),
    stamp: files.map(({ name, version }) => `${name} ${version}`).join("\n"),
    find: async () => ({ name: path, files, quantization }),
  };
}

async function fromHub(given: HubName, options: LookupOptions): Promise<Cacheable> {
  const hub = hubOf(options);
  const wanted = { ...given, revision: given.revision ?? options.revision, tag: given.tag ?? options.quantization };
  const pin = pinOf(wanted);
  if (wanted.file || (pin && wanted.tag?.toUpperCase() === "Q8_0")) wanted.tag = undefined;
  const { repository, file, tag, revision } = wanted;
  const name = repository + (file ? `/${file}` : "") + (tag ? `:${tag.toUpperCase()}` : "");
  // A pinned model is the same from any mirror.
  const identity = [name, pin?.revision ?? [hub.url, revision ?? "main"]];
  return {
    name: revision ? `${name}@${revision}` : name,
    entry: await CacheEntry.of(name, identity, options),
    find: () => findOnHub(wanted, hub),
  };
}

async function fromAddress(address: string, options: LookupOptions): Promise<Cacheable> {
  const url = parseAddress(address, "A model's address");
  const hex = options.sha256?.toLowerCase();
  const onHub = parseHubAddress(url, hubOf(options).url);
  if (onHub && !hex) return fromHub(onHub, options);
  const name = displayAddress(url);
  const connection = onHub ? hubOf(options).connection : connectionOf(options, "Check the address.");
  return {
    name,
    // With a hash, the file is the same whatever signature its address carries today.
    entry: await CacheEntry.of(name, [hex ?? url.href], options),
    find: async () => ({ url, connection, size: options.size, digest: hex ? { algorithm: "sha256", hex } : undefined }),
  };
}

function checkOptions(source: unknown, { sha256, size, stallTimeoutMs }: LookupOptions): void {
  const refuse = (message: string) => {
    throw new PipitError("invalid-option", message);
  };
  if (typeof source !== "string" && !(source instanceof Blob)) refuse(`A model is a string, a URL or a Blob. ${FORMS}`);
  if (stallTimeoutMs !== undefined && !(stallTimeoutMs > 0)) refuse("stallTimeoutMs must be a positive number.");
  if (size !== undefined && !(Number.isSafeInteger(size) && size > 0)) refuse("size must be a number of bytes.");
  if (sha256 === undefined) return;
  if (!/^[0-9a-f]{64}$/i.test(sha256)) refuse("sha256 must be 64 hexadecimal digits.");
  if (isWebAddress(String(source)) || /\.gguf$/i.test(String(source))) return;
  refuse("sha256 is for a GGUF file's address or path. For a Hub name, pin revision to a commit.");
}

export async function originOf(given: ModelSource | undefined, options: LookupOptions): Promise<Origin> {
  const source = portableSource(given) ?? DEFAULT_MODELS[options.kind ?? "chat"];
  checkOptions(source, options);
  if (source instanceof Blob) return fromBlob(source);
  if (source.startsWith("blob:")) return fromObjectUrl(source);
  if (isWebAddress(source)) return fromAddress(source, options);
  // A default or an alias always means the Hub's model, whatever the working folder holds.
  const hubName = parseHubName(source);
  const mayBePath = given !== undefined && source !== "" && (!hubName || source.includes("/"));
  const local = mayBePath ? await host.findLocal(source) : undefined;
  if (local?.type === "gguf") return { name: local.path, open: local.open };
  if (local) return fromFolder(local.path, local.files, options);
  // A hash is for a file, so a path that only looks like a Hub name is not looked for there.
  if (hubName && options.sha256 === undefined) return fromHub(hubName, options);
  throw new PipitError("model-not-found", `There is no model at "${source}". ${FORMS}`);
}
