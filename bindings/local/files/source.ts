// The forms in which a model can be named.
import { host } from "#model-host";
import { ALIASES } from "./catalog.js";
import type { ModelSource } from "./types.js";

export interface HubName {
  repository: string;
  /** A quantization, as in "owner/repo:Q4_K_M". */
  tag?: string;
  file?: string;
  revision?: string;
}

const HUB_NAME =
  /^(?:(?:hf|huggingface)\.co\/)?(?<repository>\w[\w.-]*\/\w[\w.-]*)(?:[:/](?<file>.+\.gguf)|:latest|:(?<tag>[\w.-]+))?$/i;
const HUB_PAGE =
  /^\/(?<repository>[^/]+\/[^/]+)(?:\/(?:tree|blob|resolve)\/(?<revision>[^/]+)(?:\/(?<file>.+\.gguf))?)?\/?$/i;

export const isWebAddress = (text: string) => /^https?:\/\//i.test(text);

/**
 * Reads "owner/repo", "owner/repo:TAG" or "owner/repo/file.gguf", also as Ollama has them, after "hf.co/".
 * "folder/file.gguf" is a path.
 */
export function parseHubName(text: string): HubName | undefined {
  const name = HUB_NAME.exec(ALIASES.get(text) ?? text)?.groups as HubName | undefined;
  return name?.repository.endsWith(".gguf") ? undefined : name;
}

/** Reads the address of a repository or of a GGUF file, as copied from the Hub's own pages. */
export function parseHubAddress(url: URL, hubUrl: string): HubName | undefined {
  if (url.origin !== new URL(hubUrl).origin) return undefined;
  const { repository = "", revision, file } = HUB_PAGE.exec(url.pathname)?.groups ?? {};
  if (!parseHubName(repository)) return undefined;
  return { repository, revision: revision && decodeURIComponent(revision), file: file && decodeURIComponent(file) };
}

/** A source that can be posted to a worker, and that means there what it means to the caller. */
export function portableSource(source: ModelSource | undefined): string | Blob | undefined {
  if (source instanceof URL) return source.href;
  if (typeof source !== "string" || source === "" || parseHubName(source)) return source;
  return host.addressOf(source) ?? source;
}
