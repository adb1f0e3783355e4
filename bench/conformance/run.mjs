// JSONTestSuite's valid texts through the reply parser, and the JSON Schema Test Suite through the checker.
import { unwrap } from "../../dist/bindings/boundary.js";
import { core as coreModule } from "../../dist/bindings/core.js";
import { parseReply } from "../../dist/bindings/parse-reply.js";
import { readData, suiteOptions } from "../lib/options.mjs";
import { printTable } from "../lib/stats.mjs";

const { data } = suiteOptions();
const core = await coreModule().instantiate();

/** The text is an argument's value, and must arrive as `JSON.parse` reads it, with no repair. */
async function readsJson({ text }) {
  const { calls } = await parseReply(`[ACTION: take, ARGS: {"value": ${text}}]`, [{ name: "take" }], { repair: false });
  return calls.length === 1 && JSON.stringify(calls[0].args.value) === JSON.stringify(JSON.parse(text));
}

// Tools' arguments are always objects and follow stricter rules, so the standard's verdict comes from the core itself.
function judges({ schema, data, valid }) {
  return (unwrap(core.checkSchema(JSON.stringify(schema), JSON.stringify(data))).length === 0) === valid;
}

async function row(suite, file, passes) {
  const cases = readData(data, `conformance/${file}`);
  const counts = { passed: 0, failed: 0, refused: 0 };
  for (const item of cases) {
    const outcome = await Promise.resolve(item)
      .then(passes)
      .then(
        (passed) => (passed ? "passed" : "failed"),
        (error) => (error.code === "invalid-schema" ? "refused" : Promise.reject(error)),
      );
    counts[outcome]++;
    if (outcome !== "passed") console.log(`${outcome}: ${item.name ?? item.id}`);
  }
  if (counts.failed > 0) process.exitCode = 1;
  return { suite, cases: cases.length, ...counts };
}

printTable("Conformance", [
  await row("JSON texts", "json-accept.jsonl", readsJson),
  await row("JSON Schema 2020-12", "json-schema.jsonl", judges),
]);
