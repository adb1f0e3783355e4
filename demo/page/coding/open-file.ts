import type { Workspace } from "pipit-agent/coding";

const MAX_EDITABLE_BYTES = 1 << 20;
const BOM = "\uFEFF";

/** The file was changed by someone else since it was opened. */
export class Conflict extends Error {}

/** Undefined for a missing file. The error says why a file cannot be edited. */
async function readText(workspace: Workspace, path: string): Promise<string | undefined> {
  if (((await workspace.stat(path))?.size ?? 0) > MAX_EDITABLE_BYTES)
    throw new Error("This file is too large to edit here.");
  const bytes = await workspace.read(path);
  try {
    return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error("This file is not UTF-8 text, so it cannot be edited here.");
  }
}

/** A file in the editor. Saving keeps its BOM and line endings, and never overwrites what it has not seen. */
export class OpenFile {
  /** What the editor holds. */
  text: string;
  #stored: string;
  #savedText: string;
  readonly #hasBom: boolean;
  readonly #isCrlf: boolean;

  private constructor(
    readonly workspace: Workspace,
    readonly path: string,
    stored: string,
  ) {
    this.#stored = stored;
    this.#hasBom = stored.startsWith(BOM);
    this.#isCrlf = stored.includes("\r\n") && !/(?<!\r)\n/.test(stored);
    const body = stored.slice(this.#hasBom ? 1 : 0);
    this.text = this.#savedText = this.#isCrlf ? body.replaceAll("\r\n", "\n") : body;
  }

  static async open(workspace: Workspace, path: string): Promise<OpenFile | undefined> {
    const stored = await readText(workspace, path);
    return stored === undefined ? undefined : new OpenFile(workspace, path, stored);
  }

  get isUnsaved(): boolean {
    return this.text !== this.#savedText;
  }

  async isOutdated(): Promise<boolean> {
    return (await readText(this.workspace, this.path).catch(() => undefined)) !== this.#stored;
  }

  /** Saves take turns, also across tabs. */
  async save({ overwrite = false } = {}): Promise<void> {
    await navigator.locks.request("pipit-demo:save", async () => {
      if (!this.isUnsaved) return;
      if (!overwrite && (await this.isOutdated())) {
        throw new Conflict("This file was changed elsewhere while you were editing it. Your text is not saved yet.");
      }
      const { text } = this;
      const stored = (this.#hasBom ? BOM : "") + (this.#isCrlf ? text.replaceAll("\n", "\r\n") : text);
      await this.workspace.write(this.path, new TextEncoder().encode(stored));
      [this.#stored, this.#savedText] = [stored, text];
    });
  }
}
