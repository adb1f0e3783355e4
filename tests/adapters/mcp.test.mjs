import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { Agent } from "pipit-agent";
import { mcpTools } from "pipit-agent/adapters";
import { z } from "zod";

const ABOUT = { name: "test", version: "1" };
const text = (value) => ({ type: "text", text: value });

async function connect(context, server) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client(ABOUT);
  await Promise.all([server.connect(far), client.connect(near)]);
  context.after(() => client.close());
  return client;
}

/** A server whose list has these pages, by cursor. */
function pagedServer(pages) {
  const server = new Server(ABOUT, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
    const [name, nextCursor] = pages.get(params?.cursor);
    return { tools: [{ name, inputSchema: { type: "object" } }], nextCursor };
  });
  return server;
}

test("an agent calls a server's tools, and sees their results and failures", async (t) => {
  const server = new McpServer(ABOUT);
  const sum = { inputSchema: { a: z.number(), b: z.number() }, outputSchema: { sum: z.number() } };
  server.registerTool("math.add", sum, ({ a, b }) => ({ content: [], structuredContent: { sum: a + b } }));
  server.registerTool("photo", {}, () => ({
    content: [text("A cat"), { type: "image", data: "AAAA", mimeType: "image/png" }],
  }));
  server.registerTool("jam", {}, () => ({ content: [text("Out of paper")], isError: true }));
  server.registerTool("wipe", { annotations: { destructiveHint: true } }, () => ({ content: [text("Gone")] }));
  const agent = new Agent({ tools: await mcpTools(await connect(t, server), { prefix: "my_" }) });
  const run = (reply, options) => agent.run("do it", { model: () => reply, ...options });

  assert.deepEqual((await run('[ACTION: my_math.add, ARGS: {"a": "2", "b": 3}]')).value, { sum: 5 });
  assert.equal((await run("[ACTION: my_photo]")).value, "A cat\n[image: image/png]");
  const jammed = await run("[ACTION: my_jam]");
  assert.deepEqual([jammed.stop, jammed.steps[0].error], ["tool-error", "Out of paper"]);
  assert.equal((await run("[ACTION: my_wipe]")).stop, "denied");
  assert.equal((await run("[ACTION: my_wipe]", { approve: () => true })).value, "Gone");
});

test("aborting a run cancels the call on the server", async (t) => {
  const server = new McpServer(ABOUT);
  const controller = new AbortController();
  const cancelled = new Promise((resolve) => {
    server.registerTool("slow", {}, ({ signal }) => {
      signal.addEventListener("abort", resolve);
      controller.abort();
      return new Promise(() => {});
    });
  });
  const agent = new Agent({ model: () => "[ACTION: slow]", tools: await mcpTools(await connect(t, server)) });
  await assert.rejects(agent.run("do it", { signal: controller.signal }), { name: "AbortError" });
  await cancelled;
});

test("every page is listed, through an empty cursor too", async (t) => {
  const pages = new Map([
    [undefined, ["a", ""]],
    ["", ["b", "last"]],
    ["last", ["__proto__"]],
  ]);
  assert.deepEqual(Object.keys(await mcpTools(await connect(t, pagedServer(pages)))), ["a", "b", "__proto__"]);
});

test("a list that goes round in a circle, and a client that is not connected, are errors", async (t) => {
  const pages = new Map([
    [undefined, ["a", "x"]],
    ["x", ["b", "x"]],
  ]);
  await assert.rejects(mcpTools(await connect(t, pagedServer(pages))), { code: "limit" });
  await assert.rejects(mcpTools(new Client(ABOUT)), { code: "connection-failed", message: /connected/ });
});
