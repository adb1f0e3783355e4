import assert from "node:assert/strict";
import test from "node:test";
import * as dates from "./src/dates.js";
// The project's own tests have to follow the rename too.
import "./test/loans.test.js";
import { formatDate } from "./src/dates.js";
import { loanSlip } from "./src/loans.js";

test("formats a date", () => {
  assert.equal(formatDate(new Date("2024-05-06T12:00:00Z")), "2024-05-06");
});

test("prints a loan slip", () => {
  assert.equal(loanSlip("Atlas", new Date("2024-05-06T12:00:00Z")), "Atlas: borrowed 2024-05-06, due 2024-05-27");
});

test("the old name is gone", () => {
  assert.equal("fmt" in dates, false);
});
