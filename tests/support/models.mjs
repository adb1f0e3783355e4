// Real models, as paths of GGUF files in the usual cache. Each is fetched on first use.
import { modelPath } from "../../dist/node/models/path.js";

/** The smallest chat model, for tests. */
export const testModel = () => modelPath("HuggingFaceTB/SmolLM2-135M-Instruct");

/** What `localModel()` loads. */
export const defaultModel = () => modelPath();

/** What the engine's speed is measured with, since every peer can run it. */
export const smolModel = () => modelPath("HuggingFaceTB/SmolLM2-360M-Instruct");

export const codingModel = () => modelPath("HuggingFaceTB/SmolLM2-1.7B-Instruct");

/** What `localEmbedder()` loads. */
export const defaultEmbedder = () => modelPath(undefined, { kind: "embedder" });

export const multilingualEmbedder = () => modelPath("multilingual");
