export { Memory } from "./memory.js";
export type {
  AddResult,
  Example,
  MemoryOptions,
  Proposal,
  Reading,
  RecallQuery,
  Recollection,
  StoredExample,
} from "./types.js";
