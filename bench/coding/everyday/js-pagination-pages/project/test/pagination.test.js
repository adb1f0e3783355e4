import assert from "node:assert/strict";
import test from "node:test";
import { listArticles } from "../src/articles.js";
import { pageCount, paginate } from "../src/pagination.js";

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
