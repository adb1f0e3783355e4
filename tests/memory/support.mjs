import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export { wordEmbedder } from "./word-embedder.mjs";

/** A path for a store, in a folder that goes when the test ends. */
export function storePath(t) {
  const folder = mkdtempSync(join(tmpdir(), "pipit-memory-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, "app.memory");
}

export const note = (text) => ({ prompt: `note ${text}`, tool: "save_note", args: { text: String(text) } });
export const promptsIn = async (memory) => (await memory.list()).map(({ prompt }) => prompt);
