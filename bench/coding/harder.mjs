// More tasks for tuning, with longer functions and subtler bugs. They are model-labelled.
import { FIX, tasks } from "./tasks.mjs";

const garage = {
  "garage/__init__.py": "",
  "garage/trips.py": `from garage.units import to_km


class Logbook:
    def __init__(self, driver):
        self.driver = driver
        self.trips = []

    def record(self, place, miles, litres):
        self.trips.append({"place": place, "miles": miles, "litres": litres})

    def distance_km(self):
        total = 0
        for trip in self.trips:
            total += to_km(trip["miles"])
        return round(total, 1)

    def longest(self):
        best = None
        for trip in self.trips:
            if best is None or trip["miles"] > best["miles"]:
                best = trip
        return best
`,
  "garage/units.py": `KM_PER_MILE = 1.6


def to_km(miles):
    return miles * KM_PER_MILE


def clamp(value, low, high):
    if value < low:
        return low
    if value > high:
        return high
    return value


def format_duration(minutes):
    hours = minutes // 60
    rest = minutes % 60
    if hours == 0:
        return f"{rest}m"
    return f"{hours}h {rest}m"
`,
  "garage/service.py": `INTERVAL = 10000


def is_due(mileage, last_service):
    return mileage - last_service >= INTERVAL


def median(values):
    ordered = sorted(values)
    middle = len(ordered) // 2
    if len(ordered) % 2 == 1:
        return ordered[middle]
    return (ordered[middle - 1] + ordered[middle]) / 2


def parse_plate(text):
    cleaned = text.strip().upper()
    region, number = cleaned.split("-")
    return {"region": region, "number": int(number)}


def group_by_place(trips):
    groups = {}
    for trip in trips:
        groups.setdefault(trip["place"], []).append(trip["miles"])
    return groups
`,
  "tests/test_garage.py": `from garage.service import group_by_place, is_due, median, parse_plate
from garage.trips import Logbook
from garage.units import clamp, format_duration


def book():
    log = Logbook("Ada")
    log.record("work", 10, 1)
    log.record("coast", 50, 4)
    log.record("work", 15, 2)
    return log


def test_distance():
    assert book().distance_km() == 120


def test_longest():
    assert book().longest()["place"] == "coast"


def test_clamp():
    assert [clamp(v, 0, 10) for v in (-1, 5, 11)] == [0, 5, 10]


def test_duration():
    assert format_duration(135) == "2h 15m"


def test_due():
    assert is_due(30000, 20000)
    assert not is_due(29999, 20000)


def test_median():
    assert median([9, 1, 5]) == 5
    assert median([4, 1, 3, 2]) == 2.5


def test_plate():
    assert parse_plate(" ab-12 ") == {"region": "AB", "number": 12}


def test_groups():
    assert group_by_place(book().trips) == {"work": [10, 15], "coast": [50]}
`,
};

const quiz = {
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  "lib/math.js": `export function average(numbers) {
  if (numbers.length === 0) return 0;
  return numbers.reduce((sum, n) => sum + n, 0) / numbers.length;
}

export function chunk(items, size) {
  const chunks = [];
  for (let i = 0; i < items.length; i += size) {
    chunks.push(items.slice(i, i + size));
  }
  return chunks;
}
`,
  "lib/board.js": `import { average } from "./math.js";

export class Board {
  constructor() {
    this.scores = new Map();
  }

  award(player, points) {
    const before = this.scores.get(player) ?? 0;
    this.scores.set(player, before + points);
  }

  ranking() {
    const entries = [...this.scores.entries()];
    entries.sort((a, b) => b[1] - a[1]);
    return entries.map(([player]) => player);
  }

  mean() {
    return average([...this.scores.values()]);
  }
}
`,
  "lib/answers.js": `export function isCorrect(given, expected) {
  return given.trim().toLowerCase() === expected.toLowerCase();
}

export function grade(percent) {
  if (percent >= 90) return "A";
  if (percent >= 75) return "B";
  if (percent >= 50) return "C";
  return "F";
}
`,
  "test/quiz.test.js": `import assert from "node:assert/strict";
import test from "node:test";
import { grade, isCorrect } from "../lib/answers.js";
import { Board } from "../lib/board.js";
import { chunk } from "../lib/math.js";

function board() {
  const made = new Board();
  made.award("ann", 2);
  made.award("bo", 7);
  made.award("ann", 1);
  return made;
}

test("the best player comes first", () => {
  assert.deepEqual(board().ranking(), ["bo", "ann"]);
});

test("the mean is over players", () => {
  assert.equal(board().mean(), 5);
});

test("rounds have equal sizes", () => {
  assert.deepEqual(chunk([1, 2, 3, 4, 5], 2), [[1, 2], [3, 4], [5]]);
});

test("answers ignore case and spaces", () => {
  assert.ok(isCorrect(" PARIS ", "Paris"));
});

test("grades", () => {
  assert.deepEqual([90, 75, 50, 49].map(grade), ["A", "B", "C", "F"]);
});
`,
};

