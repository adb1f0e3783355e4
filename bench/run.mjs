// npm run bench -- [suite] [--data FOLDER] [the suite's options]. Each folder here that has a run.mjs is a suite.
import { existsSync, readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { fail, root, run } from "../scripts/lib/process.mjs";
import { installPackages } from "../scripts/lib/setup.mjs";

const bench = join(root, "bench");
const suites = readdirSync(bench).filter((name) => existsSync(join(bench, name, "run.mjs")));
const args = process.argv.slice(2);
const named = args[0] && !args[0].startsWith("-") ? args.shift() : undefined;
if (named && !suites.includes(named)) fail(`There is no suite "${named}". The suites are: ${suites.join(", ")}.`);

installPackages(bench);
console.log(`${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}`);
for (const suite of named ? [named] : suites) {
  console.log(`\n# ${suite}`);
  run(process.execPath, [join(bench, suite, "run.mjs"), ...args]);
}
