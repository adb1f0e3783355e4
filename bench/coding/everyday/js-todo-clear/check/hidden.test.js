import assert from "node:assert/strict";
import test from "node:test";
import { TodoList } from "./src/todos.js";
import { render } from "./src/view.js";

test("adds and toggles", () => {
  const list = new TodoList();
  list.add("Buy milk");
  list.toggle(list.add("Pay rent").id);
  assert.equal(render(list), "[ ] Buy milk\n[x] Pay rent");
});

test("rejects an unknown id", () => {
  assert.throws(() => new TodoList().toggle(9), /No todo/);
});

test("rejects a blank title", () => {
  const list = new TodoList();
  for (const title of ["", "   ", "\t\n"]) assert.throws(() => list.add(title), Error);
  assert.equal(list.items.length, 0);
});

test("clearCompleted", () => {
  const list = new TodoList();
  const ids = ["a", "b", "c", "d"].map((title) => list.add(title).id);
  list.toggle(ids[1]);
  list.toggle(ids[2]);
  list.clearCompleted();
  assert.equal(render(list), "[ ] a\n[ ] d");
});
