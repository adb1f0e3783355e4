// The test set: other projects than the development tasks', fixed before any tuning. Do not tune on it, or edit it.
// Projects, tasks and checks are model-labelled. run.mjs describes the fields.
import { tasks } from "./tasks.mjs";

const library = {
  "loans.py": `from datetime import timedelta

LOAN_DAYS = 21


def due_date(borrowed):
    return borrowed + timedelta(days=LOAN_DAYS)


def days_late(borrowed, returned):
    return max(0, (returned - due_date(borrowed)).days)
`,
  "fines.py": `from loans import days_late

FINE_PER_DAY = 0.5
MAX_FINE = 10


def fine_for(borrowed, returned):
    return min(MAX_FINE, days_late(borrowed, returned) * FINE_PER_DAY)
`,
  "catalog.py": `class Catalog:
    def __init__(self):
        self.books = {}

    def register(self, title, author):
        self.books[title] = author

    def by_author(self, author):
        return sorted(title for title, name in self.books.items() if name == author)
`,
  "test_fines.py": `from datetime import date

from fines import fine_for


def test_two_days_late():
    assert fine_for(date(2024, 3, 1), date(2024, 3, 24)) == 1


def test_fine_is_capped():
    assert fine_for(date(2024, 1, 1), date(2024, 12, 1)) == 10
`,
  "test_catalog.py": `from catalog import Catalog


def test_by_author():
    catalog = Catalog()
    catalog.register("Emma", "Austen")
    catalog.register("Dracula", "Stoker")
    assert catalog.by_author("Austen") == ["Emma"]
`,
};

const weather = {
  "package.json": '{ "scripts": { "test": "node --test" } }\n',
  "lib/units.js": `function toFahrenheit(celsius) {
  return (celsius * 9) / 5 + 32;
}

function toMiles(kilometres) {
  return kilometres * 0.621;
}

module.exports = { toFahrenheit, toMiles };
`,
  "lib/series.js": `function mean(values) {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function ascending(values) {
  return [...values].sort((a, b) => a - b);
}

module.exports = { mean, ascending };
`,
  "lib/forecast.js": `const { mean } = require("./series.js");
const { toFahrenheit } = require("./units.js");

const STORM_WIND = 75;

function isStorm(wind) {
  return wind >= STORM_WIND;
}

function summary(temperatures) {
  return \`Average \${toFahrenheit(mean(temperatures))} F\`;
}

module.exports = { isStorm, summary };
`,
  "test/weather.test.js": `const assert = require("node:assert/strict");
const test = require("node:test");
const { summary } = require("../lib/forecast.js");
const { ascending } = require("../lib/series.js");

test("summary gives the average in Fahrenheit", () => {
  assert.equal(summary([5, 15]), "Average 50 F");
});

test("ascending sorts numbers", () => {
  assert.deepEqual(ascending([10, 9, 1]), [1, 9, 10]);
});
`,
};

export const heldOut = [
  ...tasks(library, {
    "library-fix-comparison": {
      task: "Fix the failing test",
      bug: ["catalog.py", "name == author", "name != author"],
      check:
        "from catalog import *; c = Catalog(); c.register('B', 'x'); c.register('A', 'x'); assert c.by_author('x') == ['A', 'B']",
    },
    "library-fix-cap-ru": {
      task: "Тесты падают, почини код",
      bug: ["fines.py", "min(MAX_FINE", "max(MAX_FINE"],
      check:
        "from fines import *; from datetime import date; assert fine_for(date(2024, 3, 1), date(2024, 3, 26)) == 2",
    },
    "library-add-method": {
      task: "Give Catalog an authors() method that returns a sorted list of the authors, without duplicates",
      check:
        "from catalog import *; c = Catalog(); [c.register(*b) for b in ('1z', '2a', '3z')]; assert c.authors() == ['a', 'z']",
    },
    "library-rename-ru": {
      task: "Переименуй функцию fine_for в late_fee во всём проекте",
      renames: ["fine_for", "late_fee"],
    },
    "library-new-file": {
      task: "Write isbn.py with a function clean_isbn(text) that removes all hyphens and spaces",
      check: "from isbn import *; assert clean_isbn('978-0 14-1') == '9780141'",
    },
    "library-question": { task: "How many days can a book be borrowed for?", answer: [/21|three weeks/] },
  }),
  ...tasks(weather, {
    "weather-fix-sort": {
      task: "Get the tests to pass",
      bug: ["lib/series.js", "sort((a, b) => a - b)", "sort()"],
      check: "assert.deepEqual((await import('./lib/series.js')).default.ascending([100, 20, 3]), [3, 20, 100])",
    },
    "weather-fix-callee": {
      task: "Fix the failing test",
      bug: ["lib/units.js", "+ 32", "- 32"],
      check: "assert.equal((await import('./lib/units.js')).default.toFahrenheit(100), 212)",
    },
    "weather-add-zh": {
      task: "在 lib/units.js 里添加函数 toKelvin(celsius)，返回 celsius + 273.15",
      check: "assert.equal((await import('./lib/units.js')).default.toKelvin(0), 273.15)",
    },
    "weather-rename": { task: "Please rename mean to average in all files", renames: ["mean", "average"] },
    "weather-question": {
      task: "At what wind speed is it a storm, and where is that set?",
      answer: [/75/, /forecast\.js/],
    },
    "weather-plan": { task: "Let summary show Celsius when asked", plan: [/forecast\.js|summary/, /celsius/i] },
  }),
];
