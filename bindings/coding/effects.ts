// The effects that src/coding asks for, each a thin call on the workspace.
import type { FileEffects, FilesRequest, GitEffects, ProjectEffects, StorageEffects } from "../effects/coding.js";
import type { EffectContext, Effects, Handlers } from "../effects/index.js";
import { messageOf, PipitError } from "../error.js";
import { fromByteString, toByteString, toText } from "./bytes.js";
import { diffFile } from "./diff.js";
import { grep } from "./grep.js";
import { IgnoreRules } from "./ignore-rules.js";

import { survey, walk } from "./walk.js";
import type { GitChange, TestOutput, Workspace, WorkspaceGit, WorkspaceStorage } from "./workspace.js";

const encoded = (bytes: Uint8Array | undefined) => (bytes ? toByteString(bytes) : null);

const joined = (paths: string[]) => paths.join("\0");

export function workspaceEffects(workspace: Workspace): Effects {
  const { storage, git } = workspace;
  return {
    ...failingAs("workspace-failed", fileEffects(workspace)),
    ...storageEffects(storage),
    ...(git && failingAs("git-failed", gitEffects(git))),
    ...projectEffects(workspace),
  };
}

function fileEffects(workspace: Workspace): Handlers<FileEffects> {
  return {
    async locate({ path }) {
      const real = workspace.resolve ? await workspace.resolve(path) : path;
      return real === undefined ? null : { path: real, ...(await workspace.stat(real)) };
    },
    stats: ({ paths }) => Promise.all(paths.map((path) => workspace.stat(path))),
    async "read-file"({ path, maxBytes }) {
      const isTooLarge = maxBytes !== undefined && ((await workspace.stat(path))?.size ?? 0) > maxBytes;
      return isTooLarge ? null : encoded(await workspace.read(path));
    },
    async survey({ skip }, { signal }) {
      const { files, ignored, links, above } = await survey(workspace, skip, signal);
      return { files: joined(files), ignored: joined(ignored), links: joined(links), above: joined(above) };
    },
    ignored: async ({ path }) => ({ ignored: await new IgnoreRules(workspace).hides(path) }),
    write: ({ path, bytes, mode }) => workspace.write(path, fromByteString(bytes), mode),
    remove: ({ path }) => workspace.remove(path),
    files: async (request, { signal }) => joined(await findFiles(workspace, request, signal)),
    grep: (request, { signal }) => grep(workspace, request, signal),
    async syntax({ path, bytes }, { signal }) {
      const error = await workspace.checkSyntax?.(path, toText(fromByteString(bytes)), { signal });
      return { isChecked: error !== undefined, error };
    },
  };
}

function projectEffects(workspace: Workspace): Handlers<ProjectEffects> {
  return {
    tests: ({ timeout, ...request }, context) =>
      timed(timeout, context, (signal) => workspace.tests?.run(request, { signal })),
    command: ({ timeout, words }, context) =>
      timed(timeout, context, (signal) => workspace.runCommand?.(words, { signal })),
    diff: diffFile,
    parse: async (request) => (await import("./parse.js")).parseFile(request),
  };
}

export function storageEffects(storage: WorkspaceStorage): Handlers<StorageEffects> {
  return failingAs<Handlers<StorageEffects>>("storage-failed", {
    load: async ({ key }) => encoded(await storage.read(key)),
    store: ({ key, bytes }) => storage.write(key, fromByteString(bytes)),
    discard: ({ key }) => storage.remove(key),
  });
}

function gitEffects(git: WorkspaceGit): Handlers<GitEffects> {
  let changes: Promise<GitChange[]> | undefined;
  return {
    "git-status": ({ path }) => git.status(path),
    async "git-survey"() {
      changes = git.status();
      changes.catch(() => {});
      return joined(await git.tracked());
    },
    "git-surveyed-changes": () => changes ?? [],
    "git-tracks": async ({ path }) => ({ tracked: (await git.tracked()).includes(path) }),
    "git-committed": async ({ path }) => encoded(await git.committed(path)),
    "git-checkpoint": (checkpoint) => git.checkpoint(checkpoint),
    "git-drop": ({ ref }) => git.dropCheckpoint(ref),
    "git-commit": ({ paths, message }, { signal }) => git.commit(paths, message, { signal }),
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

/** Ends a process after `timeout`, and then says so. */
async function timed(
  timeout: number,
  { signal }: EffectContext,
  run: (signal: AbortSignal) => Promise<TestOutput> | undefined,
) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), timeout);
  const start = performance.now();
  try {
    const output = await run(AbortSignal.any([signal, limit.signal]));
    return { ...output, timedOut: limit.signal.aborted, milliseconds: performance.now() - start };
  } finally {
    clearTimeout(timer);
  }
}

/** Gives a code to failures that have none of ours. */
function failingAs<Group extends Effects>(code: PipitError["code"], effects: Group): Group {
  const coded =
    (effect: (input: never, context: EffectContext) => unknown) => async (input: never, context: EffectContext) => {
      try {
        return await effect(input, context);
      } catch (cause) {
        throw cause instanceof PipitError ? cause : new PipitError(code, messageOf(cause), { cause });
      }
    };
  return Object.fromEntries(Object.entries(effects).map(([type, effect]) => [type, coded(effect)])) as Group;
}
