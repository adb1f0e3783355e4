// npm run train -- [part] [the part's options]. Each part rebuilds one of the package's trained files from its data.
import { join } from "node:path";
import { PINNED_MODELS } from "../dist/bindings/local/files/catalog.js";
import { fail, root, run } from "../scripts/lib/process.mjs";
import { installPython } from "../scripts/lib/python.mjs";

const here = join(root, "training");

function python(module, args) {
  const program = installPython("training", here);
  const env = { ...process.env, PYTHONDONTWRITEBYTECODE: "1", PYTHONUTF8: "1", PYTHONUNBUFFERED: "1" };
  run(program, ["-m", module, ...args], { cwd: here, env });
}

/** In the order that they depend on each other. */
const PARTS = {
  reader(args) {
    const revisions = Object.entries(PINNED_MODELS).map(([name, { revision }]) => [name, revision]);
    python("train_reader", ["--revisions", JSON.stringify(Object.fromEntries(revisions)), ...args]);
  },
  confidence(args) {
    // With the public data at hand, the evidence is recorded afresh. Otherwise the committed tables are used.
    const records = args.includes("--data");
    if (records) run(process.execPath, ["training/record/run.mjs", ...args]);
    python("fit_weights", records ? ["--pack"] : []);
  },
};

const args = process.argv.slice(2);
const named = args[0] && !args[0].startsWith("-") ? args.shift() : undefined;
const names = Object.keys(PARTS);
if (named && !names.includes(named)) fail(`There is no part "${named}". The parts are: ${names.join(", ")}.`);
for (const name of named ? [named] : names) {
  console.log(`\n# ${name}`);
  await PARTS[name](args);
  // The next part, and the tests, use what this one wrote.
  run(process.execPath, ["scripts/build.mjs", "typescript"]);
}
run(process.execPath, ["tests/core/deciding/record.mjs"]);
