// The messages between a caller's thread and its worker. One request is in flight at a time.
import type { TokenLabels, TokenVectors } from "../embedder.js";
import type { ErrorCode } from "../error.js";
import type { GenerateReply, GenerateRequest, ScoreReply, ScoreRequest, TemplateSample, Usage } from "../model.js";
import type { ModelFileOptions, ModelKind, ModelProgress, ModelSource } from "./files/types.js";
import type { PROBE_VECTORS } from "./probes.js";

export interface EngineSetup {
  module: WebAssembly.Module;
  threads: number;
  maxMemory?: number;
}

export interface ModelSetup {
  kind: ModelKind;
  source: ModelSource | undefined;
  files: ModelFileOptions;
  settings: { contextSize?: number; chatTemplate?: string; savePrompts?: boolean | "asked"; maxTokens?: number };
}

export interface ModelFacts {
  name: string;
  fingerprint: string;
  contextSize: number;
  chatTemplate: string;
  templateSample?: TemplateSample;
  dimensions: number;
  maxTokens: number;
}

export interface LocalReply extends GenerateReply {
  usage: Usage;
}

export interface LocalRequest extends Partial<GenerateRequest> {
  /** In place of `messages`: text to continue as it is. */
  text?: string;
  cache?: boolean;
  drafting?: boolean;
}

export type ReaderName = keyof typeof PROBE_VECTORS;

export interface ReaderFile {
  name: ReaderName;
  /** Where it came from, for errors. */
  source: string;
  /** A Blob is posted without being copied, so every request can carry it, and a new worker needs no telling. */
  bytes: Blob;
}

/** Each request's input and output. */
export interface Calls {
  start: [EngineSetup, { isCramped: boolean }];
  load: [ModelSetup, ModelFacts];
  generate: [LocalRequest, LocalReply];
  score: [ScoreRequest, ScoreReply];
  tokenize: [string, number[]];
  embed: [{ texts: string[]; withTokens: boolean }, TokenVectors[]];
  chooseReader: [undefined, ReaderName | undefined];
  read: [{ texts: string[]; reader: ReaderFile }, TokenLabels[]];
  memory: [undefined, number];
}

export type ToWorker = { call: keyof Calls; input: unknown } | "stop";

export type Notice = { text: string } | { progress: ModelProgress };

export type FromWorker = Notice | { output: unknown } | { error: { code: ErrorCode; message: string } };

export interface WorkerEvents {
  message(message: FromWorker): void;
  /** The worker is gone, or never started. */
  death(reason: string): void;
}

/** A worker, as `#engine-host` starts one in each runtime. */
export interface EngineWorker {
  post(message: ToWorker): void;
  /** Whether it keeps the process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

/** The worker's side. */
export interface Port {
  post(message: FromWorker): void;
  /** Resolves once waiting messages have been delivered. */
  breathe(): Promise<void>;
}
