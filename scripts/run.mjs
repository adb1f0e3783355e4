// Installs and builds what is missing, then runs a script with the remaining arguments.
import { run } from "./lib/process.mjs";

run(process.execPath, ["scripts/build.mjs"]);
run(process.execPath, process.argv.slice(2));
