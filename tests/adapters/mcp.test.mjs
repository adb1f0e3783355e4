import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport as InMemoryTransport1 } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer as McpServer1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler, InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import { Agent, parseReply } from "pipit-agent";
import { mcpTools } from "pipit-agent/adapters";
import { scriptedModel } from "pipit-agent/testing";
import { z } from "zod";

const ABOUT = { name: "test", version: "1" };
const SAFE = { annotations: { readOnlyHint: true } };
const text = (value) => ({ type: "text", text: value });

/** Each of these connects a client to a server that `equip` has been given. */
const linked = (ClientType, ServerType, Transport) => async (context, equip) => {
  const [near, far] = Transport.createLinkedPair();
  const [client, server] = [new ClientType(ABOUT), new ServerType(ABOUT, { capabilities: { tools: {} } })];
  equip(server);
  await Promise.all([server.connect(far), client.connect(near)]);
  context.after(() => client.close());
  return client;
};
const version1 = linked(Client1, McpServer1, InMemoryTransport1);
const version2 = linked(Client, McpServer, InMemoryTransport);

async function stateless(context, equip) {
  const handler = createMcpHandler(() => {
    const server = new McpServer(ABOUT);
    equip(server);
    return server;
  });
  const client = new Client(ABOUT, { versionNegotiation: { mode: "auto" } });
  const fetch = (url, init) => handler.fetch(new Request(url, init));
  await client.connect(new StreamableHTTPClientTransport(new URL("http://127.0.0.1/mcp"), { fetch }));
  context.after(() => client.close());
  assert.equal(client.getProtocolEra(), "modern");
  return client;
}

/** A server whose list has these pages, by cursor. */
const paged = (context, pages) =>
  version1(context, ({ server }) =>
    server.setRequestHandler(ListToolsRequestSchema, ({ params }) => pages.get(params?.cursor)),
  );
const page = (name, nextCursor) => ({ tools: [{ name, inputSchema: { type: "object" } }], nextCursor });

for (const [version, connect] of [
  ["client 1", version1],
  ["client 2", version2],
  ["client 2 over stateless HTTP", stateless],
]) {
  describe(version, () => {
    test("an agent calls a server's tools, and sees their results and failures", async (t) => {
      const client = await connect(t, (server) => {
        const sum = {
          inputSchema: z.object({ a: z.number(), b: z.number() }),
          outputSchema: z.object({ sum: z.number() }),
        };
        server.registerTool("math.add", { ...sum, ...SAFE }, ({ a, b }) => ({
          content: [text(`{ "sum": ${a + b} }`)],
          structuredContent: { sum: a + b },
        }));
        server.registerTool("notes", SAFE, () => ({ content: [text("Code 4417")], structuredContent: { file: "a" } }));
        server.registerTool("photo", SAFE, () => ({
          content: [text("A cat"), { type: "image", data: "AAAA", mimeType: "image/png" }],
        }));
        server.registerTool("jam", SAFE, () => ({ content: [text("Out of paper")], isError: true }));
      });
      const agent = new Agent({ tools: await mcpTools(client, { prefix: "my_" }) });
      /** What the app gets, and what the model is told. */
      const outcome = async (tool, args) => {
        const session = agent.session();
        const { value } = await session.run("do it", { model: scriptedModel([{ tool, args }]) });
        return [value, session.turns[0].calls[0].result];
      };
      assert.deepEqual(await outcome("my_math.add", { a: "2", b: 3 }), [{ sum: 5 }, '{"sum":5}']);
      assert.deepEqual(await outcome("my_notes"), [{ file: "a" }, 'Code 4417\n{"file":"a"}']);
      assert.deepEqual(await outcome("my_photo"), Array(2).fill("A cat\n[image: image/png]"));
      assert.deepEqual(await outcome("my_jam"), [undefined, "Error: Out of paper"]);
    });

    test("a tool needs approval unless it is marked as harmless", async (t) => {
      const hints = {
        bare: undefined,
        titled: { title: "A" },
        wipe: { destructiveHint: true },
        add: { destructiveHint: false },
        read: { readOnlyHint: true },
      };
      const ran = [];
      const client = await connect(t, (server) => {
        for (const [name, annotations] of Object.entries(hints)) {
          server.registerTool(name, { annotations }, () => ran.push(name) && { content: [] });
        }
      });
      const agent = new Agent({ tools: await mcpTools(client) });
      for (const name of Object.keys(hints)) await agent.run("do it", { model: () => `[ACTION: ${name}]` });
      await agent.run("do it", { model: () => "[ACTION: bare]", approve: () => true });
      assert.deepEqual(ran, ["add", "read", "bare"]);
    });

    for (const cause of ["an abort", "a timeout"]) {
      test(`${cause} cancels the call on the server`, { timeout: 20_000 }, async (t) => {
        const controller = new AbortController();
        let onCancel;
        const cancelled = new Promise((resolve) => (onCancel = resolve));
        const client = await connect(t, (server) =>
          server.registerTool("slow", SAFE, (context) => {
            (context.signal ?? context.mcpReq.signal).addEventListener("abort", onCancel);
            if (cause === "an abort") controller.abort();
            return new Promise(() => {});
          }),
        );
        const tools = await mcpTools(client, { timeout: cause === "a timeout" ? 300 : undefined });
        const run = new Agent({ model: () => "[ACTION: slow]", tools }).run("do it", { signal: controller.signal });
        if (cause === "an abort") await assert.rejects(run, { name: "AbortError" });
        else assert.match((await run).steps[0].error, /timed out/i);
        await cancelled;
      });
    }
  });
}

