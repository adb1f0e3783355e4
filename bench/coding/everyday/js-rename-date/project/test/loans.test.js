import assert from "node:assert/strict";
import test from "node:test";
import { fmt } from "../src/dates.js";
import { loanSlip } from "../src/loans.js";

test("formats a date", () => {
  assert.equal(fmt(new Date("2024-05-06T12:00:00Z")), "2024-05-06");
});

test("prints a loan slip", () => {
  assert.equal(loanSlip("Atlas", new Date("2024-05-06T12:00:00Z")), "Atlas: borrowed 2024-05-06, due 2024-05-27");
});
