import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { runProcess } from "./process.js";

const WINDOWS = process.platform === "win32";
// The project's folder leaves the path first, so that looking for pytest runs none of the project's code.
// The answer is JSON in ASCII, because on Windows Python writes to a pipe in the system's code page.
const PROBE = `import sys
sys.path[:] = filter(None, sys.path)
import importlib.util, json
print(importlib.util.find_spec("pytest") is not None, json.dumps(sys.executable))`;

interface Interpreter {
  path: string;
  hasPytest: boolean;
}

const pythonOf = (environment: string) => join(environment, WINDOWS ? "Scripts/python.exe" : "bin/python");

/** Finds the Python that a project's tests should run with. It never changes one that it finds. */
export class PythonFinder {
  readonly #root: string;
  readonly #env: NodeJS.ProcessEnv;
  readonly #privateEnvironment: string;
  readonly #ready = new Map<string, Interpreter>();

  constructor(root: string, env: NodeJS.ProcessEnv, cacheFolder: string) {
    this.#root = root;
    this.#env = env;
    this.#privateEnvironment = join(cacheFolder, "pytest");
  }

  /** An interpreter that has pytest. Throws, with the fix, when there is none to be had. */
  async withPytest(signal: AbortSignal): Promise<string> {
    const chosen = this.#chosen();
    if (chosen) {
      if ((await this.#probe(chosen, signal))?.hasPytest) return chosen;
      throw new Error(`The project's Python, ${chosen}, has no pytest. Run: "${chosen}" -m pip install pytest`);
    }
    const own = pythonOf(this.#privateEnvironment);
    for (const candidate of [...onPath(this.#env), own]) {
      const interpreter = await this.#probe(candidate, signal);
      if (interpreter?.hasPytest) return interpreter.path;
    }
    await this.#install(signal);
    return own;
  }

  /** The project's interpreter, or else any that works. */
  async any(signal: AbortSignal): Promise<string | undefined> {
    const chosen = this.#chosen();
    for (const candidate of chosen ? [chosen] : onPath(this.#env)) {
      const interpreter = await this.#probe(candidate, signal);
      if (interpreter) return interpreter.path;
    }
    return undefined;
  }

  #chosen(): string | undefined {
    const named = process.env.PIPIT_TEST_PYTHON;
    const inProject = [".venv", "venv", "env"].map((name) => pythonOf(join(this.#root, name)));
    return [...(named ? [resolve(named)] : []), ...inProject].find((path) => existsSync(path));
  }

  async #probe(candidate: string, signal: AbortSignal): Promise<Interpreter | undefined> {
    const known = this.#ready.get(candidate);
    if (known) return known;
    const options = { cwd: this.#root, env: this.#env, signal };
    const result = await runProcess(candidate, ["-c", PROBE], options).catch(() => undefined);
    const [, found, path] = /^(True|False) (".+")\r?$/m.exec(result?.stdout.toString() ?? "") ?? [];
    if (!path) return undefined;
    const interpreter = { path: JSON.parse(path) as string, hasPytest: found === "True" };
    // One that lacks pytest is asked again, since the user may have installed it by then.
    if (interpreter.hasPytest) this.#ready.set(candidate, interpreter);
    return interpreter;
  }

  /** Built under another name and then renamed, so that a half-made environment is never used. */
  async #install(signal: AbortSignal): Promise<void> {
    const base = await this.any(signal);
    if (!base) throw new Error("No Python was found. Install Python 3, or set PIPIT_TEST_PYTHON.");
    const draft = `${this.#privateEnvironment}-${randomUUID()}`;
    await mkdir(dirname(draft), { recursive: true });
    // pip needs the user's index and proxy settings. It runs outside the project, and none of the project's code.
    const options = { cwd: dirname(draft), env: process.env, signal, merged: true, keptBytes: 2000 };
    try {
      let result = await runProcess(base, ["-m", "venv", draft], options);
      if (result.exitCode === 0)
        result = await runProcess(pythonOf(draft), ["-m", "pip", "install", "pytest"], options);
      if (result.exitCode !== 0) {
        const fix = "Install pytest for the project's Python, or set PIPIT_TEST_PYTHON.";
        throw new Error(`Could not install pytest in a private environment. ${fix}\n${result.stdout}`);
      }
      await rm(this.#privateEnvironment, { recursive: true, force: true });
      await rename(draft, this.#privateEnvironment);
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }
}

/** Every python3, then python, then py. What is in WindowsApps is a stub that opens the Microsoft Store. */
function onPath(env: NodeJS.ProcessEnv): string[] {
  const folders = (env.PATH ?? env.Path ?? "").split(delimiter);
  const usable = folders.filter((folder) => isAbsolute(folder) && !/Microsoft[\\/]WindowsApps[\\/]?$/i.test(folder));
  const names = ["python3", "python", "py"].map((name) => (WINDOWS ? `${name}.exe` : name));
  return names.flatMap((name) => usable.map((folder) => join(folder, name))).filter((path) => existsSync(path));
}
