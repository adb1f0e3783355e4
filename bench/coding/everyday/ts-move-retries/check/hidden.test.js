import assert from "node:assert/strict";
import test from "node:test";
import { load, source } from "./hidden-load.js";

test("the constant has moved", async () => {
  const constants = await load("constants");
  assert.deepEqual([constants.MAX_RETRIES, constants.BASE_DELAY_MS, constants.MAX_DELAY_MS], [5, 250, 4000]);
  assert.match(source("retry"), /\bMAX_RETRIES\b/);
  assert.doesNotMatch(source("retry"), /\bMAX_RETRIES\s*(:\s*\w+\s*)?=\s*\d/);
});

test("retries work as before", async () => {
  const { describeFailure } = await load("status");
  assert.equal(describeFailure(503, 1), "Retrying in 500 ms");
  assert.equal(describeFailure(503, 4), "Retrying in 4000 ms");
  assert.equal(describeFailure(503, 5), "Failed with 503");
  assert.equal(describeFailure(404, 0), "Failed with 404");
});
