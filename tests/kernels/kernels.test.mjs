import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { compile } from "../../scripts/lib/cmake.mjs";

/** The largest error allowed, as a share of the results' typical size. ggml's own Q8_0 product errs by about 0.02. */
const LIMITS = { product: 0.004, attention: 1e-4, rowwise: 1e-4, halves: 0 };

const program = join(compile("engine", "kernels_check"), "tools/kernels_check.js");
const { default: start } = await import(pathToFileURL(program));

async function runChecks(threads) {
  const lines = [];
  await start({ arguments: [String(threads)], print: (line) => lines.push(line.split("\t")) });
  return lines.map(([group, name, error]) => ({ group, name, error: Number(error) }));
}

for (const threads of [1, 3]) {
  const cases = await runChecks(threads);
  for (const [group, limit] of Object.entries(LIMITS)) {
    test(`${group} kernels agree with a scalar reference on ${threads} thread(s)`, () => {
      const checked = cases.filter((each) => each.group === group);
      assert.ok(checked.length > 0);
      assert.deepEqual(
        checked.filter(({ error }) => !(error <= limit)),
        [],
      );
    });
  }
}
