// Parses a file for the core with tree-sitter: src/coding/syntax/tree.h. Each grammar is loaded when first needed.
import type { Language, TreeCursor } from "web-tree-sitter";
import { compileWasm } from "#compile-wasm";
import { Language as Languages, Parser } from "../../syntax/tree-sitter.js";
import { Once } from "../once.js";
import { wasmOverrides } from "../wasm.js";
import { fromByteString } from "./bytes.js";

// Written out, so that bundlers find the files.
const FILES = {
  "tree-sitter": () => new URL("../../syntax/tree-sitter.wasm", import.meta.url),
  python: () => new URL("../../syntax/python.wasm", import.meta.url),
  javascript: () => new URL("../../syntax/javascript.wasm", import.meta.url),
  typescript: () => new URL("../../syntax/typescript.wasm", import.meta.url),
  tsx: () => new URL("../../syntax/tsx.wasm", import.meta.url),
  go: () => new URL("../../syntax/go.wasm", import.meta.url),
  rust: () => new URL("../../syntax/rust.wasm", import.meta.url),
};

export interface ParseRequest {
  grammar: Exclude<keyof typeof FILES, "tree-sitter">;
  /** A byte string. */
  bytes: string;
  /** Leaves `words` and `nodes` empty. */
  errorsOnly?: boolean;
}

export interface ParsedFile {
  /** The names of types and fields. */
  words: string[];
  /**
   * Five numbers for each node that has a name or fills a field, each node before its children: its type and its field,
   * as indexes of `words`; its first byte and the one past its last; and its parent's place among the nodes.
   */
  nodes: number[];
  hasErrors: boolean;
}

const loaded = new Once<unknown, string>();

/** Loads a file once, and again after a failure. */
function load<T>(name: keyof typeof FILES, start: (module: WebAssembly.Module) => T | Promise<T>): Promise<T> {
  const work = async () => {
    const source = wasmOverrides[name] ?? FILES[name]();
    return start(source instanceof WebAssembly.Module ? source : await compileWasm(source));
  };
  return loaded.get(name, work) as Promise<T>;
}

function startRuntime(module: WebAssembly.Module): Promise<void> {
  // Emscripten's hook cannot reject, so a failure leaves by this promise instead.
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, done: (...made: unknown[]) => void) => {
      WebAssembly.instantiate(module, imports)
        .then((instance) => done(instance, module))
        .catch(reject);
    };
    Parser.init({ locateFile: (name: string) => name, instantiateWasm }).then(resolve, reject);
  });
}

export async function parseFile({ grammar, bytes, errorsOnly }: ParseRequest): Promise<ParsedFile> {
  await load("tree-sitter", startRuntime);
  const language = await load<Language>(grammar, (module) => Languages.loadSync(module));
  const { text, byteAt } = decode(bytes);
  const parser = new Parser();
  const tree = parser.setLanguage(language).parse(text);
  parser.delete();
  if (!tree) throw new Error("tree-sitter gave no tree.");
  const cursor = tree.walk();
  try {
    return { ...(errorsOnly ? { words: [], nodes: [] } : flatten(cursor, byteAt)), hasErrors: tree.rootNode.hasError };
  } finally {
    cursor.delete();
    tree.delete();
  }
}

/** tree-sitter counts in UTF-16, and the core in bytes. Text that is not UTF-8 is read a byte to a character. */
function decode(bytes: string): { text: string; byteAt(index: number): number } {
  const raw = fromByteString(bytes);
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(raw);
  const isUtf8 = !text.includes("\ufffd") || new TextEncoder().encode(text).length === raw.length;
  if (text.length === raw.length || !isUtf8) return { text: bytes, byteAt: (index) => index };
  const offsets = new Uint32Array(text.length + 1);
  for (let i = 0, offset = 0; i < text.length; offsets[++i] = offset) {
    const unit = text.charCodeAt(i);
    offset += unit < 0x80 ? 1 : unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 2 : 3;
  }
  return { text, byteAt: (index) => offsets[index] ?? raw.length };
}

function flatten(cursor: TreeCursor, byteAt: (index: number) => number) {
  const words = new Map<string, number>();
  const indexOf = (word: string) => words.get(word) ?? words.set(word, words.size).size - 1;
  const nodes: number[] = [];
  const parents: number[] = [];
  do {
    let place = parents.at(-1) ?? 0;
    const field = cursor.currentFieldName ?? "";
    if (cursor.nodeIsNamed || field) {
      place =
        nodes.push(
          indexOf(cursor.nodeType),
          indexOf(field),
          byteAt(cursor.startIndex),
          byteAt(cursor.endIndex),
          place,
        ) /
          5 -
        1;
    }
    if (cursor.gotoFirstChild()) parents.push(place);
    else while (!cursor.gotoNextSibling() && cursor.gotoParent()) parents.pop();
  } while (parents.length > 0);
  return { words: [...words.keys()], nodes };
}
