import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export { tokenEmbedder, wordEmbedder } from "./word-embedder.mjs";

/** A path for a store, in a folder that goes when the test ends. */
export function storePath(t) {
  const folder = mkdtempSync(join(tmpdir(), "pipit-memory-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, "app.memory");
}

export const note = (text) => ({ prompt: `note ${text}`, tool: "save_note", args: { text: String(text) } });
export const promptsIn = async (memory) => (await memory.list()).map(({ prompt }) => prompt);

export const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
export const lessonsOf = (tool, pairs, more) => pairs.map(([prompt, args]) => ({ prompt, tool, args, ...more }));

/** The best proposal's tool, and for each argument of its best tagging, the value or else the words. */
export async function bestOf(memory, prompt, tools) {
  const [{ tool, reading }] = (await memory.recall({ prompt, tools })).proposals;
  const args = {};
  for (const { argument, begin, end, best, value } of reading.values) {
    const found = value ?? Buffer.from(prompt).subarray(begin, end).toString();
    if (best) args[argument] = argument in args ? [args[argument], found].flat() : found;
  }
  return [tool, args];
}
