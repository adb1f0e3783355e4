import { stripVTControlCharacters } from "node:util";
import type { Workspace } from "../../bindings/coding/workspace.js";
import { messageOf } from "../../bindings/error.js";
import { KEPT_OUTPUT_BYTES, runProcess, UNATTENDED } from "./process.js";

export function commandRunner(root: string, env: NodeJS.ProcessEnv): Workspace["runCommand"] {
  return async ([program = "", ...args], { signal }) => {
    const options = { cwd: root, env: { ...env, ...UNATTENDED }, signal, merged: true, keptBytes: KEPT_OUTPUT_BYTES };
    const { exitCode, stdout } = await runProcess(program, args, options).catch((cause) => {
      throw new Error(`${program} could not be started (${messageOf(cause)}). Is it installed?`);
    });
    return { exitCode, output: stripVTControlCharacters(stdout.toString()) };
  };
}
