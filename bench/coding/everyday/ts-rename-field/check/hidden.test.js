import assert from "node:assert/strict";
import test from "node:test";
import { load, source } from "./hidden-load.js";

test("the interface has the new field", () => {
  const types = source("types");
  assert.match(types, /export\s+interface\s+OrderLine\b/);
  assert.match(types, /\bquantity\s*:\s*number/);
  assert.match(types, /\bsku\s*:\s*string/);
  assert.match(types, /\bunitCents\s*:\s*number/);
  assert.doesNotMatch(types, /\bqty\b/);
});

test("the code uses it", async () => {
  const { singleItem, subtotal } = await load("order");
  const { packingList } = await load("packing");
  assert.deepEqual(singleItem("pen", 150), { sku: "pen", quantity: 1, unitCents: 150 });
  const lines = [{ sku: "pen", quantity: 3, unitCents: 150 }, { sku: "pad", quantity: 2, unitCents: 400 }];
  assert.equal(subtotal(lines), 1250);
  assert.equal(packingList(lines), "3 x pen\n2 x pad");
});
