import { PipitError } from "../../bindings/error.js";
import type { ModelHost } from "../../bindings/local/files/host.js";
import { blobFolder, openBlob } from "./blob.js";
import { opfsFolder } from "./opfs.js";

export const host: ModelHost = {
  openBlob,
  environment: () => undefined,
  storedHubToken: async () => undefined,
  findLocal: async () => undefined,
  readFile: (path) => Promise.reject(new PipitError("unsupported", `${path} is no http or https address.`)),
  addressOf(path) {
    const base = globalThis.document?.baseURI ?? globalThis.location?.href;
    return URL.canParse(path, base) ? new URL(path, base).href : undefined;
  },
  async cacheFolder(cacheDir = "pipit") {
    // Pages without https, sandboxed frames and some private windows have no OPFS.
    const root = await globalThis.navigator?.storage?.getDirectory?.().catch(() => undefined);
    return root ? opfsFolder(root, `${cacheDir}/models`) : blobFolder();
  },
};
