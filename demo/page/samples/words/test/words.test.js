import assert from "node:assert/strict";
import { test } from "node:test";
import { readingMinutes, words } from "../src/words.js";

test("words leaves out punctuation", () => {
  assert.deepEqual(words("One, two... three!"), ["One", "two", "three"]);
});

test("reading time rounds up", () => {
  assert.equal(readingMinutes("word ".repeat(201)), 2);
});
