import { PipitError } from "../error.js";
import type { OptionNames } from "../known-options.js";
import type { ModelFileOptions, ModelKind, ModelProgress } from "./files/types.js";

export interface EngineOptions extends ModelFileOptions {
  /** By default, sized to the machine. A page that is not cross-origin isolated always gets one. */
  threads?: number;
  onProgress?: (progress: ModelProgress) => void;
  /** Stops the loading. */
  signal?: AbortSignal;
}

export const ENGINE_OPTIONS: OptionNames<EngineOptions> = {
  ...{ cacheDir: true, hubUrl: true, hubToken: true, revision: true, sha256: true, size: true, quantization: true },
  ...{ stallTimeoutMs: true, threads: true, maxMemory: true, onProgress: true, signal: true },
};

/** What a runtime says of itself. */
export interface Machine {
  cores: number;
  sharesMemory: boolean;
  /** `PIPIT_THREADS`, on Node. */
  preferredThreads?: number;
}

const MOST_THREADS = 64;
const MOST_DEFAULT_THREADS = 8;

export function chooseThreads({ threads }: EngineOptions, { cores, sharesMemory, preferredThreads }: Machine): number {
  checkNumber("threads", threads, 1, MOST_THREADS);
  checkNumber("PIPIT_THREADS", preferredThreads, 1, MOST_THREADS);
  if (!sharesMemory) return 1;
  // Threads wait for the slowest of them, and half of a large machine's cores are hyperthreads or efficiency cores.
  return threads ?? preferredThreads ?? Math.min(cores, Math.max(2, Math.floor(cores / 2)), MOST_DEFAULT_THREADS);
}

/** Refuses a value that is given and is not a number in this range: a whole one, unless `whole` is false. */
export function checkNumber(name: string, value: unknown, least: number, most: number, whole = true): void {
  if (value === undefined) return;
  const inRange = typeof value === "number" && value >= least && value <= most;
  if (inRange && (!whole || Math.floor(value) === value)) return;
  const range = most === Number.POSITIVE_INFINITY ? `of ${least} or more` : `from ${least} to ${most}`;
  throw new PipitError("invalid-option", `${name} must be a ${whole ? "whole " : ""}number ${range}, not ${value}.`);
}

export function checkSource(kind: ModelKind, source: unknown): void {
  if (source === undefined || typeof source === "string" || source instanceof URL || source instanceof Blob) return;
  const advice = `For the default one with options, call ${kind === "chat" ? "localModel" : "localEmbedder"}(undefined, options).`;
  throw new PipitError("invalid-option", `A model is a Hub name, a path, a URL or a Blob. ${advice}`);
}

export function checkText(name: string, value: unknown): void {
  if (typeof value !== "string") throw new PipitError("invalid-option", `${name} must be a string.`);
}

export function checkTexts(name: string, value: unknown): void {
  if (!Array.isArray(value)) throw new PipitError("invalid-option", `${name} must be an array of strings.`);
  for (const [index, text] of value.entries()) checkText(`${name}[${index}]`, text);
}
