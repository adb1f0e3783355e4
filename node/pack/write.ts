// Writes a pack: the embedder, its reader, a trained memory and perhaps a model, with pack.json to name them.
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { Agent } from "../../bindings/agent/agent.js";
import type { ToolSet } from "../../bindings/agent/tool.js";
import { encode, unwrap } from "../../bindings/boundary.js";
import { Connection } from "../../bindings/local/connection.js";
import { embedderOn, type LocalEmbedder } from "../../bindings/local/embedder.js";
import { DEFAULT_MODELS } from "../../bindings/local/files/catalog.js";
import type { ImporterModule } from "../../bindings/local/files/importer.js";
import { loadEngine } from "../../bindings/local/module.js";
import type { EngineOptions } from "../../bindings/local/options.js";
import { FORMAT, type Manifest } from "../../bindings/local/pack/manifest.js";
import { encodeVectors, knowing } from "../../bindings/local/pack/vectors.js";
import { Reader } from "../../bindings/local/reader.js";
import { Memory } from "../../bindings/memory/memory.js";
import type { StoredExample } from "../../bindings/memory/types.js";
import { VERSION } from "../../bindings/version.js";
import { modelPath } from "../models/path.js";
import { PackFolder } from "./folder.js";

export interface PackContents extends Pick<EngineOptions, "onProgress" | "signal"> {
  examples: StoredExample[];
  /** Their descriptions are embedded too. */
  tools?: ToolSet;
  /** What `localEmbedder` takes. */
  embedder?: string;
  /** What `localModel` takes, or true for the default one. */
  model?: string | boolean;
}

/** `text` is in the app's languages, whose scripts the smaller vocabulary keeps. */
export async function shrinkEmbedder(path: string, text: string): Promise<Uint8Array> {
  const engine = (await loadEngine()) as unknown as ImporterModule;
  let smaller: Uint8Array = new Uint8Array();
  unwrap(engine.shrinkEmbedder(await readFile(path), text, (bytes) => (smaller = bytes.slice())));
  return smaller;
}

export async function writePack(
  out: string,
  contents: PackContents,
): Promise<{ manifest: Manifest; examples: number }> {
  const { examples, tools = {}, onProgress, signal } = contents;
  const folder = await PackFolder.open(out);
  const whole = await modelPath(contents.embedder, { kind: "embedder", onProgress, signal });
  const texts = [examples.map(({ prompt }) => prompt), Object.values(tools).map(({ description }) => description)];
  const small = await shrinkEmbedder(whole, encode(texts));
  const connection = await Connection.open("embedder", new File([small as BlobPart], whole), { signal }, {});
  try {
    const reader = new Reader(connection);
    const embedder = embedderOn(connection, reader);
    const memory = await Memory.open({ persist: false, embedder, signal });
    await memory.add(examples, { signal });
    const snapshot = await memory.snapshot({ signal });
    const vectors = await vectorsOf(tools, memory, embedder, signal);
    const readerFile = await reader.file();
    const model = contents.model === true ? DEFAULT_MODELS.chat : contents.model || undefined;
    const modelFile = model && (await modelPath(model, { onProgress, signal }));

    const manifest: Manifest = {
      format: FORMAT,
      pipit: VERSION,
      embedder: { ...(await folder.add("embedder.gguf", small)), id: embedder.id },
      memory: await folder.add("memory.bin", snapshot),
    };
    if (readerFile) {
      const bytes = new Uint8Array(await readerFile.bytes.arrayBuffer());
      manifest.reader = { ...(await folder.add("reader.gguf", bytes)), name: readerFile.name };
    }
    if (vectors.size > 0) manifest.vectors = await folder.add("vectors.json", encodeVectors(vectors));
    if (modelFile) manifest.model = { ...(await folder.add("model.gguf", modelFile)), name: basename(model, ".gguf") };
    await folder.publish(manifest);
    return { manifest, examples: memory.size };
  } finally {
    connection.dispose();
  }
}

/** What any request embeds about the tools. A trial request shows which texts those are. */
async function vectorsOf(tools: ToolSet, memory: Memory, embedder: LocalEmbedder, signal?: AbortSignal) {
  const vectors = new Map<string, Float32Array>();
  if (Object.keys(tools).length === 0) return vectors;
  knowing(embedder, new Map(), (text, vector) => vectors.set(text, vector));
  // Records are some user's data, and a pack is public.
  const bare = Object.entries(tools).map(([name, it]) => [
    name,
    { description: it.description, inputSchema: it.inputSchema, execute() {} },
  ]);
  await new Agent({ tools: Object.fromEntries(bare), memory }).run("Hello.", { signal });
  return vectors;
}
