// The commands and their options, for the shell and for the chat. Parsing does nothing else, and prints only help
// and complaints, after which it throws a CommanderError.
import { Argument, Command, InvalidArgumentError, Option } from "commander";
import type { CodingSettings } from "../../bindings/coding/options.js";
import { VERSION } from "../../bindings/version.js";
import { printable } from "../printable.js";

export const DEFAULT_MODEL = "ibm-granite/granite-4.0-350m";
export const DEFAULT_STEPS = 50;

export interface Options
  extends Pick<
    CodingSettings,
    "write" | "tests" | "editTests" | "readIgnored" | "format" | "contextSize" | "steer" | "agentsFile"
  > {
  project?: string;
  model?: string;
  endpoint?: string;
  embeddingModel?: string;
  json?: boolean;
  iter?: number;
  tries?: number;
  ask?: "tests" | "all" | "never";
  instructions?: string;
  testCommand?: string;
  testEnv?: string[];
  allowCommand?: string[];
  continue?: boolean;
  secret?: string[];
  webSearch?: boolean;
  searxng?: string;
  context?: string;
  run?: boolean;
  force?: boolean;
  skip?: boolean;
  new?: boolean;
  host?: string;
  port?: number;
  auth?: boolean;
  readOnly?: boolean;
  allowHost?: string[];
  agent?: string;
  maxErrorRate?: number;
  minRight?: number;
  out?: string;
  embedder?: string;
  withModel?: string | boolean;
  count?: number;
  nearMisses?: number;
  lang?: string;
  tool?: string[];
}

