import { tmpdir } from "node:os";
import { extname } from "node:path";
import type { Workspace } from "../../bindings/coding/workspace.js";
import { messageOf } from "../../bindings/error.js";
import { runProcess } from "./process.js";
import type { PythonFinder } from "./python.js";

const COMPILE_PYTHON = `import sys
try: compile(sys.stdin.read(), "source", "exec")
except SyntaxError as error: print(f"line {error.lineno}: {error.msg}")`;

const MODULE_KINDS: Record<string, string[]> = {
  ".js": ["module", "commonjs"],
  ".mjs": ["module"],
  ".cjs": ["commonjs"],
};

/** Checks Python, JavaScript and JSON by compiling them. None of the text is run. */
export function syntaxChecker(python: PythonFinder, env: NodeJS.ProcessEnv): NonNullable<Workspace["checkSyntax"]> {
  return async (path, text, { signal }) => {
    const extension = extname(path);
    const check = (program: string, args: string[]) =>
      runProcess(program, args, { cwd: tmpdir(), env, input: text, signal });

    if (extension === ".json") return checkJson(text);
    if (extension === ".py" || extension === ".pyi") {
      const interpreter = await python.any(signal);
      const result = interpreter && (await check(interpreter, ["-I", "-S", "-X", "utf8", "-c", COMPILE_PYTHON]));
      return result && result.exitCode === 0 ? result.stdout.toString().trim() || null : undefined;
    }
    const errors: string[] = [];
    for (const kind of MODULE_KINDS[extension] ?? []) {
      const { exitCode, stderr } = await check(process.execPath, ["--check", `--input-type=${kind}`]);
      if (exitCode === 0) return null;
      errors.push(stderr);
    }
    return javascriptError(errors[0] ?? "");
  };
}

function javascriptError(report: string): string | undefined {
  const message = /^SyntaxError: (.*)/m.exec(report)?.[1];
  // JSX in a .js file is for a compiler that we do not have.
  if (!message || message === "Unexpected token '<'") return undefined;
  return `line ${/^\[stdin\]:(\d+)/m.exec(report)?.[1] ?? 1}: ${message}`;
}

function checkJson(text: string): string | null | undefined {
  try {
    JSON.parse(text);
    return null;
  } catch (error) {
    // Many tools allow comments in their .json settings.
    return /(^|\s)\/[/*]/.test(text) ? undefined : messageOf(error);
  }
}
