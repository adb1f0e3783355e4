import { toText } from "../../bindings/coding/bytes.js";
import { Files } from "./files.js";

/** A symbolic link, whose bytes are where it leads. Nothing here follows one. */
export const LINK_MODE = 0o120000;

export const gitMode = (mode = 0) => (mode === LINK_MODE ? mode : mode & 0o100 ? 0o100755 : 0o100644);

/** Files that keep a `mode` which they were given. The browser has none, so each is noted at the same path elsewhere. */
export class FilesWithModes extends Files {
  readonly #notes: Files;

  constructor(root: FileSystemDirectoryHandle, notes: FileSystemDirectoryHandle) {
    super(root);
    this.#notes = new Files(notes);
  }

  override async stat(path: string) {
    const [stat, note] = await Promise.all([super.stat(path), this.#notes.read(path)]);
    return stat && note ? { ...stat, mode: Number(toText(note)) } : stat;
  }

  override async write(path: string, bytes: Uint8Array, mode?: number): Promise<void> {
    const isNew = mode !== undefined && !(await super.stat(path));
    await super.write(path, bytes);
    if (isNew) await this.#notes.write(path, new TextEncoder().encode(String(mode)));
  }

  override async remove(path: string): Promise<void> {
    await super.remove(path);
    await this.#notes.remove(path);
  }
}