export interface Invocation {
  name: string;
  /** The words after the options. */
  text: string;
  options: Options;
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

const wholeNumber = (most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 0 to ${most}.`);
};

/** What the shell and the chat share. */
function projectCommands(): Command {
  const program = new Command("pipit")
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .option("--iter <n>", `the most steps, ${DEFAULT_STEPS} by default; 0 is until done, 200 at most`, wholeNumber(1e9))
    .addOption(
      new Option("--ask <when>", "what needs your approval: by default tests, on a terminal").choices([
        "tests",
        "all",
        "never",
      ]),
    )
    .option("--tries <n>", "the most candidate changes that a steered run tests, 64 by default", wholeNumber(10_000))
    .option("--steer", "let the runtime choose the steps, as it does for a small model")
    .option("--no-steer", "leave the steps to the model, as for a strong one")
    .addOption(new Option("-y, --yes", "the same as --ask never").implies({ ask: "never" }));
  const write = new Option("-w, --write", "allow changing files, running tests and committing");
  const editTests = new Option("--edit-tests", "allow changing existing tests, without being asked");
  const context = new Option("--context <text>", "more that the model should know");
  program
    .command("agent")
    .description("carry out a task; it only reads, unless --write is given")
    .argument("<task...>")
    .addOption(write)
    .option("--tests", "allow running the tests, without --write")
    .addOption(editTests)
    .addOption(context);
  program
    .command("plan")
    .description("make a plan, amend it, show it, or carry it out with --run")
    .argument("[task...]")
    .addOption(new Option("--new", "drop the saved plan first").conflicts("run"))
    .option("--run", "carry out the saved plan")
    .addOption(write)
    .addOption(editTests)
    .addOption(context);
  program
    .command("rollback")
    .description("undo the latest run that wrote; again goes further back")
    .addOption(
      new Option("--force", "restore files that are in conflict too, keeping a copy of each").conflicts("skip"),
    )
    .option("--skip", "leave files that are in conflict as they are, and go past the run");
  program.command("diff").description("show what the latest run that wrote changed");
  program.command("history").description("list the runs that can be undone");
  program.command("index").description("index the project for search by meaning");
  program
    .command("git")
    .description("show or set whether git is used, or start a repository")
    .addArgument(new Argument("[action]").choices(["on", "off", "init"]));
  return program;
}

function addShellOptions(program: Command): void {
  const embedder = new Option("--embedding-model <name>", "index with this model at the endpoint, not locally");
  const format = new Option("--format <form>", "how the model writes calls");
  program
    .option("--json", "print the result as JSON")
    .option("-C, --project <folder>", "the project, by default the current folder")
    .addOption(new Option("-m, --model <name>", `by default ${DEFAULT_MODEL}`).env("PIPIT_MODEL"))
    .addOption(new Option("--endpoint <url>", "an OpenAI-style server; its key is PIPIT_API_KEY").env("PIPIT_ENDPOINT"))
    .addOption(embedder.env("PIPIT_EMBEDDING_MODEL"))
    .option("--context-size <tokens>", "the model's context", wholeNumber(1e9))
    .addOption(format.choices(["auto", "json", "text", "bracket"]))
    .option("--instructions <text>", "the project's conventions, for the model")
    .option("--test-command <line>", "run this in place of the tests that are found")
    .option(
      "--allow-command <line>",
      "let a large model with --write start this unasked; a final * is any more (repeatable)",
      collect,
    )
    .option("--no-agents-file", "leave AGENTS.md unread")
    .option("-c, --continue", "make the task a turn of the chat's conversation")
    .option("--test-env <name>", "let tests and commands see this variable (repeatable)", collect)
    .option("--secret <pattern>", "treat such files as secrets (repeatable)", collect)
    .option("--read-ignored", "let the model read files that git ignores")
    .option("--web-search", "let the model search Stack Overflow")
    .option("--searxng <url>", "let the model search the web through this SearXNG");
}

function addServe(program: Command): void {
  program
    .command("serve")
    .description("serve the agent over HTTP")
    .option("--host <address>", "by default 127.0.0.1")
    .option("--port <n>", "by default 8765; 0 takes a free one", wholeNumber(65_535))
    .option("--no-auth", "need no token, on loopback only; read-only unless --write is given")
    .option("-w, --write", "let requests set allow_write, even with --no-auth")
    .addOption(new Option("--read-only", "refuse requests that set allow_write").conflicts("write"))
    .option("--tests", "let runs that only read run the tests")
    .option("--allow-host <name>", "also answer to this Host header (repeatable)", collect);
}

function addEval(program: Command): void {
  const share = (text: string) => {
    if (/^(0?\.\d+|0|1(\.0+)?)$/.test(text)) return Number(text);
    throw new InvalidArgumentError("Give a share from 0 to 1, such as 0.02.");
  };
  program
    .command("eval")
    .description("measure an app's assistant on test conversations; no tool is executed")
    .argument("<cases>", "a JSON Lines file, or a folder with test.jsonl")
    .option("--agent <module>", "its default export is the Agent; by default the folder's tools.json is used")
    .option("--max-error-rate <share>", "fail when more of the calls are wrong; by default 0", share)
    .option("--min-right <share>", "fail when fewer of the turns are right; by default 0", share);
}

function addPackAndTeach(program: Command): void {
  const agent = new Option("--agent <module>", "its default export is the Agent; by default the folder's tools.json");
  program
    .command("pack")
    .description("write the embedder and a trained memory as static files, for loadPack")
    .argument("[app]", "a file of examples, or a folder with examples.jsonl and tools.json")
    .addOption(agent)
    .option("-o, --out <folder>", "by default ./pipit")
    .option("--embedder <name>", '"multilingual", a Hub name or a file; by default the English one')
    .option("--with-model [name]", "also pack a model, which is fetched only when memory is unsure");
  program
    .command("teach")
    .description("have a model write examples for an app's tools, checked, into a file for review")
    .argument("[app]", "a folder with tools.json; what its examples.jsonl has is not written again")
    .addOption(agent)
    .option("-o, --out <file>", "by default taught.jsonl, in the folder")
    .option("--force", "replace that file")
    .option("--count <n>", "examples for each tool; by default 30", wholeNumber(300))
    .option("--near-misses <n>", "requests like each tool's that should get no call; by default 5", wholeNumber(300))
    .option("--tool <name>", "write only for this tool (repeatable)", collect)
    .option("--lang <tag>", "the language to write in; by default en")
    .option("--embedder <name>", "what reads the examples; by default the one for that language");
}

function parse(program: Command, args: string[]): Invocation {
  let invocation: Invocation = { name: "chat", text: "", options: {} };
  program.allowExcessArguments().action(() => {
    if (program.args.length > 0) program.error(`error: unknown command '${program.args[0]}'. See pipit --help.`);
    invocation.options = program.opts();
  });
  for (const command of program.commands) {
    command.action(() => {
      invocation = { name: command.name(), text: command.args.join(" "), options: command.optsWithGlobals() };
    });
  }
  program.parse(args, { from: "user" });
  return invocation;
}

export function parseCommandLine(args: string[]): Invocation {
  const program = projectCommands()
    .description("A coding agent for the current folder. With no command, it opens a chat.")
    .helpCommand(true)
    .version(VERSION);
  addShellOptions(program);
  addServe(program);
  addEval(program);
  addPackAndTeach(program);
  return parse(program, args);
}

/** Reads `/agent --write TASK`. Options come first and the task stays as typed, so no word in it grants anything. */
export function parseChatCommand(name: string, line: string): Invocation {
  const program: Command = projectCommands();
  const command = program.commands.find((command) => command.name() === name);
  if (!command) program.error(`There is no /${name}. Type /help for the commands.`);
  const withValue = [...program.options, ...command.options].filter(({ required }) => required).map(({ long }) => long);

  const args: string[] = [];
  let rest = line.trim();
  while (args.at(-1) !== "--" && (/^-\S/.test(rest) || (rest && withValue.includes(args.at(-1) ?? "")))) {
    const [whole = "", quoted, word = ""] = /^(?:"([^"]*)"|(\S+))\s*/.exec(rest) ?? [];
    args.push(quoted ?? word);
    rest = rest.slice(whole.length);
  }
  if (rest) args.push(...(args.at(-1) === "--" ? [] : ["--"]), rest);
  return parse(program, [name, ...args]);
}
