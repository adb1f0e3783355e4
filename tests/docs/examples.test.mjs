// An example with `// Prints: ...` lines is run, and must print just those lines. Any other must parse.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { transform } from "esbuild";
import { root } from "../../scripts/lib/process.mjs";
import { PAGES, tokensOf } from "./pages.mjs";

/** Runs code in an empty folder of its own. Within the checkout, it can import the package by name. */
async function printedBy(t, code) {
  mkdirSync(join(root, "build"), { recursive: true });
  const cwd = mkdtempSync(join(root, "build/example-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "example.mjs"), code);
  // Git must not take that folder for a part of this repository.
  const env = { ...process.env, GIT_CEILING_DIRECTORIES: join(root, "build"), FORCE_COLOR: "0" };
  const { stdout } = await promisify(execFile)(process.execPath, ["example.mjs"], { cwd, env });
  return stdout.trimEnd().split("\n");
}

for (const page of PAGES) {
  const examples = tokensOf(page, "code").filter(({ lang }) => lang === "js" || lang === "ts");
  for (const [index, { text, lang }] of examples.entries()) {
    const expected = text.match(/(?<=\/\/ Prints: ).*/g);
    test(`${page}: example ${index + 1} ${expected ? "prints what it says" : "parses"}`, async (t) => {
      const parsing = transform(text, { loader: lang, format: "esm", logLevel: "silent" });
      await assert.doesNotReject(parsing, text);
      if (expected) assert.deepEqual(await printedBy(t, lang === "js" ? text : (await parsing).code), expected);
    });
  }
}
