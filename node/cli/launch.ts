import type { AppCall } from "./app.js";
import { fail } from "./command.js";
import { dispatch } from "./dispatch.js";
import type { Invocation } from "./grammar.js";
import { openInput } from "./input.js";
import { Interrupts } from "./interrupts.js";
import { Project } from "./project.js";
import { Terminal } from "./terminal.js";

/** The commands for an app's assistant, which need no project. */
const APP_COMMANDS: Record<string, () => Promise<(call: AppCall) => Promise<number>>> = {
  eval: async () => (await import("./evaluation.js")).evaluateCases,
  pack: async () => (await import("./pack.js")).pack,
  teach: async () => (await import("./teach.js")).teach,
};

/** Opens the project, performs what the command line asked for, and resolves with the exit code. */
export async function launch(invocation: Invocation): Promise<number> {
  const terminal = new Terminal(invocation.options.json);
  const interrupts = new Interrupts();
  const input = openInput();
  let project: Project | undefined;
  try {
    const forApp = await APP_COMMANDS[invocation.name]?.();
    if (forApp) return await forApp({ ...invocation, terminal, signal: interrupts.signal });
    project = await Project.open(invocation.options);
    const call = { ...invocation, project, terminal, input, signal: interrupts.signal, prefix: "pipit " };
    if (invocation.name !== "chat") return await dispatch(call);
    const { chat } = await import("./chat.js");
    return await chat(call, interrupts);
  } catch (error) {
    return fail(terminal, error);
  } finally {
    terminal.endLine();
    input.close();
    await project?.dispose();
  }
}
