import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/lib/process.mjs";
import { PAGES, tokensOf } from "./pages.mjs";

const plainText = ({ tokens, text }) => (tokens ? tokens.map(plainText).join("") : text);

/** The anchors that GitHub gives a page's headings. A repeated one is numbered. */
function anchorsOf(page) {
  const anchors = new Set();
  for (const heading of tokensOf(page, "heading")) {
    const words = plainText(heading).toLowerCase();
    const slug = words.replace(/[^\p{L}\p{M}\p{N}_ -]/gu, "").replaceAll(" ", "-");
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}

function leadsSomewhere(page, href) {
  const [path, anchor] = href.split("#").map(decodeURIComponent);
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(join(root, target))) return false;
  return !anchor || !target.endsWith(".md") || anchorsOf(target).has(anchor);
}

for (const page of PAGES) {
  test(`${page}: each relative link leads to a file, and to a heading if it names one`, () => {
    const links = tokensOf(page, "link", "image").map(({ href }) => href);
    const broken = links.filter((href) => !URL.canParse(href) && !leadsSomewhere(page, href));
    assert.deepEqual(broken, []);
  });
}
