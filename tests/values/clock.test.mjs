import assert from "node:assert/strict";
import { test } from "node:test";
import { readClock } from "../../dist/bindings/values/index.js";

test("now becomes the wall clock in the zone", () => {
  const timeZone = "Asia/Kolkata";
  for (const [now, wall] of [
    ["2027-01-06T10:00:00", "2027-01-06T10:00:00"],
    ["2027-01-06 10:00", "2027-01-06T10:00:00"],
    ["2027-01-06", "2027-01-06T00:00:00"],
    ["2027-01-06T18:30:00.123Z", "2027-01-07T00:00:00"],
    ["2027-01-06T10:00:00-0500", "2027-01-06T20:30:00"],
    [new Date("2027-01-06T10:00:00Z"), "2027-01-06T15:30:00"],
  ]) {
    assert.equal(readClock({ now, timeZone }).now, wall);
  }
});

test("both default to the host's", () => {
  assert.equal(readClock().timeZone, new Intl.DateTimeFormat().resolvedOptions().timeZone);
  assert.ok(Math.abs(new Date(readClock().now) - Date.now()) < 60_000);
});

test("a bad one is named", () => {
  for (const now of ["2027-02-30", "2027-01-06T25:00", "2027-01-06T10:00+99:00", "today", "", 5, null, new Date("x")]) {
    assert.throws(() => readClock({ now }), { code: "invalid-option", message: /`now`/ });
  }
  for (const timeZone of ["Mars/Olympus", "", 1, null]) {
    assert.throws(() => readClock({ timeZone }), { code: "invalid-option", message: /`timeZone`/ });
  }
});
