// Keeps the KV cache of system prompts between visits. A file is a checksum of the state, and then the state.
import { createXXHash3, sha256 } from "hash-wasm";
import { host } from "#model-host";
import { encode, unwrap } from "../boundary.js";
import type { CacheFolder } from "./files/host.js";
import type { ChatBinding } from "./instance.js";

/** The format's version is in the name, so files of another version are never opened or removed. */
const PREFIX = "prompt-v1-";
const MOST_FILES = 8;
const CHECKSUM_BYTES = 8;

/** A cache: when storage fails, or a file is damaged, the prompt is only computed again. */
export class SavedPrompts {
  /** The latest prompt that a request asked to save. If that request is stopped, the one that finishes it saves it. */
  #asked: string | undefined;

  /** Unless it `savesAll`, it saves only for a request with `savePrompt`. */
  constructor(
    private readonly chat: ChatBinding,
    private readonly modelFingerprint: string,
    private readonly cacheDir: string | undefined,
    private readonly savesAll: boolean,
  ) {}

  /** Does `work`, with the request's system prompt restored beforehand or saved afterwards. */
  async around<T>(request: object, work: () => Promise<T>): Promise<T> {
    const front = unwrap<{ tokens: number[] }>(this.chat.missingFront(encode(request)));
    if (front.tokens.length === 0) return work();
    const ending = `-${(await sha256(JSON.stringify([this.modelFingerprint, front]))).slice(0, 32)}.kv`;
    if ("savePrompt" in request && request.savePrompt) this.#asked = ending;
    const restored = await this.#withFolder((folder) => this.#restore(folder, ending));
    const result = await work();
    if (!restored && (this.savesAll || this.#asked === ending))
      await this.#withFolder((folder) => this.#save(folder, ending));
    return result;
  }

  async #withFolder<T>(work: (folder: CacheFolder) => Promise<T>): Promise<T | undefined> {
    try {
      return await work(await host.cacheFolder(this.cacheDir));
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      return undefined;
    }
  }

  async #restore(folder: CacheFolder, ending: string): Promise<boolean> {
    const name = (await savedIn(folder)).find((saved) => saved.endsWith(ending));
    if (!name) return false;
    const hasher = await createXXHash3();
    const file = await folder.open(name);
    try {
      const checksum = new Uint8Array(CHECKSUM_BYTES);
      const fill = (state: Uint8Array) => {
        file.read(state, file.read(checksum, 0));
        return hasher.update(state).digest("binary").join() === checksum.join();
      };
      return file.size > CHECKSUM_BYTES && unwrap(this.chat.importFront(file.size - CHECKSUM_BYTES, fill));
    } finally {
      file.close();
    }
  }

  async #save(folder: CacheFolder, ending: string): Promise<void> {
    const unlock = await folder.tryLock("prompts");
    if (!unlock) return;
    const part = `${PREFIX}next.part`;
    try {
      await folder.remove(part);
      if (!(await this.#write(folder, part))) return;
      const saved = await savedIn(folder);
      const kept = saved.filter((name) => !name.endsWith(ending)).slice(1 - MOST_FILES);
      for (const name of saved) if (!kept.includes(name)) await folder.remove(name);
      await folder.rename(part, `${PREFIX}${Date.now()}${ending}`);
    } finally {
      await folder.remove(part).finally(unlock);
    }
  }

  /** False when the request ended before its system prompt was computed. */
  async #write(folder: CacheFolder, name: string): Promise<boolean> {
    const hasher = await createXXHash3();
    const file = await folder.openForWriting(name);
    let written = false;
    try {
      const write = (state: Uint8Array) => {
        file.write(hasher.update(state).digest("binary"), 0);
        file.write(state, CHECKSUM_BYTES);
        written = true;
      };
      unwrap(this.chat.exportFront(write));
      return written;
    } finally {
      file.close();
    }
  }
}

/** The oldest comes first. */
async function savedIn(folder: CacheFolder): Promise<string[]> {
  return (await folder.list()).filter((name) => name.startsWith(PREFIX) && name.endsWith(".kv")).sort();
}
