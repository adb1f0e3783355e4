// node scripts/fuzz.mjs [TARGET...] [--seconds 60]. Runs libFuzzer under ASan and UBSan on each target of `seeds`.
// An input that fails is saved in build/fuzz; pass that file to the program there to see it fail again.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compile } from "./lib/cmake.mjs";
import { fail, root, run } from "./lib/process.mjs";
import { toolchain } from "./lib/toolchain.mjs";

function readCases(name) {
  const lines = readFileSync(join(root, "tests/data", name), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

const EDITS = [
  ["\ufeffa\nb\r\nc\r\nd\n", "b\nc", "B\nC"],
  [
    "import os\n\nclass Cart:\n\t@cached\n\tdef total(self):\n\t\treturn 1\n",
    "def total(self):\n    return 1",
    "def total(self):\n    # ... rest unchanged\n",
  ],
  [
    'import { tax } from "./tax.js";\n// total\nfunction total() {\n  return `a`;\n}\nexport { total };\n',
    "return",
    "export const sum = () => {\n};\n",
  ],
  ["x = 1\n", "x  =  1", "____ test_total ____\nE   AssertionError: 1\napp.py:3: in total\n"],
];
const entries = [
  { path: "a.py", before: "<old>", after: "<new>", previous: "<old>" },
  { path: "made/b.py", before: "", after: "<made>", folders: ["made"] },
];
const JOURNAL = { version: 1, runs: [{ id: "1", task: "Fix it", entries }] };
const INDEX = { version: 1, project: "p", embedder: "e", files: [{ path: "a.py", version: "1", vectors: ["PQR"] }] };

const seeds = {
  reply: () => readCases("replies.jsonl").map(({ text }) => text),
  schema: () =>
    readCases("schemas.jsonl").flatMap(({ schema, valid, invalid }) =>
      [valid, invalid].map((value) => JSON.stringify([schema, value])),
    ),
  edit: () => EDITS.map((parts) => parts.join("\f")),
  store: () => ['{"prompt":"hall light on","tool":"light","args":{"on":true}}\n', "set the den to twenty-five"],
  checkpoint: () => [JOURNAL, INDEX, { ...INDEX, files: "a.py" }].map((stored) => JSON.stringify(stored)),
};

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string", default: "60" } },
  allowPositionals: true,
});
for (const name of positionals.length > 0 ? positionals : Object.keys(seeds)) {
  if (!Object.hasOwn(seeds, name)) fail(`There is no target "${name}". Use ${Object.keys(seeds).join(", ")}.`);
  const build = compile("fuzz", `${name}_fuzz`);
  const corpus = join(build, `${name}-corpus`);
  mkdirSync(corpus, { recursive: true });
  for (const [index, seed] of seeds[name]().entries()) writeFileSync(join(corpus, `seed-${index}`), seed);
  const options = [
    `-max_total_time=${values.seconds}`,
    "-timeout=10",
    "-verbosity=0",
    "-print_funcs=0",
    "-print_final_stats=1",
  ];
  run(join(build, `${name}_fuzz`), [corpus, ...options], { cwd: build, env: toolchain().env });
}
