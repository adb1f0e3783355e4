import type { ModelKind } from "./types.js";

/** A checkpoint that Pipit is tested with. It is always fetched at this commit, and its weights must have this hash. */
export interface PinnedModel {
  revision: string;
  size: number;
  sha256: string;
  /** The publisher's Q8_0 file, which is half the download, and so is tried first. */
  gguf?: { repository: string; file: string };
}

export const DEFAULT_MODELS: Record<ModelKind, string> = {
  chat: "ibm-granite/granite-4.0-350m",
  embedder: "sentence-transformers/all-MiniLM-L6-v2",
};

const MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

export const ALIASES = new Map([["multilingual", MULTILINGUAL]]);

export const PINNED_MODELS: Record<string, PinnedModel | undefined> = {
  [DEFAULT_MODELS.chat]: {
    revision: "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2",
    size: 704_786_224,
    sha256: "21bc1ccaf0eb6a8a503addd93cb7422df71129de0a641a5525e4a665813b6dfc",
    gguf: { repository: "ibm-granite/granite-4.0-350m-GGUF", file: "granite-4.0-350m-Q8_0.gguf" },
  },
  "HuggingFaceTB/SmolLM2-135M-Instruct": {
    revision: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    size: 269_060_552,
    sha256: "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
  },
  "HuggingFaceTB/SmolLM2-360M-Instruct": {
    revision: "a10cc1512eabd3dde888204e902eca88bddb4951",
    size: 723_674_912,
    sha256: "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e",
    gguf: { repository: "HuggingFaceTB/SmolLM2-360M-Instruct-GGUF", file: "smollm2-360m-instruct-q8_0.gguf" },
  },
  "HuggingFaceTB/SmolLM2-1.7B-Instruct": {
    revision: "31b70e2e869a7173562077fd711b654946d38674",
    size: 3_422_777_952,
    sha256: "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
  },
  [DEFAULT_MODELS.embedder]: {
    revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    size: 90_868_376,
    sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
  },
  [MULTILINGUAL]: {
    revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    size: 470_641_600,
    sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
  },
};
