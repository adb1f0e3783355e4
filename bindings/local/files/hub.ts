// The Hugging Face Hub: what a repository holds, and which of its files make the model.
import { host } from "#model-host";
import { PipitError } from "../../error.js";
import { PINNED_MODELS, type PinnedModel } from "./catalog.js";
import { adviceToName, chooseGguf, isGguf } from "./choice.js";
import type { RemoteGguf } from "./download.js";
import type { SourceFile } from "./host.js";
import { type Connection, displayAddress, get, streamRange } from "./http.js";
import type { Checkpoint } from "./importer.js";
import { type HubName, isWebAddress } from "./source.js";
import type { LookupOptions } from "./types.js";

const MAX_LISTING_PAGES = 20;
const ADVICE =
  "Check the model's name. For a private or gated repository, run `hf auth login`, set HF_TOKEN or pass hubToken.";

export interface Hub {
  url: string;
  connection: Connection;
  maxMemory?: number;
}

interface HubFile extends SourceFile {
  url: URL;
}

type TreeEntry = { type: string; path: string; size: number; oid: string; lfs?: { oid: string } };

export function connectionOf({ signal, stallTimeoutMs }: LookupOptions, advice: string): Connection {
  const fromEnvironment = Number(host.environment("HF_HUB_DOWNLOAD_TIMEOUT")) * 1000;
  // A timer any longer would fire at once.
  return { signal, advice, stallTimeoutMs: Math.min(stallTimeoutMs ?? (fromEnvironment || 60_000), 2 ** 31 - 1) };
}

export function parseAddress(text: string, what: string): URL {
  const url = isWebAddress(text) && URL.canParse(text) ? new URL(text) : undefined;
  if (url && !url.username && !url.password) return url;
  throw new PipitError("invalid-option", `${what} must be an http or https address with no user name or password.`);
}

/** A switch, as Hugging Face's own client reads it. */
const isOn = (name: string) => /^(1|on|yes|true)$/i.test(host.environment(name) ?? "");

/** `fetch` would quote any other token in its error. */
const isToken = (text: string) => /^[!-~]+$/.test(text);

async function storedToken(): Promise<string | undefined> {
  const token = isOn("HF_HUB_DISABLE_IMPLICIT_TOKEN") ? undefined : (await host.storedHubToken())?.trim();
  return token && isToken(token) ? token : undefined;
}

export function hubOf(options: LookupOptions): Hub {
  const usual = parseAddress(host.environment("HF_ENDPOINT") ?? "https://huggingface.co", "HF_ENDPOINT");
  const url = options.hubUrl === undefined ? usual : parseAddress(options.hubUrl, "hubUrl");
  // The environment's tokens belong to the environment's Hub.
  const isUsual = url.origin === usual.origin;
  const token = (options.hubToken ?? (isUsual ? host.environment("HF_TOKEN") : undefined))?.trim();
  if (token && !isToken(token)) {
    throw new PipitError("invalid-option", "The Hub token has a space or another stray character. Copy it again.");
  }
  const spareToken = isUsual && token === undefined ? storedToken : undefined;
  return {
    url: displayAddress(url).replace(/\/+$/, ""),
    connection: { ...connectionOf(options, ADVICE), token, spareToken, isOffline: isOn("HF_HUB_OFFLINE") },
    maxMemory: options.maxMemory,
  };
}

async function readPage(url: URL, hub: Hub): Promise<{ entries: TreeEntry[]; next?: URL }> {
  const reply = await get(url, hub.connection);
  const chunks: BlobPart[] = [];
  for await (const chunk of reply.body) chunks.push(chunk as BlobPart);
  const entries = await new Response(new Blob(chunks)).json().catch(() => undefined);
  if (!Array.isArray(entries)) {
    throw new PipitError("download-failed", `${displayAddress(url)} sent no list of files. Check the Hub's address.`);
  }
  const link = /<([^>]+)>;\s*rel="next"/.exec(reply.headers.get("link") ?? "")?.[1];
  // A mirror passes on the real Hub's links. Only their cursor is taken, so that the token stays with one host.
  return { entries, next: link ? new URL(new URL(link, url).search, url) : undefined };
}

async function listFiles(hub: Hub, repository: string, revision = "main"): Promise<HubFile[]> {
  const at = encodeURIComponent(revision);
  const entries: TreeEntry[] = [];
  let next: URL | undefined = new URL(`${hub.url}/api/models/${repository}/tree/${at}?recursive=true`);
  for (let pages = 0; next; pages++) {
    if (pages === MAX_LISTING_PAGES) throw new PipitError("limit", `${repository} has too many files to list.`);
    const page = await readPage(next, hub);
    entries.push(...page.entries.filter((entry) => entry?.type === "file"));
    next = page.next;
  }
  return entries.map(({ path, size, oid, lfs }) => {
    const url = new URL(`${hub.url}/${repository}/resolve/${at}/${path.split("/").map(encodeURIComponent).join("/")}`);
    return {
      name: path,
      size,
      url,
      version: lfs?.oid ?? oid,
      digest: lfs ? { algorithm: "sha256", hex: lfs.oid } : { algorithm: "git-sha1", hex: oid },
      stream: (start, end) => streamRange(url, hub.connection, start, end < size ? end : undefined),
    };
  });
}

function noModelIn(files: HubFile[], { repository, file, tag }: HubName): PipitError {
  const lacks = file ?? (tag ? `${tag} file` : "GGUF file to choose by default, and no safetensors checkpoint");
  const advice = adviceToName(files.filter(isGguf), repository);
  return new PipitError("model-not-found", `${repository} has no ${lacks}. ${advice}`);
}

function modelIn(files: HubFile[], name: HubName, hub: Hub): RemoteGguf | Checkpoint {
  const gguf = chooseGguf(files, name, hub.maxMemory);
  if (gguf) return { url: gguf.url, size: gguf.size, digest: gguf.digest, connection: hub.connection };
  if (name.file || !files.some((file) => file.name.endsWith(".safetensors"))) throw noModelIn(files, name);
  return { name: name.repository, files, quantization: name.tag?.toUpperCase() ?? "Q8_0" };
}

/** The pin for a name, unless the name asks for another revision or a file. */
export const pinOf = ({ repository, revision, file }: HubName) =>
  revision || file ? undefined : PINNED_MODELS[repository];

async function findPinned(name: HubName, pin: PinnedModel, hub: Hub): Promise<RemoteGguf | Checkpoint> {
  if (pin.gguf && !name.tag) {
    // Mirrors often have only the checkpoint. If the Hub is out of reach, the next request says so.
    const published = await findOnHub(pin.gguf, hub).catch(() => undefined);
    if (published) return published;
  }
  const files = await listFiles(hub, name.repository, pin.revision);
  const pinned = { size: pin.size, version: pin.sha256, digest: { algorithm: "sha256", hex: pin.sha256 } } as const;
  const checkpoint = files.filter((file) => !isGguf(file));
  return modelIn(
    checkpoint.map((file) => (file.name === "model.safetensors" ? { ...file, ...pinned } : file)),
    name,
    hub,
  );
}

/** The GGUF file that a name stands for or, when the repository has none, its checkpoint. */
export async function findOnHub(name: HubName, hub: Hub): Promise<RemoteGguf | Checkpoint> {
  const pin = pinOf(name);
  if (pin) return findPinned(name, pin, hub);
  return modelIn(await listFiles(hub, name.repository, name.revision), name, hub);
}
