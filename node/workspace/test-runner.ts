import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Coverage, TestOutput, TestRequest, TestRunner } from "../../bindings/coding/workspace.js";
import { messageOf } from "../../bindings/error.js";
import { goCoverage, nodeCoverage, pythonCoverage, TRACE_PYTHON } from "./coverage.js";
import { KEPT_OUTPUT_BYTES, runProcess, UNATTENDED } from "./process.js";
import type { PythonFinder } from "./python.js";
import type { ProjectState } from "./state.js";
import { REPORT_TAPE } from "./tape.js";
import { RUN_UNITTEST } from "./unittest.js";

/** From each end. A report that is cut proves nothing. */
const KEPT_REPORT_BYTES = 16 << 20;

export interface TestSetup {
  root: string;
  env: NodeJS.ProcessEnv;
  python: PythonFinder;
  command?: string | string[];
  /** Holds reports and caches, so that a test run leaves nothing in the project. */
  state: ProjectState;
}

interface Launch {
  program: string;
  args: string[];
  env?: NodeJS.ProcessEnv;
  shell?: boolean;
  /** Where the structured report goes. An unknown runner may still write the file, and a "shown" one is for people too. */
  report?: "file" | "stdout" | "shown";
  readCoverage?(): Promise<Coverage>;
}

const junitOptions = (file: string) => [`--junitxml=${file}`, "-o", "junit_family=xunit1"];

/** The options that make each runner of JavaScript write its report to a file. */
const REPORT_OPTIONS = {
  jest: (file: string) => ["--json", `--outputFile=${file}`],
  vitest: (file: string) => ["--reporter=default", "--reporter=json", `--outputFile.json=${file}`],
  mocha: (file: string) => ["--reporter=json", `--reporter-option=output=${file}`],
};

const preloadOf = (file: string) => `${file}.cjs`;

const reportingTap = ({ NODE_OPTIONS = "" }: NodeJS.ProcessEnv, destinations: string[] = []) => ({
  NODE_OPTIONS: [NODE_OPTIONS, "--test-reporter=tap", ...destinations].join(" "),
});

async function npmLaunch({ runner, args }: TestRequest, file: string, env: NodeJS.ProcessEnv): Promise<Launch> {
  const test = ["test", "--silent", "--"];
  if (runner === "tape") {
    await writeFile(preloadOf(file), REPORT_TAPE);
    const options = [...test, `--require=${preloadOf(file)}`, ...args];
    return { program: "npm", args: options, env: { PIPIT_REPORT: file }, report: "file" };
  }
  if (runner !== "node" && runner !== "node-with-reporter") {
    return {
      program: "npm",
      args: [...test, ...(runner ? REPORT_OPTIONS[runner](file) : []), ...args],
      report: runner && "file",
    };
  }
  // Node reads no option that follows a file's name, and wants a destination for each of several reporters.
  const destinations = runner === "node" ? [] : ["stdout", "stderr"].map((to) => `--test-reporter-destination=${to}`);
  return { program: "npm", args: [...test, ...args], env: reportingTap(env, destinations), report: "shown" };
}