const LOG =
  "from garage.trips import Logbook; b = Logbook('x'); b.record('a', 20, 2); b.record('b', 5, 3); b.record('a', 5, 1)";
const BOARD =
  "const b = new (await import('./lib/board.js')).Board(); b.award('x', 4); b.award('y', 9); b.award('x', 2);";

export const harder = [
  ...tasks(garage, {
    "garage-fix-assign": {
      task: FIX,
      bug: ["garage/trips.py", "total += to_km", "total = to_km"],
      check: `${LOG}; assert b.distance_km() == 48`,
    },
    "garage-fix-unit": {
      task: FIX,
      bug: ["garage/units.py", "miles * KM", "miles / KM"],
      check: "from garage.units import *; assert to_km(10) == 16",
    },
    "garage-fix-compare-ru": {
      task: "Почини падающий тест",
      bug: ["garage/trips.py", '"] > best', '"] < best'],
      check: `${LOG}; assert b.longest()['miles'] == 20`,
    },
    "garage-fix-variable": {
      task: FIX,
      bug: ["garage/units.py", "return high", "return low"],
      check: "from garage.units import *; assert clamp(9, 1, 4) == 4 and clamp(0, 1, 4) == 1",
    },
    "garage-fix-constant": {
      task: FIX,
      bug: ["garage/units.py", "% 60", "% 100"],
      check: "from garage.units import *; assert format_duration(61) == '1h 1m' and format_duration(5) == '5m'",
    },
    "garage-fix-boundary": {
      task: FIX,
      bug: ["garage/service.py", ">= INTERVAL", "> INTERVAL"],
      check: "from garage.service import *; assert is_due(10005, 5) and is_due(20000, 5) and not is_due(9, 5)",
    },
    "garage-fix-omission": {
      task: FIX,
      bug: ["garage/service.py", "sorted(values)", "list(values)"],
      check: "from garage.service import *; assert median([7, 2, 3]) == 3 and median([8, 2]) == 5",
    },
    "garage-fix-type": {
      task: FIX,
      bug: ["garage/service.py", "int(number)", "number"],
      check: "from garage.service import *; assert parse_plate('z-7') == {'region': 'Z', 'number': 7}",
    },
    "garage-fix-return": {
      task: FIX,
      bug: ["garage/service.py", "    return groups", "        return groups"],
      check: `${LOG}; from garage.service import *; assert group_by_place(b.trips) == {'a': [20, 5], 'b': [5]}`,
    },
    "garage-add-sum": {
      task: "Add a method fuel() to Logbook that returns the total litres of all trips",
      check: `${LOG}; assert b.fuel() == 6`,
    },
    "garage-add-places": {
      task: "Add a places() method to Logbook, returning the distinct places in alphabetical order",
      check: `${LOG}; assert b.places() == ['a', 'b']`,
    },
    "garage-add-forget": {
      task: "Logbook needs a method forget(place) that removes every trip to that place",
      check: `${LOG}; b.forget('a'); assert len(b.trips) == 1`,
    },
    "garage-add-inverse-ru": {
      task: "Добавь в garage/units.py функцию to_miles(km), которая переводит километры в мили",
      check: "from garage.units import *; assert to_miles(16) == 10",
    },
    "garage-add-left": {
      task: "In garage/service.py, add miles_left(mileage, last_service): the miles until the next service, never below zero",
      check: "from garage.service import *; assert miles_left(12000, 10000) == 8000 and miles_left(50000, 0) == 0",
    },
    "garage-change-error": {
      task: "Make median raise ValueError for an empty list",
      check: "import pytest; from garage.service import *; pytest.raises(ValueError, median, [])",
    },
    "garage-new-file": {
      task: "Create garage/parking.py with parking_fee(hours): the first hour is free, and each further hour costs 3",
      check: "from garage.parking import *; assert [parking_fee(h) for h in (0, 1, 4)] == [0, 0, 9]",
    },
    "garage-new-file-uses": {
      task: "Create garage/speed.py with a function speed_kmh(miles, hours) that uses to_km and returns kilometres per hour",
      check: "from garage.speed import *; assert speed_kmh(100, 2) == 80",
    },
  }),
  ...tasks(quiz, {
    "quiz-fix-order": {
      task: FIX,
      bug: ["lib/board.js", "b[1] - a[1]", "a[1] - b[1]"],
      check: `${BOARD} assert.deepEqual(b.ranking(), ['y', 'x'])`,
    },
    "quiz-fix-overwrite": {
      task: FIX,
      bug: ["lib/board.js", "before + points", "points"],
      check: `${BOARD} assert.equal(b.scores.get('x'), 6)`,
    },
    "quiz-fix-slice": {
      task: FIX,
      bug: ["lib/math.js", "i, i + size", "i, size"],
      check: "assert.deepEqual((await import('./lib/math.js')).chunk([1, 2, 3, 4], 3), [[1, 2, 3], [4]])",
    },
    "quiz-fix-callee-zh": {
      task: "修复失败的测试",
      bug: ["lib/math.js", "sum + n, 0)", "sum + n, 1)"],
      check: "assert.equal((await import('./lib/math.js')).average([2, 4]), 3)",
    },
    "quiz-fix-omission": {
      task: FIX,
      bug: ["lib/answers.js", "given.trim()", "given"],
      check: "const m = await import('./lib/answers.js'); assert.ok(m.isCorrect('a ', 'A') && !m.isCorrect('b', 'A'))",
    },
    "quiz-fix-boundary": {
      task: FIX,
      bug: ["lib/answers.js", ">= 75", "> 75"],
      check: "assert.deepEqual([74, 75, 89].map((await import('./lib/answers.js')).grade), ['C', 'B', 'B'])",
    },
    "quiz-add-total": {
      task: "Add a method total() to Board that returns the sum of all points",
      check: `${BOARD} assert.equal(b.total(), 15)`,
    },
    "quiz-add-winner": {
      task: "Give Board a winner() method: the name of the player with the most points",
      check: `${BOARD} assert.equal(b.winner(), 'y')`,
    },
    "quiz-add-range": {
      task: "Add spread(numbers) to lib/math.js, the largest number minus the smallest",
      check: "assert.equal((await import('./lib/math.js')).spread([3, 9, 4]), 6)",
    },
    "quiz-add-zh": {
      task: "在 lib/answers.js 中添加函数 isPass(percent)，分数大于等于 50 时返回 true",
      check: "const m = await import('./lib/answers.js'); assert.ok(m.isPass(50) && !m.isPass(49))",
    },
    "quiz-change-default": {
      task: "award should give 1 point when no points are passed",
      check: `${BOARD} b.award('y'); assert.equal(b.scores.get('y'), 10)`,
    },
    "quiz-new-file": {
      task: 'Create lib/timer.js exporting formatSeconds(seconds), which turns 65 into "1:05"',
      check: "assert.equal((await import('./lib/timer.js')).formatSeconds(125), '2:05')",
    },
    "quiz-new-file-ru": {
      task: "Создай lib/names.js с функцией initials(name), которая возвращает первые буквы всех слов одной строкой",
      check: "assert.equal((await import('./lib/names.js')).initials('Ann Bo'), 'AB')",
    },
  }),
];
