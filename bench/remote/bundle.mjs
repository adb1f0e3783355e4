import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { root } from "../../scripts/lib/process.mjs";
import { printTable } from "../lib/stats.mjs";

const PIPIT_APP = `export { Agent, openaiModel, tool } from "pipit-agent";`;
const SDK_APP = `
  export { generateText, isStepCount, jsonSchema, streamText, tool } from "ai";
  export { createOpenAICompatible } from "@ai-sdk/openai-compatible";`;

const gzipped = (bytes) => gzipSync(bytes, { level: 9 }).length;

async function scriptSize(contents) {
  const options = { bundle: true, minify: true, format: "esm", platform: "browser", write: false };
  return gzipped((await build({ ...options, stdin: { contents, resolveDir: root } })).outputFiles[0].contents);
}

export async function measureBundles() {
  const kilobytes = (bytes) => (bytes / 1000).toFixed(0);
  const row = (library, script, wasm = 0) => ({
    library,
    JavaScript: kilobytes(script),
    WebAssembly: kilobytes(wasm),
    total: kilobytes(script + wasm),
  });
  printTable("KB gzipped that a page loads for a tool loop, streamed or not, on an OpenAI-compatible server", [
    row("Pipit", await scriptSize(PIPIT_APP), gzipped(readFileSync(join(root, "dist/wasm/core.wasm")))),
    row("AI SDK 7", await scriptSize(SDK_APP)),
  ]);
}
