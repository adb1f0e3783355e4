// `pipit` with no command: a conversation, in which a line that starts with a slash is a command.
import { CommanderError } from "commander";
import { type Call, fail } from "./command.js";
import { dispatch } from "./dispatch.js";
import { EXIT } from "./exit.js";
import { parseChatCommand } from "./grammar.js";
import type { Interrupts } from "./interrupts.js";
import { RunView } from "./run-view.js";

const HELP = `Anything else that you type is ordinary chat, which sees nothing of the project.
  /agent TASK            look into the project, and change nothing
  /agent --write TASK    also change files and run the tests
  /agent --iter N TASK   take at most N steps; options go before the task
  /plan TASK             make a plan, or amend it; --new starts afresh
  /plan --run --write    carry out the plan
  /diff, /history        show what the latest run changed, or list the runs
  /rollback              undo the latest run that wrote
  /index                 index the project for search by meaning
  /git [on|off|init]     show or set whether git is used
  /clear                 forget the conversation
  /help, /exit           Ctrl+C stops a run, and Ctrl+D leaves`;

/** "/etc/hosts is what?" is chat. */
const COMMAND = /^\/([a-z][\w-]*)(?:\s+(.*))?$/is;

/** From a pipe, the exit code is that of the last line that failed. */
export async function chat(start: Call, interrupts: Interrupts): Promise<number> {
  const { project, terminal, input } = start;
  if (input.interactive) terminal.note(`Pipit in ${project.agent.workspace.id}. Type /help for the commands.`, "dim");
  let exitCode: number = EXIT.done;
  for (let signal = start.signal; !signal.aborted; signal = interrupts.signal) {
    const line = (await input.message(signal))?.trim();
    if (line === undefined || line === "/exit" || line === "/quit") return input.interactive ? EXIT.done : exitCode;
    if (line) exitCode = (await respond({ ...start, signal, prefix: "/" }, line)) || exitCode;
    terminal.endLine();
    if (input.interactive) interrupts.forgive();
  }
  return interrupts.signal.reason.exitCode;
}

async function respond(call: Call, line: string): Promise<number> {
  const [, name, rest = ""] = COMMAND.exec(line) ?? [];
  try {
    if (name === undefined) return await converse(call, line);
    if (name === "help") call.terminal.say(HELP);
    else if (name === "clear") call.project.agent.clearChat();
    else {
      const { options, ...invocation } = parseChatCommand(name, rest);
      return await dispatch({ ...call, ...invocation, options: { ...call.options, ...options } });
    }
    return EXIT.done;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode && EXIT.usage;
    return fail(call.terminal, error);
  }
}

async function converse({ project, terminal, signal }: Call, message: string): Promise<number> {
  const agent = await project.ready(terminal, signal);
  const view = new RunView(terminal);
  let ok = false;
  for await (const event of agent.chat(message, { signal })) {
    view.show(event);
    if (event.type !== "finish") continue;
    ok = event.result.ok;
    view.answer(event.result.text);
    terminal.data({ success: ok, final_answer: event.result.text });
  }
  return ok ? EXIT.done : EXIT.unfinished;
}
