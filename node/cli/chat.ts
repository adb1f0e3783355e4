// `pipit` with no command: a conversation, in which a line that starts with a slash is a command.
import { CommanderError } from "commander";
import { oneLine } from "../printable.js";
import { type Call, fail } from "./command.js";
import { dispatch } from "./dispatch.js";
import { EXIT } from "./exit.js";
import { parseChatCommand } from "./grammar.js";
import type { Interrupts } from "./interrupts.js";
import { describeUsage } from "./tokens.js";

const HELP = `Anything else that you type is a question: the model may read the project, and changes nothing.
  /agent TASK            look into the project, and change nothing
  /agent --write TASK    also change files and run the tests
  /agent --iter N TASK   take at most N steps; options go before the task
  /plan TASK             make a plan, or amend it; --new starts afresh
  /plan --run --write    carry out the plan
  /diff, /history        show what the latest run changed, or list the runs
  /rollback              undo the latest run that wrote
  /index                 index the project for search by meaning
  /git [on|off|init]     show or set whether git is used
  /tokens                show the tokens that the conversation has used
  /clear                 forget the conversation
  /help, /exit           Ctrl+C stops a run, and Ctrl+D leaves`;

/** "/etc/hosts is what?" is chat. */
const COMMAND = /^\/([a-z][\w-]*)(?:\s+(.*))?$/is;

/** From a pipe, the exit code is that of the last line that failed. */
export async function chat(start: Call, interrupts: Interrupts): Promise<number> {
  const { terminal, input } = start;
  const options = { ...start.options, continue: true };
  if (input.interactive) await greet(start);
  let exitCode: number = EXIT.done;
  for (let signal = start.signal; !signal.aborted; signal = interrupts.signal) {
    const line = (await input.message(signal))?.trim();
    if (line === undefined || line === "/exit" || line === "/quit") return input.interactive ? EXIT.done : exitCode;
    if (line) exitCode = (await respond({ ...start, options, signal, prefix: "/" }, line)) || exitCode;
    terminal.endLine();
    if (input.interactive) interrupts.forgive();
  }
  return interrupts.signal.reason.exitCode;
}

async function respond(call: Call, line: string): Promise<number> {
  const [, name, rest = ""] = COMMAND.exec(line) ?? [];
  try {
    if (name === undefined) return await dispatch({ ...call, text: line });
    if (name === "help") call.terminal.say(HELP);
    else if (name === "clear") await call.project.session.clear();
    else if (name === "tokens") await showTokens(call);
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

/** A conversation that cannot be read is told of here, and again at each message until it is cleared. */
async function greet({ project, terminal }: Call): Promise<void> {
  terminal.note(`Pipit in ${project.agent.workspace.id}. Type /help for the commands.`, "dim");
  const history = await project.session.history().catch((error) => void fail(terminal, error));
  const last = history?.turns.at(-1);
  if (last) terminal.note(`Going on from "${oneLine(last.task, 60)}". /clear starts afresh.`, "dim");
}

async function showTokens({ project, terminal }: Call): Promise<void> {
  const { usage } = await project.session.history();
  terminal.say(`This conversation has used ${describeUsage(usage)}.`);
  terminal.data({ usage });
}
