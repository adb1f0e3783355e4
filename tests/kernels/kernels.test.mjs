import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { compile } from "../../scripts/lib/cmake.mjs";

/** The largest error allowed, as a share of the results' typical size. ggml's own Q8_0 product errs by about 0.03. */
const LIMITS = { product: 0.01, attention: 0.004, rowwise: 1e-4, halves: 0 };
const BYTE_LIMITS = { product: 0.04, narrowed: 0 };
const BUILDS = { kernels: { ...LIMITS, narrowed: 0 }, relaxed: BYTE_LIMITS, imitated: BYTE_LIMITS };

const targets = [
  ...Object.keys(BUILDS).map((name) => `${name}_check`),
  "kernels_architectures",
  "relaxed_architectures",
];
const tools = join(compile("engine", ...targets), "tools");

/** The fields of each line that a program prints. */
function run(program, ...words) {
  const start = "import(process.argv[1]).then((glue) => glue.default({ arguments: process.argv.slice(2) }))";
  const url = pathToFileURL(join(tools, `${program}.js`)).href;
  const printed = execFileSync(process.execPath, ["-e", start, url, ...words], { encoding: "utf8" });
  return printed
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
}

for (const [build, limits] of Object.entries(BUILDS)) {
  for (const threads of [1, 3]) {
    const cases = run(`${build}_check`, String(threads)).map(([group, name, error]) => ({ group, name, error }));
    for (const [group, limit] of Object.entries(limits)) {
      test(`${build}: ${group} agrees with a scalar reference on ${threads} thread(s)`, () => {
        const checked = cases.filter((each) => each.group === group);
        assert.ok(checked.length > 0);
        assert.deepEqual(
          checked.filter(({ error }) => !(Number(error) <= limit)),
          [],
        );
      });
    }
  }
}

for (const [build, share, claim] of [
  ["kernels", 0.2, "at least five times nearer to unrounded arithmetic than"],
  ["relaxed", 1.25, "about as near to unrounded arithmetic as"],
]) {
  test(`${build}: whole models are ${claim} with ggml's kernels`, () => {
    const models = run(`${build}_architectures`);
    assert.equal(models.length, 4);
    for (const [name, stock, ours] of models) {
      assert.ok(Number(stock) < 0.1 && Number(ours) < stock * share, `${name}: ggml errs by ${stock}, ours by ${ours}`);
    }
  });
}
