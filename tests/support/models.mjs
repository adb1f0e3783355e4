// Real models, as paths of GGUF files in the usual cache. Each is fetched on first use.
import { modelPath } from "../../dist/node/models/path.js";

/** The smallest chat model, for tests. */
export const testModel = () => modelPath("HuggingFaceTB/SmolLM2-135M-Instruct");

/** What `localModel()` loads. */
export const defaultModel = () => modelPath();

export const codingModel = () => modelPath("HuggingFaceTB/SmolLM2-1.7B-Instruct");

/** What `localEmbedder()` loads. */
export const defaultEmbedder = () => modelPath(undefined, { kind: "embedder" });

export const multilingualEmbedder = () => modelPath("multilingual");
