export { aiSdkModel, type SdkModel, type SdkModelOptions } from "./ai-sdk-model.js";
export { type LanguageModel, type LanguageModelOptions, toLanguageModel } from "./language-model.js";
export { type McpClient, type McpListing, type McpOptions, type McpTool, mcpTools } from "./mcp.js";
export { type WllamaInstance, wllamaModel } from "./wllama.js";
