import assert from "node:assert/strict";
import test from "node:test";
import { basketTotal } from "../src/basket.js";
import { shelfLabel } from "../src/labels.js";
import { stores } from "../src/stores.js";

test("totals a basket", () => {
  assert.equal(basketTotal(stores.uk, [{ cents: 500, quantity: 2 }]), 1500);
});

test("prints a label", () => {
  assert.equal(shelfLabel(stores.uk, { name: "Mug", cents: 500 }), "Mug £6.00");
});
