import assert from "node:assert/strict";
import { test } from "node:test";
import { slug } from "../src/slug.js";

test("slug joins words with hyphens", () => {
  assert.equal(slug("a short walk"), "a-short-walk");
});

test("slug is in lower case", () => {
  assert.equal(slug("Hello, World!"), "hello-world");
});
