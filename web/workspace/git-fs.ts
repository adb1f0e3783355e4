import type { PromiseFsClient } from "isomorphic-git";
import { toText } from "../../bindings/coding/bytes.js";
import type { Files } from "./files.js";
import { gitMode, LINK_MODE } from "./modes.js";

const missing = (path: string) => Object.assign(new Error(`ENOENT: ${path}`), { code: "ENOENT" });

/** isomorphic-git gives "/a/./b", and `Files` takes "a/b". It also probes for promises by giving no path. */
const relative = (path = "") =>
  path
    .split("/")
    .filter((part) => part && part !== ".")
    .join("/");

/** The part of Node's `fs.promises` that isomorphic-git uses. */
export function gitFileSystem(files: Files): PromiseFsClient {
  async function stat(path: string) {
    const found = await files.stat(relative(path));
    if (!found) throw missing(path);
    const isFile = found.kind === "file";
    const time = found.modified ?? 0;
    return {
      ...{ mode: isFile ? gitMode(found.mode) : 0o40000, size: found.size, mtimeMs: time, ctimeMs: time },
      ...{ dev: 0, ino: 0, uid: 0, gid: 0 },
      isFile: () => isFile && found.mode !== LINK_MODE,
      isDirectory: () => !isFile,
      isSymbolicLink: () => found.mode === LINK_MODE,
    };
  }
  return {
    promises: {
      async readFile(path: string, options?: string | { encoding?: string }) {
        const bytes = await files.read(relative(path));
        if (!bytes) throw missing(path);
        return typeof options === "string" || options?.encoding ? toText(bytes) : bytes;
      },
      writeFile: (path: string, data: string | Uint8Array) =>
        files.write(relative(path), typeof data === "string" ? new TextEncoder().encode(data) : data),
      readdir: async (path: string) => (await files.list(relative(path))).map(({ name }) => name),
      mkdir: (path: string) => files.makeFolder(relative(path)),
      rmdir: (path: string) => files.remove(relative(path)),
      unlink: (path: string) => files.remove(relative(path)),
      stat,
      lstat: stat,
      readlink: (path: string) => files.read(relative(path)),
      symlink: (path: string) => Promise.reject(missing(path)),
    },
  };
}
