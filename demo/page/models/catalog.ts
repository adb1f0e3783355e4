import { listModels, modelStatus } from "pipit-agent/local";

export interface Preset {
  name: string;
  label: string;
  note: string;
  /** Of its Q8_0 file, roughly. */
  bytes: number;
}

export const PRESETS = {
  default: {
    name: "ibm-granite/granite-4.0-350m",
    label: "Granite 350M",
    note: "Best for actions and code",
    bytes: 378e6,
  },
  larger: { name: "HuggingFaceTB/SmolLM2-1.7B-Instruct", label: "SmolLM2 1.7B", note: "Slower", bytes: 1.82e9 },
  smallest: { name: "HuggingFaceTB/SmolLM2-135M-Instruct", label: "SmolLM2 135M", note: "Quickest", bytes: 145e6 },
} satisfies Record<string, Preset>;

export const EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2";

/** models.json: the Hub names that this site serves itself. `pending` means that it has yet to fetch that one. */
type Mirrors = Record<string, { url: string; pending?: boolean } | undefined>;

const mirrors: Promise<Mirrors> = fetch("models.json")
  .then((response) => response.json())
  .catch(() => ({}));

/** A server that fetches a model first sends nothing until it has it. */
const PENDING_TIMEOUT_MS = 60 * 60_000;

/** What to pass to `localModel` or `localEmbedder` for a name. */
export async function locate(name: string): Promise<{ source: string; stallTimeoutMs?: number; pending?: boolean }> {
  const mirror = (await mirrors)[name];
  if (!mirror) return { source: name };
  const source = new URL(mirror.url, document.baseURI).href;
  return mirror.pending ? { source, stallTimeoutMs: PENDING_TIMEOUT_MS, pending: true } : { source };
}

/** How much there is to download: 0 for a model that is here, and NaN if its server does not say. */
export async function bytesToFetch(name: string, signal?: AbortSignal): Promise<number> {
  const { source, pending } = await locate(name);
  if (pending) {
    // Asking for its size would set the server fetching.
    const isHere = (await listModels()).some((model) => model.complete && model.name === source);
    return isHere ? 0 : (presetNamed(name)?.bytes ?? Number.NaN);
  }
  const { cached, downloadBytes } = await modelStatus(source, { signal });
  return cached ? 0 : (downloadBytes ?? Number.NaN);
}

export const presetNamed = (name: string): Preset | undefined =>
  Object.values(PRESETS).find((one) => one.name === name);

/** The last part of a Hub name or an address. */
export const shortName = (name: string) => name.replace(/.*\/(?=.)|\.gguf$/g, "");
