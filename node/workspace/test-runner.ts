import { stripVTControlCharacters } from "node:util";
import type { TestRequest, TestRunner } from "../../bindings/coding/workspace.js";
import { type ProcessOptions, runProcess } from "./process.js";
import type { PythonFinder } from "./python.js";

const KEPT_OUTPUT_BYTES = 512 << 10;
// Python trusts bytecode whose source has the same size and second, which a quick one-character fix does.
const SETTINGS = { CI: "1", NO_COLOR: "1", PYTHONDONTWRITEBYTECODE: "1", PYTHONIOENCODING: "utf-8" };
const NPM_SETTINGS = { npm_config_update_notifier: "false" };

export interface TestSetup {
  root: string;
  env: NodeJS.ProcessEnv;
  python: PythonFinder;
  command?: string | string[];
  /** A folder outside the project, so that a test run leaves nothing in it. */
  pytestCache: string;
}

export function processTestRunner({ root, env, python, command, pytestCache }: TestSetup): TestRunner {
  const pytest = ["-m", "pytest", "-o", `cache_dir=${pytestCache}`];

  async function start({ framework, args }: TestRequest, options: ProcessOptions & { signal: AbortSignal }) {
    if (typeof command === "string") {
      return runProcess([command, ...args.map(quoted)].join(" "), [], { ...options, shell: true });
    }
    if (command?.[0]) return runProcess(command[0], [...command.slice(1), ...args], options);
    if (framework === "npm") return runProcess("npm", ["test", "--silent", "--", ...args], options);
    return runProcess(await python.withPytest(options.signal), [...pytest, ...args], options);
  }

  return {
    command: Array.isArray(command) ? command.join(" ") : command,
    async run(request, { signal }) {
      const options = { cwd: root, env: { ...env, ...SETTINGS, ...NPM_SETTINGS }, mergedBytes: KEPT_OUTPUT_BYTES };
      const { exitCode, stdout } = await start(request, { ...options, signal });
      return { exitCode, output: stripVTControlCharacters(stdout.toString()) };
    },
  };
}

/** The core lets through no quote, and nothing that a shell expands between these. */
const quoted = (arg: string) => `"${arg}"`;
