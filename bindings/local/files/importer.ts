// Moves a checkpoint's bytes through the engine's importer. bindings/embind/engine/import.cpp is the other side.
import { sha256 } from "hash-wasm";
import { encode, unwrap } from "../../boundary.js";
import { PipitError } from "../../error.js";
import { ByteReader, Checksum } from "./bytes.js";
import type { Draft } from "./draft.js";
import type { SourceFile } from "./host.js";

interface Importer {
  wanted(): string;
  add(name: string, bytes: Uint8Array): string;
  plan(name: string, quantization: string): string;
  convert(piece: number, bytes: Uint8Array): string;
  output(): Uint8Array;
  delete(): void;
}

export interface ImporterModule {
  Importer: new (files: string) => Importer;
  completeGgufSize(start: Uint8Array): string;
  shrinkEmbedder(gguf: Uint8Array, ownText: string, receive: (smaller: Uint8Array) => void): string;
}

export interface Checkpoint {
  name: string;
  files: SourceFile[];
  quantization: string;
}

type Wanted = { name: string; bytes: number };
type Weights = { file: SourceFile; pieces: number[] };

const fileNamed = ({ files }: Checkpoint, name: string) => files.find((file) => file.name === name) as SourceFile;

async function fillFrom(reader: ByteReader, target: Uint8Array, file: SourceFile): Promise<Uint8Array> {
  if ((await reader.fill(target)).length === target.length) return target;
  throw new PipitError("download-failed", `${file.name} ended before its ${file.size} bytes. Try again.`);
}

/** The start of a file. A file that is read whole is verified. */
async function readStart(file: SourceFile, length: number): Promise<Uint8Array> {
  const reader = new ByteReader(file.stream(0, length));
  const bytes = await fillFrom(reader, new Uint8Array(length), file).finally(() => reader.close());
  const checksum = length === file.size ? await Checksum.of(file) : undefined;
  checksum?.update(bytes);
  const mismatch = checksum?.mismatch();
  if (mismatch) throw mismatch;
  return bytes;
}

async function plan(importer: Importer, checkpoint: Checkpoint): Promise<Weights[]> {
  for (let wanted: Wanted[] = unwrap(importer.wanted()); wanted.length > 0; wanted = unwrap(importer.wanted())) {
    const reads = wanted.map(async ({ name, bytes }) => {
      return { name, bytes: await readStart(fileNamed(checkpoint, name), bytes) };
    });
    for (const { name, bytes } of await Promise.all(reads)) unwrap(importer.add(name, bytes));
  }
  const modelName = checkpoint.name.split(/[\\/]/).at(-1) ?? "";
  const planned = unwrap<{ name: string; pieces: number[] }[]>(importer.plan(modelName, checkpoint.quantization));
  return planned.map(({ name, pieces }) => ({ file: fileNamed(checkpoint, name), pieces }));
}

/** Converts one weights file from the byte `start` on. `firstPiece` is the number of its first piece among all files'. */
async function convert(importer: Importer, { file, pieces }: Weights, firstPiece: number, start: number, draft: Draft) {
  await draft.check(await Checksum.of(file), start > 0);
  const buffer = new Uint8Array(pieces.reduce((a, b) => Math.max(a, b)));
  const reader = new ByteReader(file.stream(start, file.size));
  try {
    let end = 0;
    for (const [index, length] of pieces.entries()) {
      end += length;
      if (end <= start) continue;
      const bytes = await fillFrom(reader, buffer.subarray(0, length), file);
      unwrap(importer.convert(firstPiece + index, bytes));
      await draft.add(bytes, importer.output());
    }
    await draft.verify();
  } finally {
    await reader.close();
  }
}

/** Writes a checkpoint into the draft as GGUF, a piece at a time. */
export async function importCheckpoint(checkpoint: Checkpoint, draft: Draft, engine: ImporterModule): Promise<void> {
  const importer = new engine.Importer(encode(checkpoint.files.map(({ name, size }) => ({ name, size }))));
  try {
    const weights = await plan(importer, checkpoint);
    const header = importer.output();
    const layout = weights.map(({ file, pieces }) => [file.version, pieces]);
    const identity = await sha256((await sha256(header)) + JSON.stringify(layout));
    if (draft.continues(identity) && draft.loaded > 0) await draft.resume();
    else {
      await draft.restart(
        identity,
        weights.reduce((total, { file }) => total + file.size, 0),
      );
      await draft.add(new Uint8Array(), header);
    }
    let [offset, firstPiece] = [0, 0];
    for (const part of weights) {
      if (draft.loaded < offset + part.file.size)
        await convert(importer, part, firstPiece, draft.loaded - offset, draft);
      offset += part.file.size;
      firstPiece += part.pieces.length;
    }
  } finally {
    importer.delete();
  }
}

/** The size of the weights and the tokenizer, which is all but a few kilobytes of what an import reads. */
export function checkpointSize({ files }: Checkpoint): number {
  const sharded = !files.some(({ name }) => name === "model.safetensors");
  const weights = sharded ? /^model-\d+-of-\d+\.safetensors$/ : /^model\.safetensors$/;
  const read = files.filter(({ name }) => weights.test(name) || name === "tokenizer.json");
  return read.reduce((total, { size }) => total + size, 0);
}
