// CPU time of `parseReply`, on ordinary replies and on ones made to slow it down.
import { parseReply } from "../../dist/bindings/parse-reply.js";
import { printTable } from "../lib/stats.mjs";

const text = { type: "string", description: "Some text." };
const properties = { path: text, content: text, level: { type: "integer", minimum: 0 }, mode: { enum: ["a", "b"] } };
const tools = Array.from({ length: 20 }, (_, index) => ({
  name: `tool${index}`,
  description: "Does one thing well.",
  parameters: { type: "object", properties, required: ["path"] },
}));

async function milliseconds(reply, runs) {
  const start = process.cpuUsage();
  for (let run = 0; run < runs; run++) await parseReply(reply, tools);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / runs;
}

const fill = (unit, bytes) => unit.repeat(Math.ceil(bytes / unit.length));
const write = (content) => JSON.stringify({ tool: "tool7", path: "a.py", content });
const MEBIBYTE = 1 << 20;
const SLOW_UNITS = [
  ...["{", "{a", '{"a":', "{“", "{a/*", "[{", "[", "a(", "tool1(", "tool1() ", "tool1(a) x ", "```\n", "Action:\n"],
  ...[
    "<think>",
    "<think></think>",
    "</think>",
    "[ACTION ",
    '{"tool":"tool1"} x ',
    "Action: tool1 {/*\n</think>\n",
    " ",
  ],
];

export async function printSpeed() {
  const ordinary = [
    ["A call", '[ACTION: tool7, ARGS: {"path": "a.py", "level": 3}]', 1000],
    ["A call that needs repair", "[ACTION: tool7 ARGS: {path: 'a.py', level: '3',}", 1000],
    ["A call with 1 MiB of code", write(fill('print("hello")\n', MEBIBYTE)), 5],
    ["1 MiB of chat with code", fill("Try this: if (a[0] < 2) { send(a); }\n", MEBIBYTE), 5],
  ];
  const rows = [];
  for (const [reply, body, runs] of ordinary) {
    await milliseconds(body, runs);
    rows.push({ reply, "CPU ms": (await milliseconds(body, runs)).toFixed(2) });
  }
  for (const bytes of [MEBIBYTE / 4, MEBIBYTE]) {
    let worst = { time: 0 };
    for (const unit of SLOW_UNITS) {
      const time = await milliseconds(fill(unit, bytes), 1);
      if (time > worst.time) worst = { unit, time };
    }
    const reply = `Slowest of ${SLOW_UNITS.length} hostile texts, ${bytes / 1024} KiB (${JSON.stringify(worst.unit)})`;
    rows.push({ reply, "CPU ms": worst.time.toFixed(0) });
  }
  printTable("One parseReply, which also reads and checks its 20 tools", rows);
}
