// Everyday tasks to find faults with, all model-labelled. Each is its kind, its message, and code that checks it.

const library = {
  name: "library",
  test: "python3 -m unittest",
  checker: (code) => ({
    files: {
      "check.py": `from library.books import *\nfrom library.loans import *\nfrom library.report import *
def raises(error, work):\n    try: work()\n    except error: return True
shelf = Shelf()\nshelf.add(Book("Emma", "Austen", 1815))\nshelf.add(Book("Dune", "Herbert", 1965))\n${code}\n`,
    },
    command: "python3 check.py",
  }),
  files: {
    "README.md": "# Library\n\nKeeps track of books and loans.\n",
    "library/__init__.py": "",
    "library/books.py": `class Book:
    def __init__(self, title, author, year):
        self.title = title
        self.author = author
        self.year = year


class Shelf:
    def __init__(self):
        self.books = []

    def add(self, book):
        self.books.append(book)

    def find(self, word):
        """The books whose title has the word."""
        return [book for book in self.books if word in book.title]

    def oldest(self):
        return min(self.books, key=lambda book: book.year)
`,
    "library/loans.py": `LOAN_DAYS = 14
FINE_PER_DAY = 0.5


def days_late(days_out):
    return max(0, days_out - LOAN_DAYS)


def fine(days_out):
    return days_late(days_out) * FINE_PER_DAY


def old_fine(days_out):
    return days_out
`,
    "library/report.py": `def describe(book):
    return f"{book.title} by {book.author}"


def listing(shelf):
    return "\\n".join(describe(book) for book in shelf.books)
`,
    "test_library.py": `import unittest

from library.books import Book, Shelf
from library.loans import fine
from library.report import describe


class LibraryTest(unittest.TestCase):
    def test_find(self):
        shelf = Shelf()
        shelf.add(Book("Emma", "Austen", 1815))
        self.assertEqual(len(shelf.find("Em")), 1)

    def test_no_fine_in_time(self):
        self.assertEqual(fine(3), 0)

    def test_describe(self):
        self.assertEqual(describe(Book("A", "B", 1)), "A by B")
`,
  },
  tasks: [
    [
      "addition",
      "Give Shelf a by_author(name) method that returns the books by that author.",
      "assert [b.title for b in shelf.by_author('Austen')] == ['Emma']",
    ],
    [
      "addition",
      "I need a function is_overdue(days_out) in loans.py. It should be True once a book has been out longer than LOAN_DAYS.",
      "assert is_overdue(15) and not is_overdue(14)",
    ],
    [
      "change",
      "Shelf.oldest crashes when the shelf is empty. Return None instead.",
      "assert Shelf().oldest() is None and shelf.oldest().year == 1815",
    ],
    [
      "change",
      "Searching the shelf should ignore case",
      "assert len(shelf.find('emma')) == 1 == len(shelf.find('DUNE'))",
    ],
    [
      "change",
      "Make fine() raise ValueError for a negative number of days",
      "assert raises(ValueError, lambda: fine(-1)) and fine(16) == 1",
    ],
    [
      "two parts",
      "Change LOAN_DAYS to 21 and remove old_fine, nothing uses it.",
      "import library.loans as m; assert LOAN_DAYS == 21 and not hasattr(m, 'old_fine')",
    ],
    [
      "two parts",
      "Add a count() method to Shelf, and cap the fine at 10 in fine().",
      "assert shelf.count() == 2 and fine(100) == 10 and fine(16) == 1",
    ],
    [
      "across files",
      "Add a titles() method to Shelf that returns the sorted titles, then add a function index(shelf) to report.py that joins them with commas.",
      "assert shelf.titles() == ['Dune', 'Emma'] and index(shelf).replace(' ', '') == 'Dune,Emma'",
    ],
    [
      "across files",
      "Move describe from report.py to books.py and update the imports",
      "import library.books as m; assert m.describe.__module__ == 'library.books' and 'Emma by' in listing(shelf)",
    ],
    [
      "change",
      "Add an optional separator parameter to listing, defaulting to a newline",
      "assert '|' in listing(shelf, separator='|') and '\\n' in listing(shelf)",
    ],
  ],
};

