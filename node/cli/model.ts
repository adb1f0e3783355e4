import type { Embedder } from "../../bindings/embedder.js";
import type { ModelProgress } from "../../bindings/local/files/types.js";
import type { Model } from "../../bindings/model.js";
import { DEFAULT_MODEL, type Options } from "./grammar.js";
import type { Terminal } from "./terminal.js";
import { usage } from "./usage.js";

export type OwnedModel = Model & { dispose?(): void };

/** An empty variable counts as unset. */
export async function openModel(options: Options, terminal: Terminal, signal: AbortSignal): Promise<OwnedModel> {
  const { endpoint, model, contextSize } = options;
  if (endpoint) {
    const { openaiModel } = await import("../../bindings/remote/index.js");
    const apiKey = process.env.PIPIT_API_KEY;
    return openaiModel({ baseURL: endpoint, model: model || undefined, apiKey, contextSize });
  }
  const name = model || DEFAULT_MODEL;
  terminal.status(`Loading ${name}…`);
  const { localModel } = await import("../../bindings/local/model.js");
  return localModel(name, { contextSize, signal, onProgress: (progress) => showFetching(terminal, progress) });
}

/** Undefined leaves the agent its own, local one. */
export async function openEmbedder({ endpoint, embeddingModel }: Options): Promise<Embedder | undefined> {
  if (!embeddingModel) return undefined;
  if (!endpoint) usage("--embedding-model names a model at --endpoint, and there is no endpoint.");
  const { openaiEmbedder } = await import("../../bindings/remote/index.js");
  return openaiEmbedder({ baseURL: endpoint, model: embeddingModel, apiKey: process.env.PIPIT_API_KEY });
}

/** The agent would fetch it too, but silently. */
export async function fetchEmbedder(terminal: Terminal, signal: AbortSignal): Promise<void> {
  const { modelPath } = await import("../models/path.js");
  await modelPath(undefined, { kind: "embedder", signal, onProgress: (progress) => showFetching(terminal, progress) });
}

const PHASES = { download: "Downloading", import: "Importing", wait: "Waiting for another process to fetch" };

export function showFetching(terminal: Terminal, { phase, name, loaded, total }: ModelProgress): void {
  const megabytes = (bytes: number) => Math.round(bytes / 1e6);
  const detail = total ? `${megabytes(loaded)} of ${megabytes(total)} MB` : `${megabytes(loaded)} MB`;
  terminal.progress(`${PHASES[phase]} ${name}`, total && loaded / total, detail);
}
