import assert from "node:assert/strict";
import test from "node:test";
import { toCsv } from "../lib/csv.js";
import { exportReadings } from "../lib/readings.js";

test("exports readings", () => {
  assert.equal(exportReadings([{ sensor: "A1", celsius: 20 }]), "sensor,celsius\nA1,20.0");
});

test("can leave out the header", () => {
  assert.equal(toCsv([{ a: 1, b: 2 }], { header: false }), "1,2");
});

test("no rows, no output", () => {
  assert.equal(toCsv([]), "");
});
