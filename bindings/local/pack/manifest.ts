// pack.json, which names the other files of a pack.
import { PipitError } from "../../error.js";
import { VERSION } from "../../version.js";
import type { ReaderName } from "../protocol.js";

export const FORMAT = 1;

export interface PackedFile {
  /** Beside the manifest. It holds the start of the hash, so a server may let it be cached for ever. */
  file: string;
  size: number;
  sha256: string;
}

export interface Manifest {
  format: number;
  /** The version that wrote it. What was learned suits only that version's readers and weights. */
  pipit: string;
  embedder: PackedFile & { id: string };
  memory: PackedFile;
  reader?: PackedFile & { name: ReaderName };
  /** JSON: for each text of the app's tools, its vector as base64 of 32-bit floats. */
  vectors?: PackedFile;
  model?: PackedFile & { name: string };
}

const ADVICE = "Run `pipit pack` again, and serve all that it writes, unchanged.";
const STATES = { "pack-missing": "missing", "pack-damaged": "damaged", "pack-stale": "out of date" };

export function packFault(code: keyof typeof STATES, address: string, reason: string, cause?: unknown): PipitError {
  return new PipitError(code, `The pack's file ${address} is ${STATES[code]}: ${reason}. ${ADVICE}`, { cause });
}

export function filesOf({ embedder, memory, reader, vectors, model }: Manifest): PackedFile[] {
  return [embedder, memory, ...[reader, vectors, model].filter((file) => file !== undefined)];
}

const isPackedFile = (it: PackedFile | undefined) =>
  /^\w[\w.-]*$/.test(it?.file ?? "") && Number.isSafeInteger(it?.size) && /^[0-9a-f]{64}$/.test(it?.sha256 ?? "");

/** Undefined for anything but a manifest. One of another format may hold anything beside its version. */
export function parseManifest(bytes: Uint8Array): Manifest | undefined {
  try {
    const manifest: Manifest = JSON.parse(new TextDecoder().decode(bytes));
    const isOurs = Number.isInteger(manifest.format) && typeof manifest.pipit === "string";
    return isOurs && (manifest.format !== FORMAT || filesOf(manifest).every(isPackedFile)) ? manifest : undefined;
  } catch {
    return undefined;
  }
}

export function readManifest(bytes: Uint8Array, address: string): Manifest {
  const manifest = parseManifest(bytes);
  if (!manifest) throw packFault("pack-damaged", address, "it is not the pack.json that `pipit pack` writes");
  if (manifest.format === FORMAT && manifest.pipit === VERSION) return manifest;
  const reason = `Pipit ${manifest.pipit} wrote it in format ${manifest.format}, and this is ${VERSION}`;
  throw packFault("pack-stale", address, reason);
}
