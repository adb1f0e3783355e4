import { createHash, randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { copyFile, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join, parse } from "node:path";
import { messageOf, PipitError } from "../../bindings/error.js";
import { FORMAT, filesOf, type Manifest, type PackedFile, parseManifest } from "../../bindings/local/pack/manifest.js";
import { ifPresent } from "../models/disk.js";

export const MANIFEST = "pack.json";

/** Where a pack is written. The manifest comes last, so the folder holds a whole pack at every moment. */
export class PackFolder {
  private constructor(
    private readonly path: string,
    private readonly earlier: Manifest | undefined,
  ) {}

  static async open(path: string): Promise<PackFolder> {
    const bytes = await writing(path, async () => {
      await mkdir(path, { recursive: true });
      return ifPresent(readFile(join(path, MANIFEST)));
    });
    const earlier = bytes && parseManifest(bytes);
    if (!bytes || earlier) return new PackFolder(path, earlier);
    throw new PipitError(
      "invalid-option",
      `${join(path, MANIFEST)} is not a pack's. Remove it, or name another folder.`,
    );
  }

  /** Stores these bytes, or the file at this path, with their hash in the name. */
  add(name: string, content: Uint8Array | string): Promise<PackedFile> {
    return writing(this.path, async () => {
      const hash = createHash("sha256");
      let size = 0;
      for await (const chunk of typeof content === "string" ? createReadStream(content) : [content]) {
        hash.update(chunk);
        size += chunk.length;
      }
      const sha256 = hash.digest("hex");
      const file = `${parse(name).name}-${sha256.slice(0, 16)}${parse(name).ext}`;
      await this.#put(file, content);
      return { file, size, sha256 };
    });
  }

  /** Also removes the earlier pack's files that this one lacks, and no others. */
  publish(manifest: Manifest): Promise<void> {
    return writing(this.path, async () => {
      await this.#put(MANIFEST, Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));
      const wanted = filesOf(manifest).map(({ file }) => file);
      for (const { file } of this.earlier?.format === FORMAT ? filesOf(this.earlier) : []) {
        if (!wanted.includes(file)) await rm(join(this.path, file), { force: true });
      }
    });
  }

  async #put(name: string, content: Uint8Array | string): Promise<void> {
    const draft = join(this.path, `.${randomUUID()}.part`);
    try {
      await (typeof content === "string" ? copyFile(content, draft) : writeFile(draft, content));
      await rename(draft, join(this.path, name));
    } finally {
      await rm(draft, { force: true });
    }
  }
}

function writing<T>(path: string, work: () => Promise<T>): Promise<T> {
  return work().catch((cause: NodeJS.ErrnoException) => {
    const code = cause.code === "ENOSPC" ? "storage-full" : "storage-failed";
    throw new PipitError(code, `Could not write the pack in ${path}: ${messageOf(cause)}.`, { cause });
  });
}
