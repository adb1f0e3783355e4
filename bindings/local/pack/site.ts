// Gets a pack's files from a server or a disk, checks them, and keeps the small ones in a page's Cache Storage.
// The embedder and the model go through the cache of models.
import { sha256 } from "hash-wasm";
import { host } from "#model-host";
import { messageOf, PipitError } from "../../error.js";
import { clearModels } from "../files/cache.js";
import { displayAddress, get } from "../files/http.js";
import { connectionOf } from "../files/hub.js";
import { isWebAddress } from "../files/source.js";
import type { LookupOptions } from "../files/types.js";
import { FORMAT, filesOf, type Manifest, type PackedFile, packFault, parseManifest, readManifest } from "./manifest.js";

/** A network that is slower than this with a few hundred bytes is taken for none, when there is a copy to go by. */
const MANIFEST_PATIENCE_MS = 3000;

export class Site {
  readonly #manifest: string;
  readonly #options: LookupOptions;
  /** Absent without https, in some private windows, and on Node. Keeping is never a reason to fail. */
  readonly #cache: Promise<Cache | undefined>;

  constructor(given: string | URL, options: LookupOptions) {
    this.#manifest = host.addressOf(String(given)) ?? String(given);
    this.#options = options;
    const open = async () => (isWebAddress(this.#manifest) ? globalThis.caches?.open("pipit-pack") : undefined);
    this.#cache = open().catch(() => undefined);
  }

  addressOf({ file }: PackedFile): string {
    if (/^(https?|file):/i.test(this.#manifest)) return new URL(file, this.#manifest).href;
    // Without its folder, the name could be taken for one on the Hub.
    return /[\\/]/.test(this.#manifest) ? this.#manifest.replace(/[^\\/]*$/, file) : `./${file}`;
  }

  /** The server's, or the last one that worked when the server cannot be reached. `keep` says that this one has. */
  async manifest(): Promise<{ manifest: Manifest; keep(): Promise<void> }> {
    const kept = await this.#kept(this.#manifest);
    const patience = kept && { stallTimeoutMs: MANIFEST_PATIENCE_MS };
    const bytes = await this.#fetch(this.#manifest, patience).catch((error: unknown) => {
      if (kept && error instanceof PipitError && error.code === "download-failed") return kept;
      throw this.#folderFault(error) ?? error;
    });
    const manifest = readManifest(bytes, this.#manifest);
    const keep = async () => {
      await this.#keep(this.#manifest, bytes);
      const last = kept && parseManifest(kept);
      if (last?.format === FORMAT) await this.#drop(last, manifest).catch(() => {});
    };
    return { manifest, keep };
  }

  async read(file: PackedFile): Promise<Uint8Array> {
    const address = this.addressOf(file);
    const kept = await this.#kept(address);
    if (kept && (await sha256(kept)) === file.sha256) return kept;
    const bytes = await this.#fetch(address);
    if ((await sha256(bytes)) !== file.sha256) {
      const fault = bytes.length === file.size ? "its hash differs" : `it has ${bytes.length} bytes of ${file.size}`;
      throw packFault("pack-damaged", address, fault);
    }
    await this.#keep(address, bytes);
    return bytes;
  }

  /** A failure to get one of the pack's files, in the pack's terms. One of the network or the device stays as it is. */
  explain(address: string, error: unknown): unknown {
    const { code, message } = (error ?? {}) as Error & { code?: string };
    const isPage = code === "download-failed" && message.includes("an HTML page");
    if (isPage) return packFault("pack-missing", address, "the server sent a web page in its place", error);
    if (["model-not-found", "ENOENT", "EISDIR", "ENOTDIR"].includes(code ?? "")) {
      const status = / answered (\d+)\./.exec(message)?.[1];
      return packFault(
        "pack-missing",
        address,
        status ? `the server answered ${status}` : "there is no such file",
        error,
      );
    }
    const isAltered = code === "invalid-model" || (code === "download-failed" && message.includes(" the hash "));
    return isAltered ? packFault("pack-damaged", address, "it is not the file that was packed", error) : error;
  }

  /** The manifest is missing because its folder was named in its place, which packing again would not cure. */
  #folderFault(error: unknown): PipitError | undefined {
    if (!(error instanceof PipitError) || error.code !== "pack-missing") return undefined;
    const isWeb = isWebAddress(this.#manifest);
    const given = isWeb ? displayAddress(new URL(this.#manifest)) : this.#manifest;
    // A server does not say what is a folder, so an address with no extension is taken for one.
    const isFolder = isWeb ? !/\.\w+$/.test(given) : (error.cause as { code?: string })?.code === "EISDIR";
    if (!isFolder) return undefined;
    const fault = `loadPack takes the address of a pack.json, and ${given} ${isWeb ? "looks like" : "is"} a folder`;
    const file = `${given.replace(/[\\/]$/, "")}/pack.json`;
    return new PipitError("invalid-option", `${fault}. Give it ${file}.`, { cause: error });
  }

  async #fetch(address: string, more?: LookupOptions): Promise<Uint8Array> {
    try {
      if (!isWebAddress(address)) return await host.readFile(address);
      const { body } = await get(new URL(address), connectionOf({ ...this.#options, ...more }, ""));
      const chunks: Uint8Array[] = [];
      for await (const chunk of body) chunks.push(chunk);
      return new Uint8Array(await new Blob(chunks as BlobPart[]).arrayBuffer());
    } catch (cause) {
      const error = this.explain(address, cause);
      if (error instanceof PipitError || error === this.#options.signal?.reason) throw error;
      throw new PipitError("storage-failed", `Could not read ${address}: ${messageOf(cause)}.`, { cause });
    }
  }

  async #kept(address: string): Promise<Uint8Array | undefined> {
    const read = async () => (await (await this.#cache)?.match(address))?.arrayBuffer();
    const buffer = await read().catch(() => undefined);
    return buffer && new Uint8Array(buffer);
  }

  async #keep(address: string, bytes: Uint8Array): Promise<void> {
    await (await this.#cache)?.put(address, new Response(bytes as BodyInit)).catch(() => {});
  }

  /** Frees the room of the files that a new pack no longer has. */
  async #drop(last: Manifest, next: Manifest): Promise<void> {
    const wanted = filesOf(next).map((file) => file.sha256);
    for (const file of filesOf(last).filter((it) => !wanted.includes(it.sha256))) {
      const address = this.addressOf(file);
      if (await (await this.#cache)?.delete(address)) continue;
      await clearModels({ cacheDir: this.#options.cacheDir, name: displayAddress(new URL(address)) });
    }
  }
}
