import assert from "node:assert/strict";
import { test } from "node:test";
import { z } from "zod";
import { findValues } from "../../dist/bindings/values/find.js";

const clock = { now: "2027-01-06T10:00:00", timeZone: "America/New_York" };
const string = (description, more) => ({ type: "string", description, ...more });
const number = (description, more) => ({ type: "number", description, ...more });
const integer = (description) => ({ type: "integer", description });

/** The first reading of the first value that is not in doubt and has one. */
async function fill(text, name, schema, base) {
  const { values } = await findValues(text, { ...clock, parameter: { name, schema, base } });
  const fitting = values.filter((value) => value.readings.length > 0);
  return (fitting.find((value) => !value.isDoubtful) ?? fitting[0])?.readings[0].value;
}

async function check(cases) {
  const wrong = [];
  for (const [text, name, schema, expected, base] of cases) {
    const actual = await fill(text, name, schema, base);
    if (actual !== expected) wrong.push({ text, name, expected, actual });
  }
  assert.deepEqual(wrong, []);
}

test("a quantity takes the parameter's unit, within its dimension", () =>
  check([
    ["2 hour timer", "duration_minutes", integer(), 120],
    ["three quarters of an hour", "length", number("In seconds"), 2700],
    ["1h30", "timeoutMs", integer(), 5_400_000],
    ["90 seconds", "minutes", integer(), 1.5],
    ["5m", "minutes", integer(), 5],
    ["2 years", "term", integer("Number of months"), 24],
    ["2 Stunden", "dauer", integer("Dauer in Minuten"), 120],
    ["from 3 to 4:30pm", "duration_minutes", integer(), 90],
    ["March 6-8", "nights", integer(), 2],
    ["68°F", "celsius", number(), 20],
    ["70 fahrenheit", "temp_c", integer(), 21],
    ["21 degrees", "target", number("In degrees Fahrenheit"), 21],
    ["70°F", "value", number("In celsius or fahrenheit"), 70],
    ["5 miles", "distance_km", number(), 8.04672],
    ["a 5k run", "distance_km", number(), 5],
    ["2 pounds", "weight", number("Weight (kg)"), 0.907185],
    ["2 pounds", "price", number("In GBP"), 2],
    ["2 GB", "size_mb", integer(), 2000],
    ["40%", "level", number("", { minimum: 0, maximum: 1 }), 0.4],
    ["40%", "level", number("From 0 to 1"), 0.4],
    ["150%", "brightness", integer("In percent"), 150],
    ["half", "percent", integer(), 50],
    ["$12.50", "amount_cents", integer(), 1250],
    ["twelve fifty", "count", integer(), 1250],
    ["20 minutes", "percent", integer(), undefined],
    ["38 euros", "amount_usd", number(), undefined],
    ["20 minutes", "value", number(), 20],
    ["$80", "min_price_per_night", number("Lowest price per night"), 80],
    ["2 hours", "minutes", { anyOf: [{ type: "integer" }, { type: "null" }] }, 120],
    ["an hour and a half", "length", string("", { format: "duration" }), "PT1H30M"],
    ["2 weeks", "duration", string("An ISO 8601 duration"), "P14D"],
    ["90 minutes", "duration", string("As HH:MM:SS"), "01:30:00"],
    ["order 42", "id", string("The order's number"), undefined],
  ]));

test("a unit or a currency is given in the schema's spelling", () =>
  check([
    ["38 euros", "currency", string(), "EUR"],
    ["38 euros", "ccy", string("", { enum: ["usd", "eur"] }), "eur"],
    ["$5", "currency", string("", { enum: ["CAD", "EUR"] }), "CAD"],
    ["38 euros", "currency", string("", { enum: ["USD", "GBP"] }), undefined],
    ["into Norwegian kroner", "to_currency", string(), "NOK"],
    ["70 fahrenheit", "unit", string("", { enum: ["C", "F"] }), "F"],
    ["3 kilos", "unit", string("", { enum: ["Pounds", "Kilograms"] }), "Kilograms"],
    ["3 kilos", "unit", string(), "kilogram"],
    ["2 l", "size", string("", { enum: ["M", "L"] }), undefined],
  ]));

