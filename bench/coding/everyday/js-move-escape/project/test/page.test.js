import assert from "node:assert/strict";
import test from "node:test";
import { renderComment } from "../src/comments.js";
import { renderPage } from "../src/page.js";

test("escapes a comment", () => {
  assert.equal(renderComment({ text: "1 < 2" }), "<li>1 &lt; 2</li>");
});

test("renders a page", () => {
  assert.equal(renderPage("Q&A", [{ text: "hi" }]), "<h1>Q&amp;A</h1><ul><li>hi</li></ul>");
});
