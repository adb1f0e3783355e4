// The manual's pages, as a Markdown reader sees them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { root } from "../../scripts/lib/process.mjs";

const inDocs = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));

/** Paths from the project's root. */
export const PAGES = ["README.md", ...inDocs.map((name) => `docs/${name}`)];

/** A page's tokens of these types, in order, however deeply they are nested. */
export function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(join(root, page), "utf8")), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}
