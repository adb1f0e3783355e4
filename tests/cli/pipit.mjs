// Starts the real command, with a scripted model behind an OpenAI-style server on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { calls } from "../remote/mock-server.mjs";

export const MAIN = fileURLToPath(new URL("../../dist/node/cli/main.js", import.meta.url));

export const finishes = (answer = "Done.") => calls("finish", { answer });
export const writes = (path, content = "new\n") => calls("write_file", { path, content });
export const fixesCalc = calls("edit_file", { path: "calc.py", old: "a - b", new: "a + b" });
export const hangs = () => {};

/** Gives the command a terminal of its own, and passes on its exit code. */
const IN_TERMINAL = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";

/** `model` is a mock server. With `terminal`, all that is printed is in `stdout`. */
export function start(context, cwd, args, { model, env, terminal } = {}) {
  const command = [...(terminal ? ["python3", "-c", IN_TERMINAL] : []), process.execPath, MAIN, ...args];
  const own = { PIPIT_ENDPOINT: model?.baseURL, PIPIT_MODEL: "", PIPIT_TOKEN: "", TERM: "xterm", ...env };
  const child = spawn(command[0], command.slice(1), { cwd, env: { ...process.env, ...own } });
  context.after(() => child.kill());
  const printed = { stdout: "", stderr: "" };
  let unread = "";
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      printed[name] += text;
      unread += text;
      child.emit("printed");
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code, ...printed }));

  /** Waits for more output that matches, and gives the match. */
  async function prints(pattern) {
    while (!pattern.test(unread)) {
      const { code } = await Promise.race([once(child, "printed"), ended]);
      if (code !== undefined && !pattern.test(unread)) throw new Error(`It ended without ${pattern}:\n${unread}`);
    }
    const match = pattern.exec(unread);
    unread = unread.slice(match.index + match[0].length);
    return match;
  }
  return { child, ended, prints, type: (text) => child.stdin.write(text) };
}

/** Runs to the end, with `input` as all of standard input. */
export function pipit(context, cwd, args, { input, ...options } = {}) {
  const { child, ended } = start(context, cwd, args, options);
  child.stdin.end(input);
  return ended;
}
