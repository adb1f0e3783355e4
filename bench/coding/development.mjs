// The tasks that steering was tuned on. Projects, tasks and checks are model-labelled. run.mjs describes the fields.
import { FIX, tasks } from "./tasks.mjs";

const shop = {
  "shop/__init__.py": "",
  "shop/prices.py": `TAX_RATE = 0.2


def with_tax(amount):
    return round(amount * (1 + TAX_RATE), 2)


def apply_discount(amount, percent):
    return amount * (100 - percent) / 100
`,
  "shop/cart.py": `from shop.prices import apply_discount, with_tax


class Cart:
    def __init__(self):
        self.items = []

    def add(self, name, price, quantity=1):
        self.items.append((name, price, quantity))

    def subtotal(self):
        return sum(price * quantity for _, price, quantity in self.items)

    def total(self, discount=0):
        return with_tax(apply_discount(self.subtotal(), discount))
`,
  "shop/stock.py": `import math

LOW_STOCK = 5


def is_low(count):
    return count < LOW_STOCK


def boxes_needed(count, per_box):
    return math.ceil(count / per_box)
`,
  "shop/report.py": `from shop.prices import with_tax

${[
  ["header", "title", 'title.upper() + "\\n" + "=" * len(title)'],
  ["money", "amount", '"$%.2f" % amount'],
  ["percent", "part, whole", 'f"{100 * part / whole:.0f}%"'],
  ["gross", "orders", 'sum(with_tax(order["amount"]) for order in orders)'],
  ["net", "orders", 'sum(order["amount"] for order in orders)'],
  ["largest_order", "orders", 'max(orders, key=lambda order: order["amount"])'],
  ["smallest_order", "orders", 'min(orders, key=lambda order: order["amount"])'],
  ["customers", "orders", 'sorted({order["customer"] for order in orders})'],
  ["orders_of", "orders, customer", '[order for order in orders if order["customer"] == customer]'],
  ["unpaid", "orders", '[order for order in orders if not order["paid"]]'],
  ["average_order", "orders", "net(orders) / len(orders)"],
  ["in_month", "orders, month", '[order for order in orders if order["date"].startswith(month)]'],
  ["months", "orders", 'sorted({order["date"][:7] for order in orders})'],
  ["monthly_net", "orders", "{month: net(in_month(orders, month)) for month in months(orders)}"],
  ["order_line", "order", 'order["customer"].ljust(20) + money(order["amount"])'],
  ["table", "orders", '"\\n".join(order_line(order) for order in orders)'],
  ["footer", "orders", '"Net " + money(net(orders)) + ", gross " + money(gross(orders))'],
  ["render", "title, orders", '"\\n".join([header(title), table(orders), footer(orders)])'],
]
  .map(([name, parameters, value]) => `\ndef ${name}(${parameters}):\n    return ${value}\n`)
  .join("\n")}`,
  "tests/test_cart.py": `from shop.cart import Cart


def test_subtotal():
    cart = Cart()
    cart.add("pen", 2, 3)
    assert cart.subtotal() == 6


def test_total_with_discount():
    cart = Cart()
    cart.add("book", 100)
    assert cart.total(discount=10) == 108
`,
  "tests/test_stock.py": `from shop.stock import boxes_needed, is_low


def test_is_low():
    assert is_low(4) and not is_low(5)


def test_boxes_needed():
    assert boxes_needed(11, 5) == 3
`,
  "tests/test_report.py": `from shop.report import largest_order, unpaid

ORDERS = [{"amount": 5, "paid": True}, {"amount": 9, "paid": False}]


def test_largest_order():
    assert largest_order(ORDERS)["amount"] == 9


def test_unpaid():
    assert len(unpaid(ORDERS)) == 1
`,
};

const notes = {
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  "src/text.js": `export const MAX_TITLE = 40;

export function countWords(text) {
  return text.split(/\\s+/).filter(Boolean).length;
}

export function capitalize(word) {
  return word[0].toUpperCase() + word.slice(1);
}
`,
  "src/store.js": `import { capitalize } from "./text.js";

export class Store {
  constructor() {
    this.notes = [];
  }

  add(title, body) {
    this.notes.push({ title: capitalize(title), body });
  }

  search(word) {
    return this.notes.filter((note) => note.body.includes(word));
  }
}
`,
  "src/stats.js": `import { countWords } from "./text.js";

export function totalWords(notes) {
  let total = 0;
  for (let i = 0; i < notes.length; i++) {
    total += countWords(notes[i].body);
  }
  return total;
}
`,
  "test/notes.test.js": `import assert from "node:assert/strict";
import test from "node:test";
import { totalWords } from "../src/stats.js";
import { Store } from "../src/store.js";
import { capitalize } from "../src/text.js";

test("capitalize raises the first letter", () => {
  assert.equal(capitalize("hello"), "Hello");
});

test("search finds notes by a word", () => {
  const store = new Store();
  store.add("list", "buy milk");
  assert.equal(store.search("milk").length, 1);
});

test("totalWords counts every note", () => {
  assert.equal(totalWords([{ body: "a b" }, { body: "c" }]), 3);
});
`,
};

