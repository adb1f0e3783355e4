// A project's modules, in a worker that has no file system. Sucrase turns each into CommonJS and keeps its lines.
import { type Transform, transform } from "sucrase";
import { toText } from "../../../bindings/coding/bytes.js";
import { messageOf } from "../../../bindings/error.js";
import type { FileSet } from "../protocol.js";

const SUFFIXES = ["", ".js", ".json", "/index.js"];
const ROOT = "file:///";

// biome-ignore lint/security/noGlobalEval: running the project's code is the job, and this is the sandbox.
const evaluate: (code: string) => (...args: unknown[]) => unknown = globalThis.eval;

export class Modules {
  readonly #files: FileSet;
  readonly #builtIn: Map<string, unknown>;
  readonly #loaded = new Map<string, { exports: unknown }>();

  constructor(files: FileSet, builtIn: Record<string, unknown>) {
    this.#files = files;
    this.#builtIn = new Map(Object.entries(builtIn));
  }

  /** Runs a test file. It alone may use `await` at its top level. */
  async start(path: string): Promise<void> {
    await this.#run(path, "async function");
  }

  #require(specifier: string, from: string): unknown {
    const builtIn = this.#builtIn.get(specifier.replace(/^node:/, ""));
    if (builtIn) return builtIn;
    const path = this.#resolve(specifier, from);
    if (!this.#loaded.has(path)) {
      try {
        this.#run(path, "function");
      } catch (error) {
        this.#loaded.delete(path);
        throw error;
      }
    }
    return this.#loaded.get(path)?.exports;
  }

  #resolve(specifier: string, from: string): string {
    if (!specifier.startsWith(".")) {
      const available = [...this.#builtIn.keys()].map((name) => `node:${name}`).join(", ");
      throw new Error(`${from} imports "${specifier}". In a page there are only the project's files and ${available}.`);
    }
    const base = decodeURIComponent(new URL(specifier, urlOf(from)).pathname).replace(/\/$/, "");
    const path = SUFFIXES.map((suffix) => (base + suffix).slice(1)).find((name) => this.#files.has(name));
    if (!path) throw new Error(`Cannot find module '${specifier}' imported from ${from}`);
    return path;
  }

  #run(path: string, kind: "function" | "async function"): unknown {
    const text = toText(this.#files.get(path) ?? new Uint8Array());
    const module = { exports: path.endsWith(".json") ? JSON.parse(text) : {} };
    this.#loaded.set(path, module);
    if (path.endsWith(".json")) return undefined;
    const require = (specifier: string) => this.#require(specifier, path);
    return compile(path, text, kind)(module, module.exports, require, { url: urlOf(path) })();
  }
}

const urlOf = (path: string) => ROOT + path.split("/").map(encodeURIComponent).join("/");

function compile(path: string, text: string, kind: string) {
  const transforms: Transform[] = /\.[cm]?ts$/.test(path) ? ["imports", "typescript"] : ["imports"];
  try {
    const { code } = transform(text.replace(/^#!/, "//"), { transforms, disableESTransforms: true });
    const body = code.replace(/\bimport\.meta\b/g, "__importMeta");
    const source = `(module, exports, require, __importMeta) => ${kind} () {${body}\n}\n//# sourceURL=${urlOf(path)}`;
    return evaluate(source) as (...args: unknown[]) => () => unknown;
  } catch (error) {
    throw new SyntaxError(`${path}: ${messageOf(error)}`);
  }
}

/** The lines of an error's stack that are in the project, each as "path:line:column". */
export function placesIn(error: unknown): string[] {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  return Array.from(stack.matchAll(/file:\/\/\/(\S+:\d+:\d+)/g), ([, place = ""]) => decodeURIComponent(place));
}
