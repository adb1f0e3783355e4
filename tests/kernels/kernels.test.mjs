import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { compile } from "../../scripts/lib/cmake.mjs";

/** The largest error allowed, as a share of the results' typical size. ggml's own Q8_0 product errs by about 0.02. */
const LIMITS = { product: 0.01, attention: 0.004, rowwise: 1e-4, halves: 0 };

const tools = join(compile("engine", "kernels_check", "kernels_architectures"), "tools");

/** The fields of each line that a program prints. */
async function run(program, ...words) {
  const { default: start } = await import(pathToFileURL(join(tools, `${program}.js`)));
  const lines = [];
  await start({ arguments: words, print: (line) => lines.push(line.split("\t")) });
  return lines;
}

for (const threads of [1, 3]) {
  const cases = (await run("kernels_check", String(threads))).map(([group, name, error]) => ({ group, name, error }));
  for (const [group, limit] of Object.entries(LIMITS)) {
    test(`${group} kernels agree with a scalar reference on ${threads} thread(s)`, () => {
      const checked = cases.filter((each) => each.group === group);
      assert.ok(checked.length > 0);
      assert.deepEqual(
        checked.filter(({ error }) => !(Number(error) <= limit)),
        [],
      );
    });
  }
}

test("whole models are at least five times nearer to unrounded arithmetic than with ggml's kernels", async () => {
  const models = await run("kernels_architectures");
  assert.equal(models.length, 4);
  for (const [name, stock, ours] of models) {
    assert.ok(
      Number(stock) < 0.1 && Number(ours) < Number(stock) / 5,
      `${name}: ggml errs by ${stock}, ours by ${ours}`,
    );
  }
});