export const development = [
  ...tasks(shop, {
    "shop-fix-operator": {
      task: FIX,
      bug: ["shop/cart.py", "price * quantity", "price + quantity"],
      check: "from shop.cart import Cart; c = Cart(); c.add('a', 7, 4); assert c.subtotal() == 28",
    },
    "shop-fix-callee": {
      task: FIX,
      bug: ["shop/prices.py", "(100 - percent)", "(100 + percent)"],
      check: "from shop.prices import *; assert apply_discount(50, 20) == 40",
    },
    "shop-fix-import-ru": {
      task: "Исправь падающий тест",
      bug: ["shop/stock.py", "import math\n\n", ""],
      check: "from shop.stock import *; assert boxes_needed(10, 5) == 2 and boxes_needed(1, 9) == 1",
    },
    "shop-fix-long-file": {
      task: "Make the tests pass",
      bug: ["shop/report.py", "return max(orders", "return min(orders"],
      check:
        "from shop.report import *; assert smallest_order([{'amount': 1}, {'amount': 2}])['amount'] == 1 and render",
    },
    "shop-add-method": {
      task: "Add a method count() to Cart that returns the total quantity of all items",
      check: "from shop.cart import Cart; c = Cart(); c.add('a', 1, 2); c.add('b', 1, 3); assert c.count() == 5",
    },
    "shop-add-long-file": {
      task: "Add a function paid(orders) to shop/report.py that returns the orders that are paid",
      check: "from shop.report import *; assert paid([{'paid': True}, {'paid': False}]) == [{'paid': True}] and render",
    },
    "shop-add-zh": {
      task: "在 shop/stock.py 中添加函数 is_empty(count)，当 count 等于 0 时返回 True",
      check: "from shop.stock import *; assert is_empty(0) and not is_empty(2)",
    },
    "shop-rename": { task: "Rename with_tax to add_tax everywhere", renames: ["with_tax", "add_tax"] },
    "shop-new-file": {
      task: "Create shop/shipping.py with a function shipping_cost(weight) that returns 5 for weights up to 2 and 9 otherwise",
      check: "from shop.shipping import *; assert [shipping_cost(w) for w in (1, 2, 3)] == [5, 5, 9]",
    },
    "shop-question-value": { task: "What tax rate does the shop use?", answer: [/0\.2|20 ?%/] },
    "shop-question-ru": { task: "В каком файле определена функция boxes_needed?", answer: [/stock\.py/, /[а-я]{3}/] },
    "shop-plan": { task: "Let the cart remove an item by name", plan: [/cart\.py|Cart/, /remove/i] },
  }),
  ...tasks(notes, {
    "notes-fix-loop": {
      task: FIX,
      bug: ["src/stats.js", "let i = 0", "let i = 1"],
      check: "const m = await import('./src/stats.js'); assert.equal(m.totalWords([{ body: 'a b c' }]), 3)",
    },
    "notes-fix-typo-zh": {
      task: "修复失败的测试",
      bug: ["src/store.js", "body.includes", "body.contains"],
      check:
        "const s = new (await import('./src/store.js')).Store(); s.add('a', 'b'); assert.equal(s.search('z').length, 0)",
    },
    "notes-fix-import": {
      task: "The tests are failing, please fix the code",
      bug: ["src/stats.js", 'import { countWords } from "./text.js";\n\n', ""],
      check: "const m = await import('./src/stats.js'); assert.equal(m.totalWords([{ body: 'a b c' }]), 3)",
    },
    "notes-fix-described": {
      task: "capitalize crashes on an empty string. It should return an empty string.",
      check: "assert.equal((await import('./src/text.js')).capitalize(''), '')",
    },
    "notes-add-function": {
      task: "Add a function reverseWords(text) to src/text.js that reverses the order of the words",
      check: "assert.equal((await import('./src/text.js')).reverseWords('a b c'), 'c b a')",
    },
    "notes-add-method-ru": {
      task: "Добавь в класс Store метод clear(), который удаляет все заметки",
      check:
        "const s = new (await import('./src/store.js')).Store(); s.add('a', 'b'); s.clear(); assert.equal(s.notes.length, 0)",
    },
    "notes-rename": { task: "Rename the function capitalize to upperFirst", renames: ["capitalize", "upperFirst"] },
    "notes-rename-zh": { task: "把 countWords 重命名为 wordCount", renames: ["countWords", "wordCount"] },
    "notes-new-file": {
      task: "Create src/reading.js that exports readingMinutes(text): countWords from src/text.js divided by 200, rounded up",
      check: "assert.equal((await import('./src/reading.js')).readingMinutes('a '.repeat(201)), 2)",
    },
    "notes-question-where": { task: "Which function counts the words in all notes?", answer: [/totalWords/] },
    "notes-question-value": { task: "What is the maximum length of a title?", answer: [/40/] },
    "notes-plan": { task: "Make search ignore letter case", plan: [/store\.js|Store|search/, /lower|insensitive/i] },
  }),
];