test("a schema that cannot be checked whole is reported, and the rest of it and the other tools still hold", async (t) => {
  const object = (properties, more) => ({ type: "object", properties, ...more });
  const twice = { type: "string", pattern: "^(a)\\1$" };
  const schemas = {
    plain: object({ n: { type: "integer" } }),
    noted: object({ n: { type: "integer", optional: true } }),
    remote: object({ n: { type: "integer" }, to: { $ref: "https://example.com/a.json" } }),
    either: object({ n: { type: "integer" }, to: { oneOf: [twice, { const: "b" }], not: { pattern: "(c)\\1" } } }),
    keyed: object({ n: { type: "integer" } }, { patternProperties: { "^t(o)\\1?": {} }, additionalProperties: false }),
    "bad name": object({}),
  };
  const listed = Object.entries(schemas).map(([name, inputSchema]) => ({ name, inputSchema }));
  const warnings = {};
  const onWarning = (message, { name }) => (warnings[name] = message);
  const tools = await mcpTools(await paged(t, new Map([[undefined, { tools: listed }]])), { onWarning });

  assert.deepEqual(Object.keys(warnings), ["noted", "remote", "either", "keyed", "bad name"]);
  assert.match(warnings.noted, /"noted".*in part.*"optional" at #\/properties\/n/);
  assert.match(warnings["bad name"], /left out/);
  const definitions = Object.entries(tools).map(([name, { inputSchema }]) => ({ name, parameters: inputSchema }));
  const stateOf = async (name, args) =>
    (await parseReply(JSON.stringify({ name, arguments: args }), definitions)).state;
  for (const name of ["plain", "noted", "remote", "either", "keyed"]) {
    assert.deepEqual([await stateOf(name, { n: 1 }), await stateOf(name, { n: "x" })], ["call", "broken"], name);
  }
  for (const name of ["remote", "either", "keyed"]) assert.equal(await stateOf(name, { to: "b" }), "call", name);
});

test("every page is listed, through an empty cursor too", async (t) => {
  const pages = new Map([
    [undefined, page("a", "")],
    ["", page("b", "last")],
    ["last", page("__proto__")],
  ]);
  assert.deepEqual(Object.keys(await mcpTools(await paged(t, pages))), ["a", "b", "__proto__"]);
});

test("a list that goes round in a circle, and a client that is not connected, are errors", async (t) => {
  const pages = new Map([
    [undefined, page("a", "x")],
    ["x", page("b", "x")],
  ]);
  await assert.rejects(mcpTools(await paged(t, pages)), { code: "limit" });
  for (const ClientType of [Client1, Client]) {
    await assert.rejects(mcpTools(new ClientType(ABOUT)), { code: "connection-failed", message: /connected/ });
  }
});
