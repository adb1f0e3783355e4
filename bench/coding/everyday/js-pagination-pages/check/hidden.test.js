import assert from "node:assert/strict";
import test from "node:test";
import { listArticles } from "./src/articles.js";
import { pageCount, paginate } from "./src/pagination.js";

test("counts pages", () => {
  assert.equal(pageCount(20, 10), 2);
});

test("slices out a page", () => {
  const result = paginate([1, 2, 3, 4], 2, 2);
  assert.deepEqual([result.items, result.page, result.pages], [[3, 4], 2, 2]);
});

test("hides drafts", () => {
  assert.deepEqual(listArticles([{ id: 1, draft: true }, { id: 2 }]).items, [{ id: 2 }]);
});

test("counts a partial page", () => {
  assert.equal(pageCount(21, 10), 3);
  assert.equal(pageCount(1, 10), 1);
  assert.equal(pageCount(0, 10), 0);
});

test("hasNext", () => {
  assert.deepEqual([1, 2, 3, 4].map((page) => paginate([1, 2, 3, 4, 5], page, 2).hasNext), [true, true, false, false]);
  assert.equal(paginate([1, 2, 3, 4], 2, 2).hasNext, false);
  assert.equal(paginate([], 1).hasNext, false);
});