const todo = {
  name: "todo",
  test: "node --test",
  checker: (code) => ({
    files: {
      "check.mjs": `import assert from "node:assert/strict";\nimport * as text from "./src/text.js";\nimport * as view from "./src/view.js";
import { TodoList } from "./src/list.js";\nconst list = new TodoList();\nlist.add("milk");\nlist.add("tea");\n${code}\n`,
    },
    command: "node check.mjs",
  }),
  files: {
    "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }\n',
    "src/text.js": `export const MAX_LENGTH = 30;

export function shorten(text) {
  return text.length > MAX_LENGTH ? text.slice(0, MAX_LENGTH) : text;
}
`,
    "src/list.js": `export class TodoList {
  constructor() {
    this.items = [];
    this.nextId = 1;
  }

  add(title) {
    const item = { id: this.nextId++, title, done: false };
    this.items.push(item);
    return item;
  }

  complete(id) {
    const item = this.items.find((item) => item.id === id);
    item.done = true;
  }
}
`,
    "src/view.js": `import { shorten } from "./text.js";

export function renderItem(item) {
  return \`[\${item.done ? "x" : " "}] \${shorten(item.title)}\`;
}

export function render(list) {
  return list.items.map(renderItem).join("\\n");
}
`,
    "test/list.test.js": `import assert from "node:assert/strict";
import test from "node:test";
import { TodoList } from "../src/list.js";
import { render } from "../src/view.js";

test("a completed item is ticked", () => {
  const list = new TodoList();
  list.complete(list.add("Milk").id);
  assert.equal(render(list), "[x] Milk");
});
`,
  },
  tasks: [
    [
      "addition",
      "Add a remove(id) method to TodoList",
      "list.remove(1); assert.deepEqual(list.items.map((i) => i.id), [2]);",
    ],
    [
      "addition",
      "Create src/stats.js with a function progress(list) that returns the share of items that are done, from 0 to 1. An empty list gives 0.",
      "const { progress } = await import('./src/stats.js'); list.complete(1); assert.equal(progress(list), 0.5); assert.equal(progress(new TodoList()), 0);",
    ],
    [
      "change",
      'complete() should throw an Error with the message "No such item" when the id is unknown',
      "assert.throws(() => list.complete(9), /No such item/);",
    ],
    [
      "change",
      'When the list is empty, render should return "Nothing to do"',
      "assert.equal(view.render(new TodoList()), 'Nothing to do');",
    ],
    [
      "two parts",
      'Set MAX_LENGTH to 10, and make shorten append "..." when it cuts a text',
      "assert.match(text.shorten('a'.repeat(20)), /^a{7,10}\\.\\.\\.$/); assert.equal(text.shorten('b'), 'b');",
    ],
    [
      "two parts",
      "Add pending() and clearDone() to TodoList: the first returns the items that are not done, the second removes the ones that are done.",
      "list.complete(1); assert.equal(list.pending().length, 1); list.clearDone(); assert.equal(list.items.length, 1);",
    ],
    [
      "across files",
      "Add a capitalize(text) helper to src/text.js and use it for the title in renderItem",
      "assert.equal(text.capitalize('ab'), 'Ab'); assert.match(view.render(list), /Milk/);",
    ],
    ["change", "Trim the title in add, please. Don't change view.js.", "assert.equal(list.add(' a ').title, 'a');"],
  ],
};

const stock = {
  name: "stock",
  test: "go test -vet=off ./...",
  checker: (code) => ({
    files: {
      "check_test.go": `package stock\n\nimport "testing"\n\nfunc TestCheck(t *testing.T) {\n\ts := New()\n\ts.Add("pen", 3)\n\ts.Add("ink", 4)\n\tif !(${code}) {\n\t\tt.Fail()\n\t}\n}\n`,
    },
    command: "true",
  }),
  files: {
    "go.mod": "module example.com/stock\n\ngo 1.27\n",
    "stock.go": `package stock

// Stock counts items by name.
type Stock struct {
	counts map[string]int
}

func New() *Stock {
	return &Stock{counts: map[string]int{}}
}

func (s *Stock) Add(name string, count int) {
	s.counts[name] += count
}

func (s *Stock) Count(name string) int {
	return s.counts[name]
}

// Label is the name as it is printed on a box.
func Label(name string) string {
	return "#" + name
}
`,
    "stock_test.go": `package stock

import "testing"

func TestAdd(t *testing.T) {
	s := New()
	s.Add("pen", 2)
	if s.Count("pen") != 2 {
		t.Fatal("wrong count")
	}
}
`,
  },
  tasks: [
    ["addition", "Add a Total() method to Stock that returns the sum of all counts", "s.Total() == 7"],
    ["change", "Label should put the name in upper case", 'Label("pen") == "#PEN"'],
  ],
};

export const PROJECTS = [library, todo, stock];
