import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { parseReply } from "pipit-agent";
import { z } from "zod";

function check(schema, text) {
  const parameters = { type: "object", properties: { text: schema } };
  return parseReply(JSON.stringify({ name: "a", arguments: { text } }), [{ name: "a", parameters }], { repair: false });
}
const matches = async (pattern, text) => (await check({ type: "string", pattern }, text)).state === "call";

test("a pattern matches what JavaScript's does", async () => {
  const { pattern } = fc.letrec((tie) => ({
    atom: fc.oneof(
      { maxDepth: 3, depthIdentifier: "pattern" },
      fc.constantFrom(
        "a",
        "b",
        "я",
        "😀",
        ".",
        "[a1]",
        "[^b\\]]",
        "\\d",
        "\\W",
        "\\s",
        "\\p{L}",
        "\\x61",
        "\\uD83D\\uDE00",
        "\\cJ",
        "[]",
      ),
      fc.tuple(fc.constantFrom("(", "(?:"), tie("pattern")).map(([opening, inner]) => `${opening}${inner})`),
    ),
    term: fc.oneof(
      { maxDepth: 3, depthIdentifier: "pattern" },
      fc
        .tuple(tie("atom"), fc.constantFrom("", "", "*", "+?", "?", "{2}", "{0,3}", "{2,}", "{1,9}"))
        .map((it) => it.join("")),
      fc.constantFrom("^", "$", "\\b", "\\B"),
      fc.tuple(fc.constantFrom("=", "!", "<=", "<!"), tie("pattern")).map(([kind, inner]) => `(?${kind}${inner})`),
    ),
    pattern: fc
      .array(fc.array(tie("term"), { maxLength: 3 }), { minLength: 1, maxLength: 2 })
      .map((choices) => choices.map((terms) => terms.join("")).join("|")),
  }));
  const texts = fc.string({ unit: fc.constantFrom("a", "a", "b", "1", " ", "\n", "я", "😀"), maxLength: 6 });
  const agrees = async (source, text) => {
    // V8 would also begin a match between the halves of a surrogate pair, which the standard does not.
    assert.equal(await matches(source, text), new RegExp(`^[^]*?(?:${source})`, "u").test(text));
    assert.equal(await matches(`^(?:${source})$`, text), new RegExp(`^(?:${source})$`, "u").test(text));
  };
  await fc.assert(fc.asyncProperty(pattern, texts, agrees), { seed: 1, numRuns: 2000 });
});

test("zod's formats, lookaheads included, and patterns in the old syntax are checked", async () => {
  for (const [schema, good, bad] of [
    [z.email(), "a.b@example.com", "a..b@example.com"],
    [z.hostname(), "example.com", "-a.com"],
    [z.iso.duration(), "PT1H30M", "PT"],
    [z.iso.datetime(), "2024-02-29T10:00:00Z", "2023-02-29T10:00:00Z"],
    [z.ipv6(), "::1", ":::"],
  ]) {
    const { pattern } = z.toJSONSchema(schema);
    assert.deepEqual([await matches(pattern, good), await matches(pattern, bad)], [true, false], pattern);
  }
  assert.ok(await matches("^(?<name>[\\w-.]+)\\-{x}[^\\w-.]$", "a-b-{x}😀"));
});

test("patterns that backtrack are judged at once, also on long texts", { timeout: 30_000 }, async () => {
  const long = "a".repeat(100_000);
  for (const pattern of [
    "^([a-z0-9]+-?)+$",
    "^(?=(a*)*$)",
    "^(a|aa)+$",
    "^.{1,1000000}a$",
    `^${"(|)".repeat(60)}a+$`,
  ]) {
    assert.equal(await matches(pattern, long), true, pattern);
    assert.match((await check({ pattern }, `${long}!`)).hint, /must match/, pattern);
  }
});

test("a match that would be too much work is refused, also under `not`", async () => {
  const pattern = "((a{900}){900}){900}";
  for (const schema of [{ pattern }, { not: { pattern } }]) {
    assert.match((await check(schema, "a".repeat(1000))).hint, /too complex/);
  }
});

test("a pattern that cannot be run is refused with the reason", async () => {
  await assert.rejects(matches("(a)\\1", "aa"), { code: "invalid-schema", message: /without a backreference/ });
  await assert.rejects(matches("[b-a]", "a"), { code: "invalid-schema", message: /JavaScript regular expression/ });
});
