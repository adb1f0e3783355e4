import assert from "node:assert/strict";
import test from "node:test";
import { toCsv } from "./lib/csv.js";
import { exportReadings } from "./lib/readings.js";

test("exports readings", () => {
  assert.equal(exportReadings([{ sensor: "A1", celsius: 20 }]), "sensor,celsius\nA1,20.0");
});

test("can leave out the header", () => {
  assert.equal(toCsv([{ a: 1, b: 2 }], { header: false }), "1,2");
});

test("no rows, no output", () => {
  assert.equal(toCsv([]), "");
});

test("delimiter", () => {
  const rows = [{ a: 1, b: 2 }, { a: 3, b: 4 }];
  assert.equal(toCsv(rows, { delimiter: ";" }), "a;b\n1;2\n3;4");
  assert.equal(toCsv(rows, { delimiter: "\t", header: false }), "1\t2\n3\t4");
});
