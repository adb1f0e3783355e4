// node scripts/fuzz.mjs [reply] [schema] [--seconds 60]. Runs libFuzzer under ASan and UBSan, seeded from tests/data.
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

const seeds = {
  reply: () => readCases("replies.jsonl").map(({ text }) => text),
  schema: () =>
    readCases("schemas.jsonl").flatMap(({ schema, valid, invalid }) =>
      [valid, invalid].map((value) => JSON.stringify([schema, value])),
    ),
};

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string", default: "60" } },
  allowPositionals: true,
});
for (const name of positionals.length > 0 ? positionals : Object.keys(seeds)) {
  if (!Object.hasOwn(seeds, name)) fail(`There is no target "${name}". Use ${Object.keys(seeds).join(" or ")}.`);
  const build = compile("fuzz", `${name}_fuzz`);
  const corpus = join(build, `${name}-corpus`);
  mkdirSync(corpus, { recursive: true });
  for (const [index, seed] of seeds[name]().entries()) writeFileSync(join(corpus, `seed-${index}`), seed);
  const options = [`-max_total_time=${values.seconds}`, "-timeout=10", "-verbosity=0", "-print_final_stats=1"];
  run(join(build, `${name}_fuzz`), [corpus, ...options], { cwd: build, env: toolchain().env });
}
