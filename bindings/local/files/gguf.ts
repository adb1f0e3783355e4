import { createSHA256 } from "hash-wasm";
import { unwrap } from "../../boundary.js";
import { PipitError } from "../../error.js";
import type { ImporterModule } from "./importer.js";
import type { ModelFile } from "./types.js";

/** WebAssembly's memory ends here. */
const MAX_MODEL_BYTES = 4 * 2 ** 30;
const MAX_HEADER_BYTES = 32 * 2 ** 20;
const FINGERPRINT_SAMPLES = 256;

/** Enough of a file to say what it is. */
export const SIGNATURE_BYTES = 32;

const LOOKALIKES: [RegExp, string][] = [
  [/^$/, "is empty. Download it again."],
  [/^\s*</, "is a web page. Download the file itself, not the page about it."],
  [/^version https:\/\/git-lfs/, "is a Git LFS pointer. Run `git lfs pull` to get the file."],
  [/^.{8}\{"/s, "holds safetensors weights alone. Name the checkpoint's folder or its Hub repository."],
];

export function requireGgufSignature(name: string, start: Uint8Array): void {
  const text = String.fromCharCode(...start);
  if (text.startsWith("GGUF")) return;
  const fault = LOOKALIKES.find(([pattern]) => pattern.test(text))?.[1];
  const usual = "does not start as one. Name a GGUF file, a checkpoint folder or a Hub repository.";
  throw new PipitError("invalid-model", `${name} is not a GGUF file: it ${fault ?? usual}`);
}

export function requireLoadableSize(name: string, size: number): void {
  if (size < MAX_MODEL_BYTES) return;
  const advice = "Use a smaller model or quantization.";
  throw new PipitError("limit", `${name} takes over 4 GiB, more than WebAssembly can hold. ${advice}`);
}

/** The most that the engine's heap may take. */
export const memoryLimit = (maxMemory = MAX_MODEL_BYTES) => Math.min(maxMemory, MAX_MODEL_BYTES);

export function readStart(file: ModelFile, bytes: number): Uint8Array {
  const start = new Uint8Array(Math.min(bytes, file.size));
  return start.subarray(0, file.read(start, 0));
}

/** Whether the file holds every tensor that its header lists. Without a hash, nothing more can be checked. */
export function isWholeGguf(file: ModelFile, engine: ImporterModule): boolean {
  const needed = unwrap<number>(engine.completeGgufSize(readStart(file, MAX_HEADER_BYTES)));
  return needed > 0 && needed <= file.size;
}

export async function requireHash(file: ModelFile, sha256: string): Promise<void> {
  const hasher = await createSHA256();
  const piece = new Uint8Array(2 ** 20);
  for (let at = 0; at < file.size; at += piece.length) hasher.update(piece.subarray(0, file.read(piece, at)));
  const actual = hasher.digest();
  if (actual === sha256.toLowerCase()) return;
  throw new PipitError("invalid-model", `${file.name} has the hash ${actual}, not ${sha256}. Get the file again.`);
}

/** Tells models apart by size and by samples of the weights. It is the same wherever the file came from. */
export async function fingerprint(file: ModelFile): Promise<string> {
  const hasher = (await createSHA256()).update(`${file.size}`);
  const sample = new Uint8Array(4096);
  // From the end, where the weights are. The samples are closer together than a model's layers.
  const stride = Math.ceil(file.size / FINGERPRINT_SAMPLES);
  for (let position = file.size - sample.length; position > 0; position -= stride) {
    hasher.update(sample.subarray(0, file.read(sample, position)));
  }
  return hasher.digest().slice(0, 16);
}
