export { type LocalEmbedder, type LocalEmbedderOptions, localEmbedder } from "./embedder.js";
export type { ModelFileOptions, ModelProgress, ModelSource, Quantization } from "./files/types.js";
export { type CompleteOptions, type LocalModel, type LocalModelOptions, type LocalReply, localModel } from "./model.js";
export type { EngineOptions } from "./options.js";
