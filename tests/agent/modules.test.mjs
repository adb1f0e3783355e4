// Which WebAssembly an agent loads. The tests share a process, and so run in this order.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Agent, parseReply, setWasmSources } from "../../dist/bindings/index.js";

const fileOf = (name) => new URL(`../../dist/wasm/${name}.wasm`, import.meta.url);
const tools = { lock: { description: "Lock the door.", execute: () => "Locked." } };
const model = () => "[ACTION: lock, ARGS: {}]";
const memory = { recall: async () => ({ examples: [] }), learn: async () => {} };

test("the pipeline is not linked into core", () => {
  const [light, whole] = ["core", "core-deciding"].map((name) => gzipSync(readFileSync(fileOf(name))).length);
  assert.ok(light < 0.75 * whole, `core is ${light} bytes, and core-deciding ${whole}.`);
});

test("a model that has the last word needs only core, and a memory needs core-deciding", async () => {
  setWasmSources({ "core-deciding": fileOf("absent") });
  assert.equal((await new Agent({ model, tools }).run("lock up")).value, "Locked.");
  await assert.rejects(new Agent({ model, tools, memory }).run("lock up"), { code: "wasm-load-failed" });
});

test("core-deciding then does all that core did", async () => {
  setWasmSources({ "core-deciding": fileOf("core-deciding") });
  assert.equal((await new Agent({ model, tools, memory }).run("lock up")).value, "Locked.");
  assert.equal((await new Agent({ model, tools }).run("lock up")).value, "Locked.");
  assert.equal((await parseReply("Hello.")).state, "chat");
});

test("words are read with the host's Unicode tables", async () => {
  const labels = { pl: { lock: "łańcuch" } };
  const agent = new Agent({ model, labels, lang: "pl", tools: { lock: { execute: () => 2 } } });
  assert.match((await agent.run("zamknij")).text, /^Łańcuch/);
});
