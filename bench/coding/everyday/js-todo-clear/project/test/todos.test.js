import assert from "node:assert/strict";
import test from "node:test";
import { TodoList } from "../src/todos.js";
import { render } from "../src/view.js";

test("adds and toggles", () => {
  const list = new TodoList();
  list.add("Buy milk");
  list.toggle(list.add("Pay rent").id);
  assert.equal(render(list), "[ ] Buy milk\n[x] Pay rent");
});

test("rejects an unknown id", () => {
  assert.throws(() => new TodoList().toggle(9), /No todo/);
});
