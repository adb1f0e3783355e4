export { type LocalEmbedder, type LocalEmbedderOptions, localEmbedder } from "./embedder.js";
export { clearModels, listModels, modelStatus } from "./files/index.js";
export type {
  CachedModel,
  ModelFileOptions,
  ModelProgress,
  ModelSource,
  ModelStatus,
  Quantization,
} from "./files/types.js";
export type { LazyModel } from "./lazy.js";
export {
  type CompleteOptions,
  type LocalGenerateRequest,
  type LocalModel,
  type LocalModelOptions,
  type LocalReply,
  localModel,
} from "./model.js";
export type { EngineOptions } from "./options.js";
export { loadPack, type Pack, type PackOptions } from "./pack/load.js";
