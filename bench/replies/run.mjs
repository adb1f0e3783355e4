// How published replies of small models are read, with no model call. `--show` prints each disagreement.
import { isDeepStrictEqual } from "node:util";
import { parseReply } from "../../dist/bindings/parse-reply.js";
import { readData, suiteOptions } from "../lib/options.mjs";
import { percent, printTable } from "../lib/stats.mjs";
import { printSpeed } from "./speed.mjs";

const options = suiteOptions({ show: { type: "boolean" } });
const cases = new Map(readData(options.data, "calls/bfcl.jsonl").map((item) => [item.id, item]));

async function read(replies) {
  const results = [];
  for (const reply of replies) results.push({ ...reply, parsed: await parseReply(reply.text, reply.tools) });
  return results;
}

function row(name, results, isExpected) {
  const count = (state) => results.filter(({ parsed }) => parsed.state === state).length;
  const others = results.filter((result) => !isExpected(result));
  if (options.show) {
    for (const { id, text, parsed } of others) console.log(JSON.stringify([name, id, parsed.state, parsed.hint, text]));
  }
  return {
    replies: name,
    count: results.length,
    call: count("call"),
    chat: count("chat"),
    broken: count("broken"),
    "as expected": percent(results.length - others.length, results.length),
  };
}

const bfcl = await read(
  readData(options.data, "replies/bfcl.jsonl").map((reply) => {
    const { tools, answer } = cases.get(reply.case);
    return { ...reply, tools, answer };
  }),
);
const mixed = await read(readData(options.data, "replies/mixed.jsonl"));

const isCall = ({ parsed }) => parsed.state === "call";
const isNoCall = (result) => !isCall(result);
const agrees = ({ parsed, calls }) => isDeepStrictEqual(parsed.calls, calls);
const answered = (form) => bfcl.filter((reply) => reply.form === form && reply.answer);
const labelled = (label) => mixed.filter((reply) => reply.label === label);
// These two prompts ask for a list of the tools and for a script.
const needsNoTool = mixed.filter(({ id }) => /^agent-bench\/.*\/P[59]\//.test(id));

printTable("Expected: a valid call", [
  row("BFCL, loosely written, case has an answer", answered("other"), isCall),
  row("BFCL, strict Python, case has an answer", answered("python"), isCall),
]);
printTable("Expected: the same calls as the label", [
  row("Labelled by their authors", labelled("author"), agrees),
  row("Labelled by another parser", labelled("parser"), agrees),
]);
printTable("Expected: no call (a model that did call counts against it)", [
  row("Prompts that need no tool", needsNoTool, isNoCall),
  row(
    "Another parser found no call",
    labelled("parser").filter(({ calls }) => calls.length === 0),
    isNoCall,
  ),
]);
await printSpeed();