test("a moment takes the form that the schema asks for", () => {
  const text = "July 8 at 3pm";
  return check([
    [text, "x", string("", { format: "date" }), "2027-07-08"],
    [text, "x", string("", { format: "time" }), "15:00:00"],
    [text, "x", string("", { format: "date-time" }), "2027-07-08T15:00:00-04:00"],
    ["tomorrow at 3pm", "x", string("", { format: "date-time" }), "2027-01-07T15:00:00-05:00"],
    ["March 14 at 2:30am", "x", string("", { format: "date-time" }), "2027-03-14T03:30:00-04:00"],
    ["tomorrow at 3pm UTC", "x", string("", { format: "date-time" }), "2027-01-07T10:00:00-05:00"],
    [text, "x", string("As MM/DD/YYYY."), "07/08/2027"],
    [text, "x", string("Format: dd.mm.yyyy"), "08.07.2027"],
    [text, "x", string("'YYYY-MM-DD HH:mm:ss'"), "2027-07-08 15:00:00"],
    [text, "x", string("YYYY-MM-DDTHH:MM:SSZ"), "2027-07-08T19:00:00Z"],
    [text, "x", string("HH:MM AM/PM"), "03:00 PM"],
    [text, "x", string("", { pattern: "^[0-2][0-9]:[0-5][0-9]$" }), "15:00"],
    [text, "start", string("In ISO 8601"), "2027-07-08T15:00:00"],
    [text, "at", integer("A Unix timestamp"), Date.UTC(2027, 6, 8, 19) / 1000],
    [text, "at", integer("Milliseconds since the epoch"), Date.UTC(2027, 6, 8, 19)],
    [text, "dueDate", { type: ["string", "null"] }, "2027-07-08"],
    [text, "start_time", string(), "15:00"],
    [text, "hour", integer(), 15],
    ["next week", "start_date", string(), "2027-01-11"],
    ["next week", "end_date", string(), "2027-01-17"],
    ["at 7am", "x", string("", { format: "date-time" }), "2027-01-07T07:00:00-05:00"],
    ["at 4pm", "date", string(), undefined],
    ["tomorrow", "time", string(), undefined],
    [text, "time_range", string("Such as 'last week'"), undefined],
    [text, "slug", string("", { pattern: "^[a-z0-9-]+$" }), undefined],
    [text, "note", string("Text to show with the date"), undefined],
  ]);
});

test("an earlier value supplies what a moment leaves out", () => {
  const instant = string("", { format: "date-time" });
  return check([
    ["make that 4pm", "x", instant, "2027-03-12T16:00:00-05:00", "2027-03-12T15:00:00-05:00"],
    ["make that 8", "x", instant, "2027-03-12T20:00:00-05:00", "2027-03-12T19:00:00-05:00"],
    ["make that Friday", "x", instant, "2027-01-08T10:00:00-05:00", "2027-03-12T15:00:00Z"],
    ["make that the 8th", "x", string("DD/MM/YYYY"), "08/03/2027", "12/03/2027"],
    ["make that 4pm", "x", instant, "2027-01-06T16:00:00-05:00", "nonsense"],
  ]);
});

test("zod accepts what is read for its own types", async () => {
  const { date, time, datetime, duration } = z.iso;
  const types = [date(), date().nullable(), time(), time({ precision: 0 }), duration(), datetime()];
  types.push(datetime({ offset: true }), datetime({ local: true }), datetime({ precision: 3 }));
  for (const type of types) {
    const value = await fill("July 8 at 3pm for 90 minutes", "x", z.toJSONSchema(type));
    assert.ok(value && type.safeParse(value).success, `${value} for ${JSON.stringify(z.toJSONSchema(type))}`);
  }
  assert.equal(await fill("July 8 at 3pm", "x", z.toJSONSchema(datetime())), "2027-07-08T19:00:00Z");
});

test("a reading says what was assumed", async () => {
  const parameter = { name: "x", schema: string("", { format: "date-time" }) };
  const { values } = await findValues("on Monday", { ...clock, parameter });
  assert.deepEqual(
    values[0].readings.map(({ isPast, lacksTime }) => ({ isPast, lacksTime })),
    [
      { isPast: false, lacksTime: true },
      { isPast: true, lacksTime: true },
    ],
  );
});

test("a moment is compared with the dates in a record", async () => {
  for (const [text, record, expected] of [
    ["Friday's meeting", "2027-01-08", true],
    ["Friday's meeting", "Room 2, 2027-01-08T15:00", true],
    ["Friday's meeting", "2027-01-09T15:00", false],
    ["Friday at 3", "2027-01-08 15:00", true],
    ["Friday at 4pm", "2027-01-08T15:00", false],
    ["Friday at 10am", "2027-01-08T15:00:00Z", true],
    ["Friday afternoon", "2027-01-08T14:00", true],
    ["Friday morning", "2027-01-08T14:00", false],
    ["the 3pm one", "2027-01-08T15:00", true],
    ["the 3pm one", "2027-01-08T09:15:00", false],
    ["the 3pm one", "2027-01-08", false],
    ["next week", "due 2027-01-14", true],
    ["Friday", "no date", false],
  ]) {
    const { values } = await findValues(text, { ...clock, record });
    assert.equal(values.find((value) => value.kind === "moment").fallsOn, expected, `${text}: ${record}`);
  }
});
