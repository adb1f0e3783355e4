// Each job takes a size, and gives the work to time. Models are scripted, so the time is all Pipit's.
import assert from "node:assert/strict";
import { CodingAgent, memoryWorkspace } from "../../dist/bindings/coding/index.js";
import { Agent, Memory, parseReply } from "../../dist/bindings/index.js";
import { scriptedModel } from "../../dist/bindings/testing.js";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const code = (lines) => times(lines / 2, (i) => `def step_${i}(value):\n    return value + ${i}\n`).join("");
const parameters = { type: "object", properties: { text: { type: "string" }, items: { type: "array" } } };
const NOTE = [{ name: "note", parameters }];
const note = (args) => `[ACTION: note, ARGS: ${JSON.stringify(args)}]`;
const tool = { description: "Take a note.", inputSchema: parameters, repeatable: true, execute: () => "Noted." };
const tools = (count) => Object.fromEntries(times(count, (i) => [i ? `note_${i}` : "note", tool]));

const parses = (text, state) => async () => assert.equal((await parseReply(text, NOTE)).state, state);
const acts = (request, options) => async () => {
  const { steps } = await new Agent({ model: () => note({}), tools: tools(5), ...options }).run(request);
  assert.equal(steps.length, options?.maxSteps ?? 1);
};

const codes = (files, name, args) => async () => {
  const model = scriptedModel([{ tool: name, args }, "Done."]);
  const { steps } = await new CodingAgent({ model, workspace: memoryWorkspace(files) }).run("Do it", { write: true });
  if (steps[0].error) throw new Error(steps[0].error);
};
const project = (count) => Object.fromEntries(times(count, (i) => [`part_${i % 50}/file_${i}.py`, code(20)]));
const inFile = (name, args) => (lines) => codes({ "a.py": code(lines) }, name, { path: "a.py", ...args });

const embedder = {
  id: "sines",
  embed: (texts) => texts.map((text) => times(64, (i) => Math.sin((i + 1) * (1 + Number(/\d+/.exec(text)))))),
};
const imports = (lines) => async () => (await Memory.open({ persist: false, embedder })).import(lines);
const example = (i) => JSON.stringify({ prompt: `note number ${i}`, tool: "note", args: { text: `number ${i}` } });

/** By name: the usual size, and the job. */
export const GROWING = {
  "A call, by lines of code in it": [2000, (size) => parses(note({ text: code(size) }), "call")],
  "A call, by items in a list": [2000, (size) => parses(note({ items: times(size, (i) => ({ i })) }), "call")],
  "Chat, by lines of code in it": [2000, (size) => parses(`Like this:\n\`\`\`\n${code(size)}\`\`\``, "chat")],
  "An action, by words in the request": [4000, (size) => acts("word ".repeat(size))],
  "A new agent's action, by tools": [50, (size) => acts("Take a note", { tools: tools(size) })],
  "A run, by steps": [20, (size) => acts("Take notes", { maxSteps: size })],
  "Importing, by examples": [1000, (size) => imports(times(size, example).join("\n"))],
  "`list_files`, by files": [2000, (size) => codes(project(size), "list_files")],
  "`grep`, by files": [2000, (size) => codes(project(size), "grep", { pattern: "step_\\d+x" })],
  "`read_file`, by lines": [2000, inFile("read_file", { start_line: 1000 })],
  "`edit_file`, by lines": [2000, inFile("edit_file", { old: "def step_70(value):", new: "def seventy(value):" })],
  "`edit_file` with a loose match, by lines": [
    2000,
    inFile("edit_file", { old: "def  step_70(value):", new: "def f():" }),
  ],
  "`write_file`, by lines": [2000, (size) => codes({}, "write_file", { path: "a.py", content: code(size) })],
};

const MIB = 2 ** 20;
const isBroken = (text) => async () => {
  throw new Error((await parseReply(text, NOTE)).hint);
};

/** Each gives work that must throw an error which names the limit. */
export const REFUSED = {
  "A reply of 32 MiB": () => isBroken(note({ text: "x".repeat(32 * MIB) })),
  "A value nested a million deep": () => isBroken(`[ACTION: note, ARGS: {"items": ${"[".repeat(MIB)}`),
  "A request of 32 MiB": () => acts("word ".repeat((32 * MIB) / 5)),
  "40,000 tools": () => acts("Take a note", { tools: tools(40_000) }),
  "An example of 32 MiB": () => imports(JSON.stringify({ prompt: "x".repeat(32 * MIB) })),
  "Reading a file of 64 MiB": () => codes({ "a.py": "x".repeat(64 * MIB) }, "read_file", { path: "a.py" }),
  "Writing 4 MiB": () => codes({}, "write_file", { path: "a.py", content: "x".repeat(4 * MIB) }),
};
