import assert from "node:assert/strict";
import test from "node:test";
import { withTax } from "./src/tax.js";
import { basketTotal } from "./src/basket.js";
import { shelfLabel } from "./src/labels.js";
import { stores } from "./src/stores.js";

test("totals a basket", () => {
  assert.equal(basketTotal(stores.uk, [{ cents: 500, quantity: 2 }]), 1500);
});

test("prints a label", () => {
  assert.equal(shelfLabel(stores.uk, { name: "Mug", cents: 500 }), "Mug £6.00");
});

test("takes a rate", () => {
  assert.equal(withTax(999, 0.07), 1069);
  assert.equal(withTax(1000, 0), 1000);
});

test("callers use the store's rate", () => {
  assert.equal(basketTotal(stores.de, [{ cents: 500, quantity: 2 }]), 1640);
  assert.equal(shelfLabel(stores.de, { name: "Mug", cents: 500 }), "Mug €5.95");
});
