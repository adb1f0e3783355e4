export { ollamaEmbedder, openaiEmbedder, type RemoteEmbedderOptions } from "./embedders.js";
export { type OllamaModelOptions, type OpenAIModelOptions, ollamaModel, openaiModel } from "./models.js";
