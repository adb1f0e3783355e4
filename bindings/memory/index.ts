export { Memory } from "./memory.js";
export type { AddResult, Advice, Example, MemoryOptions, RecallQuery, Recollection, StoredExample } from "./types.js";
