export { CodingAgent } from "./agent.js";
export { type MemoryWorkspaceOptions, memoryWorkspace } from "./memory-workspace.js";
export type * from "./options.js";
export type * from "./result.js";
export type { CodingSession } from "./session.js";
export { walk as projectFiles } from "./walk.js";
export type * from "./workspace.js";
