import assert from "node:assert/strict";
import test from "node:test";
import { headersFor } from "./src/headers.js";
import { mimeType } from "./src/mime.js";

test("knows common types", () => {
  assert.deepEqual(["a.css", "b.js", "c.PNG"].map(mimeType), ["text/css", "text/javascript", "image/png"]);
});

test("does not cache pages", () => {
  assert.equal(headersFor("index.html", 12)["cache-control"], "no-cache");
});

test("svg", () => {
  assert.equal(mimeType("img/logo.svg"), "image/svg+xml");
});

test("fallback", () => {
  assert.equal(mimeType("data.xyz"), "application/octet-stream");
  assert.equal(mimeType("robots.txt"), "text/plain");
});
