import assert from "node:assert/strict";
import test from "node:test";
import { readFileSync } from "node:fs";
import * as comments from "./src/comments.js";
import { escapeHtml } from "./src/html.js";
import { renderComment } from "./src/comments.js";
import { renderPage } from "./src/page.js";

test("escapes a comment", () => {
  assert.equal(renderComment({ text: "1 < 2" }), "<li>1 &lt; 2</li>");
});

test("renders a page", () => {
  assert.equal(renderPage("Q&A", [{ text: "hi" }]), "<h1>Q&amp;A</h1><ul><li>hi</li></ul>");
});

test("the function has moved", () => {
  assert.equal(escapeHtml("<a>&<b>"), "&lt;a&gt;&amp;&lt;b&gt;");
  assert.equal("escapeHtml" in comments, false);
  for (const file of ["src/comments.js", "src/page.js"]) {
    const source = readFileSync(file, "utf8").replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, "");
    assert.match(source, /\/html\.js["']/);
    assert.doesNotMatch(source, /&amp;/);
  }
});
