/** A Hub name, a web address, a path (on Node), or the file itself. */
export type ModelSource = string | URL | Blob;

export type ModelKind = "chat" | "embedder";

/** How an imported checkpoint stores its weights. */
export type Quantization = "Q8_0" | "Q4_0" | "F16";

export interface ModelProgress {
  /** "import" is for a folder on disk. "wait" means that another process or tab is fetching the same model. */
  phase: "download" | "import" | "wait";
  name: string;
  /** Bytes of the source. `total` is 0 when the server does not say. */
  loaded: number;
  total: number;
}

/** Where models come from and where they are kept. Plain data, so it can be posted to a worker. */
export interface ModelFileOptions {
  /** On Node, a folder: by default `PIPIT_CACHE`, or ~/.cache/pipit. In a page, a folder of OPFS. */
  cacheDir?: string;
  /** The Hub's address: by default `HF_ENDPOINT`, or https://huggingface.co. */
  hubUrl?: string;
  /** For private and gated repositories: by default `HF_TOKEN`, or the stored login. Only the Hub's own origin sees it. */
  hubToken?: string;
  /** A branch, tag or commit of a Hub repository. */
  revision?: string;
  /** The SHA-256 that a GGUF file at a web address or a path must have. */
  sha256?: string;
  /** The bytes of a GGUF file at a web address, so that its size is known without asking the server. */
  size?: number;
  /** For a checkpoint, how to store its weights. For a GGUF repository, which file to take. */
  quantization?: Quantization;
  /** How long a server may send nothing: by default `HF_HUB_DOWNLOAD_TIMEOUT` (in seconds), or a minute. */
  stallTimeoutMs?: number;
  /** The most bytes that the engine may use, which a file must fit in. WebAssembly's own limit is 4 GB. */
  maxMemory?: number;
}

export interface LookupOptions extends ModelFileOptions {
  /** Which default an undefined source means. "chat" unless given. */
  kind?: ModelKind;
  signal?: AbortSignal;
}

export interface ResolveOptions extends LookupOptions {
  /** The instantiated engine module, which holds the importer, or a function that gives it when it is needed. */
  engine: object | (() => Promise<object>);
  onProgress?: (progress: ModelProgress) => void;
}

/** An open file. Reads are synchronous, because llama.cpp's are. */
export interface ModelFile {
  name: string;
  size: number;
  /** Where it is on disk, on Node. */
  path?: string;
  /** Fills `target` from `position` and returns the count, which is short only at the end of the file. */
  read(target: Uint8Array, position: number): number;
  close(): void;
}

export interface ModelStatus {
  name: string;
  /** Whether it opens with no download and no import. */
  cached: boolean;
  /** What is left to download, or undefined when the server does not say. */
  downloadBytes: number | undefined;
}

export interface CachedModel {
  name: string;
  /** The room that it takes. */
  size: number;
  /** False for an interrupted download or import, which the next use continues. */
  complete: boolean;
}
