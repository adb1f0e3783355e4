import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { startWorker } from "../support/workerd.mjs";

test("workerd has the dates, zones and currencies that values need", async (t) => {
  const worker = await startWorker(fileURLToPath(new URL("worker.mjs", import.meta.url)));
  t.after(() => worker.close());
  const body = JSON.stringify({
    text: "pay 50 Swedish kronor am 8. Juli um 15 Uhr",
    now: "2027-01-06T10:00:00",
    timeZone: "Europe/Berlin",
    parameter: { name: "at", schema: { type: "string", format: "date-time" } },
  });
  const { values } = await (await fetch(worker.origin, { method: "POST", body })).json();
  assert.equal(values[0].unit, "SEK");
  assert.equal(values[1].readings[0].value, "2027-07-08T15:00:00+02:00");
});
