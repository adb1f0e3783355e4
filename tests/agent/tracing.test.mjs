import assert from "node:assert/strict";
import { test } from "node:test";
import { context, SpanKind, SpanStatusCode } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import * as conventions from "@opentelemetry/semantic-conventions/incubating";
import { home } from "./home.mjs";

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

/** The spans of a run in which every text holds the word "secret", in the order that they ended. */
async function spansOf(options, last = { text: "A secret answer.", usage: { promptTokens: 9, newTokens: 4 } }) {
  const exporter = new InMemorySpanExporter();
  const tracer = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] }).getTracer("app");
  const tools = {
    read_note: { execute: () => tracer.startActiveSpan("query", (span) => span.end() ?? "a secret result") },
    burn_note: { execute: () => Promise.reject(new RangeError("a secret failure")) },
  };
  const script = [{ tool: "read_note", args: { title: "secret" } }, { tool: "burn_note" }, last];
  const { agent } = home(script, { tools, tracer, traits: { name: "tiny" }, maxSteps: 5, ...options });
  await agent.run("a secret request", { context: "a secret fact" }).catch(() => {});
  return exporter.getFinishedSpans();
}

test("a run's model calls and tools are its children, and a tool's own spans are the tool's", async () => {
  const spans = await spansOf();
  const parentOf = ({ parentSpanContext }) => spans.find((it) => it.spanContext().spanId === parentSpanContext?.spanId);
  assert.deepEqual(
    spans.map((span) => [span.name, parentOf(span)?.name]),
    [
      ["chat tiny", "invoke_agent"],
      ["query", "execute_tool read_note"],
      ["execute_tool read_note", "invoke_agent"],
      ["chat tiny", "invoke_agent"],
      ["execute_tool burn_note", "invoke_agent"],
      ["chat tiny", "invoke_agent"],
      ["invoke_agent", undefined],
    ],
  );
  const [failed, chat, run] = spans.slice(-3);
  assert.deepEqual([failed.status.code, failed.attributes["error.type"]], [SpanStatusCode.ERROR, "RangeError"]);
  assert.deepEqual([chat.kind, chat.attributes["gen_ai.usage.input_tokens"]], [SpanKind.CLIENT, 9]);
  assert.deepEqual([run.attributes["pipit.stop"], run.attributes["gen_ai.usage.output_tokens"]], ["answer", 4]);
});

test("no span holds a user's text unless the app asks, and the names are the conventions'", async () => {
  const exported = (spans) =>
    JSON.stringify(spans.map(({ attributes, status, events }) => [attributes, status, events]));
  const failing = await spansOf({}, new Error("a secret outage"));
  assert.equal(failing.at(-1).attributes["error.type"], "model-failed");
  assert.doesNotMatch(exported([...(await spansOf()), ...failing]), /secret/);

  const full = await spansOf({ traceContent: true });
  for (const what of ["request", "result", "failure", "answer"]) assert.match(exported(full), RegExp(`secret ${what}`));
  const known = new Set(Object.values(conventions));
  const names = full.flatMap(({ attributes }) => Object.keys(attributes));
  assert.deepEqual(
    names.filter((name) => !known.has(name) && !name.startsWith("pipit.")),
    [],
  );
});
