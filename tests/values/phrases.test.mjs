import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as fc from "fast-check";
import { findValues } from "../../dist/bindings/values/find.js";

const clock = { now: "2027-01-06T10:00:00", timeZone: "Europe/Lisbon" };
const cases = readFileSync(new URL("phrases.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => line && !line.startsWith("#"))
  .map((line) => line.split(" =>").map((side) => side.trim()));

/** A text's values in the notation of phrases.txt. */
async function notation(text, withDoubtful) {
  const shown = [];
  for (const [i, value] of (await findValues(text, clock)).values.entries()) {
    if (value.kind === "unit" || (value.isDoubtful && !withDoubtful)) continue;
    const marks = ["<", "", ">"][value.rangeSide + 1] + (value.isDoubtful ? "?" : "");
    if (value.kind === "quantity") {
      shown.push(`${marks}${value.isOrdinal ? "#" : ""}${value.number} ${value.unit}`.trim());
      continue;
    }
    const description = [value.hasDate && "YYYY-MM-DD", value.hasTime && "HH:MM"].filter(Boolean).join("T");
    const { values } = await findValues(text, { ...clock, parameter: { name: "x", schema: { description } } });
    const readings = values[i].readings.map((each) => (each.isAssumed ? "~" : "") + each.value.replace("2027-", ""));
    shown.push(`${marks}@${readings.join("/")}`);
  }
  return shown.join("; ");
}

for (const hostZone of ["UTC", "Pacific/Kiritimati", "America/Sao_Paulo"]) {
  test(`each phrase is read as labelled, on a host in ${hostZone}`, async () => {
    process.env.TZ = hostZone;
    const misread = [];
    for (const [text, expected] of cases) {
      const actual = await notation(text, expected.includes("?"));
      if (actual !== expected) misread.push({ text, expected, actual });
    }
    assert.deepEqual(misread, []);
  });
}

test("a moment's span leaves out a preposition that adds nothing", async () => {
  const text = "😀 café on the 6th of next month at 3pm, or in 20 minutes";
  const moments = (await findValues(text, clock)).values.filter((value) => value.kind === "moment");
  assert.deepEqual(
    moments.map(({ begin, end }) => Buffer.from(text).subarray(begin, end).toString()),
    ["6th of next month at 3pm", "in 20 minutes"],
  );
});

test("a number is read as each locale's Intl writes it", async () => {
  const locales = fc.constantFrom("en-US", "en-IN", "es-ES", "de-DE", "fr-FR", "ru-RU", "zh-CN");
  const property = fc.asyncProperty(locales, fc.integer({ min: -1e10, max: 1e10 }), async (locale, cents) => {
    const text = new Intl.NumberFormat(locale, { style: "currency", currency: "EUR" }).format(cents / 100);
    const { values } = await findValues(text, clock);
    assert.deepEqual(
      values.map(({ number, unit }) => [number, unit]),
      [[cents / 100, "EUR"]],
      text,
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a date is read as each locale's Intl writes it", async () => {
  const locales = fc.constantFrom("en-US", "en-GB", "es", "de", "fr", "ru", "zh");
  const dates = fc.date({ min: new Date("1990-01-01"), max: new Date("2060-01-01"), noInvalidDate: true });
  const parameter = { name: "date", schema: { type: "string" } };
  const property = fc.asyncProperty(
    locales,
    dates,
    fc.constantFrom("long", "full"),
    async (locale, date, dateStyle) => {
      const text = date.toLocaleDateString(locale, { dateStyle, timeZone: "UTC" });
      const { values } = await findValues(text, { ...clock, parameter });
      const readings = values.flatMap((value) => value.readings.map((reading) => reading.value));
      assert.deepEqual(readings, [date.toISOString().slice(0, 10)], text);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("any mix of these words gives values in order, within the text", async () => {
  const words = fc.constantFrom(...new Set(cases.flatMap(([text]) => text.split(/\s+|\b/))));
  const parameter = { name: "at", schema: { type: "string", format: "date-time" } };
  const texts = fc.array(fc.tuple(words, fc.constantFrom(" ", " ", ""))).map((parts) => parts.flat().join(""));
  const property = fc.asyncProperty(texts, async (text) => {
    let last = 0;
    for (const { begin, end, readings } of (await findValues(text, { ...clock, parameter })).values) {
      assert.ok(last <= begin && begin < end && end <= Buffer.byteLength(text));
      for (const { value } of readings) assert.ok(!Number.isNaN(Date.parse(value)), value);
      last = begin;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("time grows with the text, and no faster", async () => {
  const time = async (text) => {
    const before = process.cpuUsage();
    await findValues(text, clock);
    const { user, system } = process.cpuUsage(before);
    return user + system;
  };
  for (const piece of ["1", "1 ", "1-", "1,", "5 May ", "tomorrow at 3 to ", "one ", "三", "ein", " ", "100 "]) {
    const least = async (bytes) => {
      const text = piece.repeat(bytes / Buffer.byteLength(piece));
      return Math.min(await time(text), await time(text), await time(text));
    };
    const [short, long] = [await least(1000), await least(8000)];
    assert.ok(long < 24 * short + 20_000, `${piece}: ${short} µs, then ${long} µs`);
  }
});
