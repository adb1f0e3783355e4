// The reader that suits an embedder: a small file in the package, fetched when the first text is read.
import { readBytes } from "#compile-wasm";
import { unlessAborted } from "../abort.js";
import type { TokenLabels } from "../embedder.js";
import { messageOf, PipitError } from "../error.js";
import { wasmOverrides } from "../wasm.js";
import { type Connection, inParts } from "./connection.js";
import { checkTexts } from "./options.js";
import type { ReaderFile, ReaderName } from "./protocol.js";

/** Written out, so that bundlers find the files. */
const FILES: Record<ReaderName, () => URL> = {
  "reader-english": () => new URL("../../wasm/reader-english.gguf", import.meta.url),
  "reader-multilingual": () => new URL("../../wasm/reader-multilingual.gguf", import.meta.url),
};

/** A text's labels take about a hundred times its own size. */
const MOST_TEXT_BYTES = 2 ** 18;

async function fetchReader(name: ReaderName): Promise<ReaderFile | undefined> {
  const given = wasmOverrides[name];
  if (given instanceof WebAssembly.Module) {
    throw new PipitError("invalid-option", `${name} is a GGUF file. Give setWasmSources() its URL or path.`);
  }
  const source = given ?? FILES[name]();
  try {
    return { name, source: String(source), bytes: new Blob([await readBytes(source)]) };
  } catch (cause) {
    // An app that has moved the engine, and names no reader, may not serve one.
    if (!given && Object.keys(wasmOverrides).some((file) => file.startsWith("engine"))) return undefined;
    const advice = "Check that the file is served there, or name its place with setWasmSources().";
    const message = `Could not load the reader from ${source}: ${messageOf(cause)}. ${advice}`;
    throw new PipitError("wasm-load-failed", message, { cause });
  }
}

function checkSizes(texts: string[]): void {
  const index = texts.findIndex((text) => text.length > MOST_TEXT_BYTES || new Blob([text]).size > MOST_TEXT_BYTES);
  if (index >= 0)
    throw new PipitError("limit", `texts[${index}] is over the reader's limit of 256 KiB. Read it in parts.`);
}

export class Reader {
  readonly #connection: Connection;
  readonly #packed: ReaderFile | undefined;
  #file: Promise<ReaderFile | undefined> | undefined;

  /** `packed` takes the place of the package's own file. */
  constructor(connection: Connection, packed?: ReaderFile) {
    this.#connection = connection;
    this.#packed = packed;
  }

  /** Undefined when none suits the embedder. */
  async file(): Promise<ReaderFile | undefined> {
    if (this.#packed) return this.#packed;
    this.#file ??= this.#connection.request("chooseReader", undefined).then((name) => name && fetchReader(name));
    return this.#file;
  }

  async read(texts: string[], signal?: AbortSignal): Promise<TokenLabels[] | undefined> {
    checkTexts("texts", texts);
    checkSizes(texts);
    signal?.throwIfAborted();
    try {
      const reader = await unlessAborted(this.file(), signal);
      if (!reader) return undefined;
      return await inParts(texts, (part) => this.#connection.request("read", { texts: part, reader }, { signal }));
    } catch (error) {
      // The file may be the cause, so the next call fetches it again.
      if (!signal?.aborted) this.#file = undefined;
      throw error;
    }
  }
}
