import { drive, type Effects } from "../drive.js";
import { PipitError } from "../error.js";
import { storageEffects } from "./effects.js";
import { memoryStorage } from "./memory-workspace.js";
import { codingProgram } from "./module.js";
import type { SessionHistory } from "./result.js";
import type { WorkspaceStorage } from "./workspace.js";

/** What the core calls the session of its run: src/coding/session.h. */
const KEY = "session";

/** A conversation about a project. A run that is given it as `session` knows the earlier turns, and adds its own. */
export class CodingSession {
  readonly #home: WorkspaceStorage;
  readonly #key: string;

  /** With a name it is kept in `storage`, and otherwise in memory. */
  constructor(storage: WorkspaceStorage, name?: string) {
    if (name !== undefined && (typeof name !== "string" || !/^[\w-]{1,64}$/.test(name))) {
      throw new PipitError("invalid-option", "A session's name takes 1 to 64 letters, digits, _ and -.");
    }
    this.#home = name === undefined ? memoryStorage() : storage;
    this.#key = `${KEY}-${name}`;
  }

  history(): Promise<SessionHistory> {
    return drive(codingProgram("session"), undefined, this.effectsOver(this.#home));
  }

  /** Forgets the conversation, also where it is saved. */
  clear(): Promise<void> {
    return this.#home.remove(this.#key);
  }

  /** @internal The effects of `storage`, with this session in it. */
  effectsOver(storage: WorkspaceStorage): Effects {
    return storageEffects({
      read: (key) => (key === KEY ? this.#home.read(this.#key) : storage.read(key)),
      write: (key, bytes) => (key === KEY ? this.#home.write(this.#key, bytes) : storage.write(key, bytes)),
      remove: (key) => storage.remove(key),
    });
  }
}
