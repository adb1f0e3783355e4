#!/usr/bin/env node
// The `pipit` command. All that --help needs is the grammar: the rest is imported once a command is chosen.
import { CommanderError } from "commander";
import { EXIT } from "./exit.js";
import { parseCommandLine } from "./grammar.js";

const args = process.argv.slice(2);
try {
  const invocation = parseCommandLine(args);
  const { launch } = await import("./launch.js");
  process.exitCode = await launch(invocation);
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  if (error.exitCode !== 0 && args.includes("--json")) {
    const { printableJson } = await import("../printable.js");
    console.log(printableJson({ error: { code: "invalid-option", message: error.message } }));
  }
}
