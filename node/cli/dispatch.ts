import { type Call, type Command, fail } from "./command.js";

const tasks = () => import("./tasks.js");
const upkeep = () => import("./upkeep.js");

/** Where each command of grammar.ts is, under its own name. */
const MODULES: Record<string, () => Promise<Record<string, Command>>> = {
  agent: tasks,
  plan: tasks,
  chat: tasks,
  rollback: upkeep,
  diff: upkeep,
  history: upkeep,
  index: upkeep,
  git: upkeep,
  serve: () => import("./serve.js"),
};

/** Performs a command, tells of its failure if it fails, and resolves with the exit code. */
export async function dispatch(call: Call): Promise<number> {
  try {
    const command = (await MODULES[call.name]?.())?.[call.name];
    if (!command) throw new Error(`Nothing performs the command "${call.name}".`);
    return await command(call);
  } catch (error) {
    return fail(call.terminal, call.signal.aborted ? call.signal.reason : error);
  }
}
