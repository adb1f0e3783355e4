import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { parseReply } from "pipit-agent";
import { z } from "zod";

const toolWith = (properties) => [{ name: "t", parameters: { type: "object", properties } }];
const call = (args) => `[ACTION: t, ARGS: ${JSON.stringify(args)}]`;

test("a reply is a call, chat or broken", async () => {
  const tools = [{ name: "get_status", description: "Check the server." }];
  const slip = "I will run it: [ACTION: get_status ARGS: {}";
  assert.deepEqual(await parseReply(slip, tools), {
    state: "call",
    calls: [{ tool: "get_status", args: {} }],
    text: "",
    thought: "I will run it:",
    repairs: ["added a missing comma", "added a missing ]"],
    hint: "",
  });
  assert.equal((await parseReply(slip, tools, { repair: false })).state, "broken");
  assert.match((await parseReply("Action: get_status", tools, { cutOff: true })).hint, /cut off/);
  assert.equal((await parseReply("Привет \ud83c", tools)).state, "chat");
});

test("any JSON value crosses the boundary unchanged", async () => {
  const isExact = (value) => !/\d{16}/.test(JSON.stringify(value));
  const values = fc.jsonValue({ stringUnit: "binary" }).filter(isExact);
  const arrives = async (value) => {
    const { calls, repairs } = await parseReply(call({ value }), [{ name: "t" }]);
    assert.equal(JSON.stringify(calls[0].args), JSON.stringify({ value }));
    assert.deepEqual(repairs, []);
  };
  await fc.assert(fc.asyncProperty(values, arrives), { seed: 1, numRuns: 500 });
});

test("a megabyte of content arrives whole", async () => {
  const content = 'print("héllo\\n")\n'.repeat(60_000);
  const { calls } = await parseReply(call({ content }), toolWith({ content: { type: "string" } }));
  assert.equal(calls[0].args.content, content);
});

test("patterns are JavaScript's, with or without the u flag", async () => {
  const tools = toolWith({ word: { pattern: "^\\p{L}+$" }, code: { pattern: "^a\\-\\d$" } });
  assert.equal((await parseReply(call({ word: "привет", code: "a-1" }), tools)).state, "call");
  assert.match((await parseReply(call({ word: "a\u0000b" }), tools)).hint, /"word" must match the pattern/);
  await assert.rejects(parseReply("", toolWith({ word: { pattern: "(" } })), { code: "invalid-schema" });
});

test("what zod emits is honoured, in each dialect", async () => {
  const folder = z.object({
    name: z.string(),
    get folders() {
      return z.array(folder);
    },
  });
  const schema = z.object({
    email: z.email(),
    count: z.int().positive().default(1),
    point: z.tuple([z.number(), z.number()]),
    shape: z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("dot") }),
      z.object({ kind: z.literal("disc"), radius: z.number() }),
    ]),
    labels: z.record(z.string(), z.boolean()).nullable(),
    folder,
  });
  const args = {
    email: "ada@example.com",
    point: [1, 2],
    shape: { kind: "disc", radius: 3 },
    labels: null,
    folder: { name: "a", folders: [{ name: "b", folders: [] }] },
  };
  for (const target of ["draft-2020-12", "draft-7", "draft-4", "openapi-3.0"]) {
    const tools = [{ name: "t", parameters: z.toJSONSchema(schema, { target, io: "input" }) }];
    const loose = { ...args, count: null, shape: { kind: "disc", radius: "3" } };
    assert.deepEqual((await parseReply(call(loose), tools)).calls, [{ tool: "t", args }], target);
    const { hint } = await parseReply(call({ ...args, email: "ada", count: 0 }), tools);
    assert.match(hint, /"email" must have the format "email".*"count" must be more than 0/, target);
  }
});

test("bad input is a clear error, and the next reply is read", async () => {
  await assert.rejects(parseReply(undefined, []), { name: "PipitError", code: "invalid-option" });
  await assert.rejects(parseReply("", [{}]), { code: "invalid-tool" });
  await assert.rejects(parseReply("", toolWith({ a: { type: "text" } })), {
    code: "invalid-schema",
    message: /tool "t".*#\/properties\/a/,
  });
  assert.equal((await parseReply("Hello")).text, "Hello");
});
