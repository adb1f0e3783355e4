// The effects that src/coding asks for, each a thin call on the workspace.
import type { EffectContext, Effects } from "../drive.js";
import { messageOf, PipitError } from "../error.js";
import { fromByteString, toByteString, toText } from "./bytes.js";
import { diffFile } from "./diff.js";
import { type GrepRequest, grep } from "./grep.js";
import { IgnoreRules } from "./ignore-rules.js";
import type { ParseRequest } from "./parse.js";
import { survey, walk } from "./walk.js";
import type {
  Checkpoint,
  Stat,
  TestRequest,
  TextSearch,
  Workspace,
  WorkspaceGit,
  WorkspaceStorage,
} from "./workspace.js";

type Path = { path: string };
type Key = { key: string };
type Bytes = { bytes: string };

interface FilesRequest extends TextSearch {
  folder: string;
  glob: string;
  entersIgnored: boolean;
}

const encoded = (bytes: Uint8Array | undefined) => (bytes ? toByteString(bytes) : null);

/** Long lists of paths cross as one string, which is many times quicker to read than an array. */
const joined = (paths: string[]) => paths.join("\0");

export function workspaceEffects(workspace: Workspace): Effects {
  const { storage, git, tests } = workspace;
  return {
    ...failingAs("workspace-failed", {
      async locate({ path }: Path) {
        const real = workspace.resolve ? await workspace.resolve(path) : path;
        return real === undefined ? null : { path: real, ...(await workspace.stat(real)) };
      },
      stats: ({ paths }: { paths: string[] }) => Promise.all(paths.map((path) => workspace.stat(path))),
      async read({ path, maxBytes }: Path & { maxBytes?: number }) {
        const isTooLarge = maxBytes !== undefined && ((await workspace.stat(path))?.size ?? 0) > maxBytes;
        return isTooLarge ? null : encoded(await workspace.read(path));
      },
      async survey({ skip }: { skip: string[] }, { signal }) {
        const found = Object.entries(await survey(workspace, skip, signal));
        return Object.fromEntries(found.map(([kind, paths]) => [kind, joined(paths)]));
      },
      ignored: async ({ path }: Path) => ({ ignored: await new IgnoreRules(workspace).hides(path) }),
      write: ({ path, bytes, mode }: Path & Bytes & Pick<Stat, "mode">) =>
        workspace.write(path, fromByteString(bytes), mode),
      remove: ({ path }: Path) => workspace.remove(path),
      files: async (request: FilesRequest, { signal }) => joined(await findFiles(workspace, request, signal)),
      grep: (request: GrepRequest, { signal }) => grep(workspace, request, signal),
      syntax: async ({ path, bytes }: Path & Bytes, { signal }) => ({
        error: await workspace.checkSyntax?.(path, toText(fromByteString(bytes)), { signal }),
      }),
    }),
    ...storageEffects(storage),
    ...(git && failingAs("git-failed", gitEffects(git))),
    tests: timed<TestRequest>((request, signal) => tests?.run(request, { signal })),
    command: timed<{ words: string[] }>(({ words }, signal) => workspace.runCommand?.(words, { signal })),
    diff: diffFile,
    parse: async (request: ParseRequest) => (await import("./parse.js")).parseFile(request),
  };
}

export function storageEffects(storage: WorkspaceStorage): Effects {
  return failingAs("storage-failed", {
    load: async ({ key }: Key) => encoded(await storage.read(key)),
    store: ({ key, bytes }: Key & Bytes) => storage.write(key, fromByteString(bytes)),
    discard: ({ key }: Key) => storage.remove(key),
  });
}

function gitEffects(git: WorkspaceGit): Effects {
  let changes: Promise<unknown> | undefined;
  return {
    "git-status": ({ path }: Partial<Path>) => git.status(path),
    // Git looks for changes while the core reads the tracked paths.
    async "git-survey"() {
      changes = git.status();
      changes.catch(() => {});
      return joined(await git.tracked());
    },
    "git-surveyed-changes": () => changes,
    "git-tracks": async ({ path }: Path) => ({ tracked: (await git.tracked()).includes(path) }),
    "git-committed": async ({ path }: Path) => encoded(await git.committed(path)),
    "git-checkpoint": (checkpoint: Checkpoint) => git.checkpoint(checkpoint),
    "git-drop": ({ ref }: { ref: string }) => git.dropCheckpoint(ref),
    "git-commit": ({ paths, message }: { paths: string[]; message: string }, { signal }) =>
      git.commit(paths, message, { signal }),
  };
}

async function findFiles(workspace: Workspace, request: FilesRequest, signal: AbortSignal): Promise<string[]> {
  const { folder, glob, skip, texts, entersIgnored } = request;
  const narrowed = texts.length > 0 && !folder ? await workspace.filesContaining?.(request, { signal }) : undefined;
  const files = narrowed
    ? await unignored(workspace, narrowed)
    : await walk(workspace, { folder, entersIgnored, skip, signal });
  if (!glob) return files;
  const { default: picomatch } = await import("picomatch/posix.js");
  const matches = picomatch(glob, { dot: true, noextglob: true });
  return files.filter((path) => matches(path.slice(folder ? folder.length + 1 : 0)));
}

async function unignored(workspace: Workspace, paths: string[]): Promise<string[]> {
  const rules = new IgnoreRules(workspace);
  const kept: string[] = [];
  for (const path of paths) if (!(await rules.hides(path))) kept.push(path);
  return kept.sort();
}

/** An effect that ends its process after the request's `timeout`, and then says so. */
function timed<Request>(run: (request: Omit<Request, "timeout">, signal: AbortSignal) => Promise<object> | undefined) {
  return async ({ timeout, ...request }: Request & { timeout: number }, { signal }: EffectContext) => {
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), timeout);
    try {
      return { ...(await run(request, AbortSignal.any([signal, limit.signal]))), timedOut: limit.signal.aborted };
    } finally {
      clearTimeout(timer);
    }
  };
}

/** Gives a code to failures that have none of ours. */
function failingAs(code: PipitError["code"], effects: Effects): Effects {
  const coded = (effect: Effects[string]) => async (input: never, context: EffectContext) => {
    try {
      return await effect(input, context);
    } catch (cause) {
      throw cause instanceof PipitError ? cause : new PipitError(code, messageOf(cause), { cause });
    }
  };
  return Object.fromEntries(Object.entries(effects).map(([type, effect]) => [type, coded(effect)]));
}
