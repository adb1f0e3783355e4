import { type ChildProcess, spawnSync } from "node:child_process";
import { spawn } from "cross-spawn";
import { onAbort } from "../../bindings/abort.js";

/** Variables that programs need in order to work, and that hold no secret. */
const ALLOWED = `PATH PATHEXT HOME USER LOGNAME SHELL TERM TZ LANG LANGUAGE LC_* TMPDIR TEMP TMP CI
  SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC USERPROFILE APPDATA LOCALAPPDATA PROGRAMFILES PROGRAMDATA HOMEDRIVE HOMEPATH
  XDG_CONFIG_HOME XDG_CACHE_HOME XDG_DATA_HOME LD_LIBRARY_PATH DYLD_LIBRARY_PATH SSL_CERT_FILE SSL_CERT_DIR
  PYTHONPATH PYTHONHOME VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PYENV_VERSION NODE_PATH NVM_DIR VOLTA_HOME
  JAVA_HOME GOPATH GOROOT GOCACHE GOMODCACHE GOFLAGS CARGO_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN`.split(/\s+/);

/** For the project's tests and commands, which nobody watches. */
export const UNATTENDED = {
  CI: "1",
  NO_COLOR: "1",
  // Python trusts bytecode whose source has the same size and second, which a quick one-character fix does.
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONIOENCODING: "utf-8",
  npm_config_update_notifier: "false",
};
export const KEPT_OUTPUT_BYTES = 512 << 10;

/** This process's variables that are on the allow-list or in `more`. A name may end in `*`. */
export function allowedEnvironment(more: string[] = []): NodeJS.ProcessEnv {
  const patterns = [...ALLOWED, ...more].map((name) => name.toUpperCase());
  const fits = (name: string) => (pattern: string) =>
    pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => patterns.some(fits(name.toUpperCase()))));
}

export interface ProcessOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: string | Uint8Array;
  /** Ends the process and all that it started. The result then holds the output so far. */
  signal?: AbortSignal;
  shell?: boolean;
  /** Has `signal` ask them to end, which lets git remove its locks. The process then keeps the terminal too. */
  gently?: boolean;
  /** Puts standard error in `stdout` too. */
  merged?: boolean;
  /** Keeps only this many bytes from each end of an output. */
  keptBytes?: number;
}

export interface ProcessResult {
  /** -1 when a signal ended it. */
  exitCode: number;
  stdout: Buffer;
  stderr: string;
}

/** Rejects only when the program cannot be started. */
export function runProcess(command: string, args: string[], options: ProcessOptions): Promise<ProcessResult> {
  const { cwd, env, input, signal, shell, gently, merged, keptBytes } = options;
  // Only a group of its own can be ended whole.
  const detached = Boolean(signal) && !gently && process.platform !== "win32";
  const child = spawn(command, args, { cwd, env, shell, detached, windowsHide: true });
  const stdout = new Output(keptBytes);
  const stderr = merged ? stdout : new Output(keptBytes);
  child.stdout?.on("data", (chunk) => stdout.add(chunk));
  child.stderr?.on("data", (chunk) => stderr.add(chunk));
  // A program may exit without reading its input.
  child.stdin?.on("error", () => {}).end(input);
  if (signal) superviseTree(child, signal, gently ? "SIGTERM" : "SIGKILL");
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (code) => {
      resolve({ exitCode: code ?? -1, stdout: stdout.bytes(), stderr: merged ? "" : stderr.bytes().toString() });
    });
  });
}

/** Ends the child's whole tree when the signal fires, when the child exits, or when this process does. */
function superviseTree(child: ChildProcess, signal: AbortSignal, how: NodeJS.Signals): void {
  const { pid } = child;
  if (pid === undefined) return;
  const stop = () => endTree(pid, how);
  const release = onAbort(signal, stop);
  process.once("exit", stop);
  child.once("exit", () => {
    release();
    process.off("exit", stop);
    if (process.platform !== "win32") kill(-pid, how);
    // A daemon that left the group may hold the pipes open for ever.
    const giveUp = setTimeout(() => child.stdio.map((stream) => stream?.destroy()), 1000);
    child.once("close", () => clearTimeout(giveUp));
  });
  if (signal.aborted) stop();
}

function endTree(root: number, how: NodeJS.Signals): void {
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(root), "/t", "/f"], { windowsHide: true });
    return;
  }
  // Descendants that began a group of their own are found by their parents.
  const table = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" }).stdout ?? "";
  const rows = table.split("\n").map((row) => row.trim().split(/\s+/).map(Number));
  const tree = new Set([root]);
  for (const parent of tree) {
    for (const [pid, ppid] of rows) if (pid && ppid === parent) tree.add(pid);
  }
  for (const pid of [-root, ...tree]) kill(pid, how);
}

function kill(pid: number, how: NodeJS.Signals): void {
  try {
    process.kill(pid, how);
  } catch {
    // It has already ended.
  }
}

/** What a process prints: all of it, or about `limit` bytes from each end. */
class Output {
  readonly #head: Buffer[] = [];
  readonly #tail: Buffer[] = [];
  readonly #limit: number;
  #headBytes = 0;
  #tailBytes = 0;
  #cut = false;

  constructor(limit = Number.POSITIVE_INFINITY) {
    this.#limit = limit;
  }

  add(chunk: Buffer): void {
    if (this.#headBytes < this.#limit) {
      this.#headBytes += chunk.length;
      this.#head.push(chunk);
      return;
    }
    while (this.#tailBytes > this.#limit) {
      this.#tailBytes -= this.#tail.shift()?.length ?? 0;
      this.#cut = true;
    }
    this.#tailBytes += chunk.length;
    this.#tail.push(chunk);
  }

  bytes(): Buffer {
    return Buffer.concat([...this.#head, Buffer.from(this.#cut ? "\n[... output cut ...]\n" : ""), ...this.#tail]);
  }
}