function commandLaunch(
  command: string | string[],
  { runner, args }: TestRequest,
  file: string,
  inherited: NodeJS.ProcessEnv,
): Launch {
  // If the command runs pytest, this names its tests. Quoted as a shell would, since pytest splits it so.
  const env = {
    PYTEST_ADDOPTS: junitOptions(file)
      .map((word) => `'${word.replaceAll("'", `'"'"'`)}'`)
      .join(" "),
    ...(runner === "node" && reportingTap(inherited)),
  };
  // The core lets through no quote, and nothing that a shell expands between these.
  if (typeof command === "string")
    return { program: [command, ...args.map((arg) => `"${arg}"`)].join(" "), args: [], env, shell: true };
  return { program: command[0] ?? "", args: [...command.slice(1), ...args], env };
}

/** The same launch, leaving a count of the lines that ran at `place`. */
function withCoverage(launch: Launch, { framework }: TestRequest, place: string, root: string): Launch {
  const { args, env } = launch;
  if (framework === "npm") {
    return { ...launch, env: { ...env, NODE_V8_COVERAGE: place }, readCoverage: () => nodeCoverage(place, root) };
  }
  if (framework === "go") {
    const options = ["-covermode=count", "-coverpkg=./...", `-coverprofile=${place}`];
    return { ...launch, args: args.toSpliced(1, 0, ...options), readCoverage: () => goCoverage(place, root) };
  }
  if (framework !== "pytest" && framework !== "unittest") return launch;
  // Importing pytest comes first, since it is several times slower under a tracer.
  const main =
    framework === "pytest"
      ? "import os, sys\nsys.path[0] = os.getcwd()\nimport pytest\ntrace_lines()\nsys.exit(pytest.main())"
      : `trace_lines()\n${args[1]}`;
  const traced = ["-c", TRACE_PYTHON + main, ...args.slice(2)];
  return { ...launch, args: traced, env: { PIPIT_COVERAGE: place }, readCoverage: () => pythonCoverage(place) };
}

export function processTestRunner({ root, env, python, command, state }: TestSetup): TestRunner {
  async function launchOf(request: TestRequest, file: string, signal: AbortSignal): Promise<Launch> {
    const { framework, args, files = [] } = request;
    if (command?.length) return commandLaunch(command, request, file, env);
    if (framework === "npm") return npmLaunch(request, file, env);
    if (framework === "go") {
      const packages = args.some((arg) => arg.startsWith(".")) ? [] : ["./..."];
      return { program: "go", args: ["test", "-json", ...args, ...packages], report: "stdout" };
    }
    if (framework === "cargo") {
      // Rust's harness writes JSON only under this variable, which build scripts see too. So the build is kept apart.
      const settings = { RUSTC_BOOTSTRAP: "1", CARGO_TARGET_DIR: join(state.folder, "cargo-target") };
      const json = ["--", "-Z", "unstable-options", "--format=json"];
      return { program: "cargo", args: ["test", ...args, ...json], env: settings, report: "stdout" };
    }
    if (framework === "unittest") {
      const program = await python.any(signal);
      if (!program) throw new Error("No Python was found. Install Python 3, or set PIPIT_TEST_PYTHON.");
      const chosen = args.some((arg) => arg.includes(".py")) ? [] : files;
      return { program, args: ["-c", RUN_UNITTEST, file, ...chosen, ...args], report: "file" };
    }
    const options = ["-o", `cache_dir=${join(state.folder, "pytest-cache")}`, ...junitOptions(file)];
    return { program: await python.withPytest(signal), args: ["-m", "pytest", ...options, ...args], report: "file" };
  }

  async function run(launch: Launch, file: string, signal: AbortSignal): Promise<TestOutput> {
    const { program, args, shell, report } = launch;
    const isPrinted = report === "stdout" || report === "shown";
    const kept = isPrinted ? { keptBytes: KEPT_REPORT_BYTES } : { keptBytes: KEPT_OUTPUT_BYTES, merged: true };
    const options = { cwd: root, env: { ...env, ...UNATTENDED, ...launch.env }, shell, signal, ...kept };
    const { exitCode, stdout, stderr } = await runProcess(program, args, options).catch((cause) => {
      throw new Error(`The tests need ${program}, which could not be started (${messageOf(cause)}). Is it installed?`);
    });
    const printed = stripVTControlCharacters(stdout.toString());
    const output = (report === "stdout" ? "" : printed) + stripVTControlCharacters(stderr);
    const written = isPrinted ? printed : await readFile(file, "utf8").catch(() => report && "");
    // Tests that crash may leave none.
    return { exitCode, output, report: written, coverage: await launch.readCoverage?.().catch(() => undefined) };
  }

  return {
    command: Array.isArray(command) ? command.join(" ") : command,
    frameworks: ["pytest", "unittest", "npm", "go", "cargo"],
    async run(request, { signal }) {
      const file = await state.reportFile();
      const counts = `${file}.coverage`;
      try {
        const launch = await launchOf(request, file, signal);
        return await run(request.coverage ? withCoverage(launch, request, counts, root) : launch, file, signal);
      } finally {
        for (const path of [counts, file, preloadOf(file)]) await rm(path, { force: true, recursive: true });
      }
    },
  };
}
