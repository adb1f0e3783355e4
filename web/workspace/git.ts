import buffer from "buffer";
import * as git from "isomorphic-git";
import type { Checkpoint, GitChange } from "../../bindings/coding/workspace.js";
import type { Files } from "./files.js";
import { gitFileSystem } from "./git-fs.js";
import { gitMode } from "./modes.js";

// isomorphic-git expects Node's global.
globalThis.Buffer ??= buffer.Buffer;

const IDENTITY = { name: "Pipit", email: "pipit@localhost" };

/** A whole tree, flat: each file's entry by its path. */
type Listing = Map<string, Omit<git.TreeEntry, "path">>;

/** isomorphic-git, for a repository whose root is the project. */
export class PageGit {
  readonly #files: Files;
  readonly #repository: { fs: git.PromiseFsClient; dir: string; cache: object };

  constructor(files: Files) {
    this.#files = files;
    this.#repository = { fs: gitFileSystem(files), dir: "/", cache: {} };
  }

  init(): Promise<void> {
    return git.init({ ...this.#repository, defaultBranch: "main" });
  }

  async status(path = "."): Promise<GitChange[]> {
    // Refreshing would write the index, which a read-only run must leave alone.
    const rows = await git.statusMatrix({ ...this.#repository, filepaths: [path], refresh: false });
    return rows.flatMap(([path, head, folder, index]): GitChange[] => {
      if (head === 1 && folder === 1 && index === 1) return [];
      if (head === 0 && index === 0) return [{ path, status: "untracked" }];
      if (folder === 0 || index === 0) return [{ path, status: "deleted" }];
      return [{ path, status: head === 0 ? "added" : "modified" }];
    });
  }

  tracked(): Promise<string[]> {
    return git.listFiles(this.#repository);
  }

  async committed(filepath: string): Promise<Uint8Array | undefined> {
    const [oid] = await this.#head();
    if (!oid) return undefined;
    return (await ifFound(git.readBlob({ ...this.#repository, oid, filepath })))?.blob;
  }

  async checkpoint({ ref, message, changed, omit }: Checkpoint): Promise<void> {
    const listing = await this.#listing(git.STAGE());
    await this.#takeFromFolder(listing, changed);
    for (const path of omit) listing.delete(path);
    const tree = await this.#writeTree(listing);
    const commit = { message, tree, parent: await this.#head(), author: IDENTITY, noUpdateBranch: true };
    await git.writeRef({ ...this.#repository, ref, value: await git.commit({ ...this.#repository, ...commit }) });
  }

  dropCheckpoint(ref: string): Promise<void> {
    return git.deleteRef({ ...this.#repository, ref });
  }

  async commit(paths: string[], message: string): Promise<string> {
    const listing = await this.#listing(git.TREE());
    await this.#takeFromFolder(listing, paths);
    const tree = await this.#writeTree(listing);
    const hasIdentity = await git.getConfig({ ...this.#repository, path: "user.name" });
    const hash = await git.commit({ ...this.#repository, message, tree, author: hasIdentity ? undefined : IDENTITY });
    const present = paths.filter((path) => listing.has(path));
    if (present.length > 0) await git.add({ ...this.#repository, filepath: present, force: true });
    for (const filepath of paths) if (!listing.has(filepath)) await git.remove({ ...this.#repository, filepath });
    return hash;
  }

  /** Empty when there is no commit yet. */
  async #head(): Promise<string[]> {
    const oid = await ifFound(git.resolveRef({ ...this.#repository, ref: "HEAD" }));
    return oid ? [oid] : [];
  }

  async #listing(tree: git.Walker): Promise<Listing> {
    const listing: Listing = new Map();
    const map = async (path: string, [entry]: (git.WalkerEntry | null)[]) => {
      const type = await entry?.type();
      if (entry && (type === "blob" || type === "commit")) {
        listing.set(path, { type, oid: await entry.oid(), mode: (await entry.mode()).toString(8) });
      }
    };
    await git.walk({ ...this.#repository, trees: [tree], map });
    return listing;
  }

  async #takeFromFolder(listing: Listing, paths: string[]): Promise<void> {
    for (const path of paths) {
      const blob = await this.#files.read(path);
      // Few files in a browser have a mode, so the one that git knows comes first.
      const mode = listing.get(path)?.mode ?? gitMode((await this.#files.stat(path))?.mode).toString(8);
      if (blob) listing.set(path, { type: "blob", mode, oid: await git.writeBlob({ ...this.#repository, blob }) });
      else listing.delete(path);
    }
  }

  async #writeTree(listing: Listing): Promise<string> {
    const tree: git.TreeEntry[] = [];
    const folders = new Map<string, Listing>();
    for (const [path, entry] of listing) {
      const [name = "", ...rest] = path.split("/");
      if (rest.length === 0) tree.push({ ...entry, path });
      else folders.set(name, (folders.get(name) ?? new Map()).set(rest.join("/"), entry));
    }
    for (const [path, inside] of folders) {
      tree.push({ path, type: "tree", mode: "040000", oid: await this.#writeTree(inside) });
    }
    return git.writeTree({ ...this.#repository, tree });
  }
}

function ifFound<T>(pending: Promise<T>): Promise<T | undefined> {
  return pending.catch((error) => (error instanceof git.Errors.NotFoundError ? undefined : Promise.reject(error)));
}
