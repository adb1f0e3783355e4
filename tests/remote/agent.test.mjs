import assert from "node:assert/strict";
import { test } from "node:test";
import { Agent, ollamaModel, openaiModel } from "pipit-agent";
import {
  begin,
  callDelta,
  calls,
  cutsAfter,
  delta,
  ending,
  event,
  mockServer,
  refuses,
  says,
  streams,
} from "./mock-server.mjs";

const ROOM = { type: "string", enum: ["den", "hall"] };
const BRACKET = '[ACTION: lights.dim, ARGS: {"room": "den"}]';

/** An agent with two tools, and the list of the calls that ran. */
function lightsAgent(model, options) {
  const ran = [];
  const inputSchema = { type: "object", properties: { room: ROOM, level: { type: "integer" } }, required: ["room"] };
  const tools = {
    "lights.dim": { description: "Dim a room.", inputSchema, execute: (args) => ran.push(args) && "dimmed" },
    read_log: { description: "Read the log.", execute: () => "line of the log\n".repeat(2500) },
  };
  return { ran, agent: new Agent({ model, tools, ...options }) };
}

/** Whether OpenAI's strict mode, as documented, would take this schema. */
function isStrict(node, root = true) {
  if (root && (node.type !== "object" || node.anyOf)) return false;
  const names = Object.keys(node.properties ?? {});
  if (node.type === "object" && node.additionalProperties !== false) return false;
  if (!names.every((name) => node.required.includes(name))) return false;
  return [...Object.values(node.properties ?? {}), ...(node.anyOf ?? [])].every((child) => isStrict(child, false));
}

test("native calls run under their real names, and their results go back", async (t) => {
  const { baseURL, requests } = await mockServer(t, calls("lights_dim", { room: "den" }), says("The den is dim."));
  const { agent, ran } = lightsAgent(openaiModel({ baseURL }), { maxSteps: 3 });
  const result = await agent.run("dim the den");
  assert.deepEqual([result.text, result.steps[0].tool, ran], ["The den is dim.", "lights.dim", [{ room: "den" }]]);
  const [asked, answered] = requests[1].body.messages.slice(-2);
  assert.equal(requests[0].body.tools[0].function.name, "lights_dim");
  assert.equal(asked.tool_calls[0].function.name, "lights_dim");
  assert.deepEqual(answered, { role: "tool", content: "dimmed", tool_call_id: asked.tool_calls[0].id });
});

test("a reply that nobody watches is asked for whole, and read whatever its content type", async (t) => {
  const message = { tool_calls: [{ id: "a", function: { name: "lights_dim", arguments: '{"room":"den"}' } }] };
  const { baseURL, requests } = await mockServer(t, (response) =>
    response.end(JSON.stringify({ choices: [{ message }] })),
  );
  const { agent, ran } = lightsAgent(openaiModel({ baseURL }));
  await agent.run("dim the den");
  assert.deepEqual([requests[0].body.stream, ran], [false, [{ room: "den" }]]);
});

test("a strict server takes the schema the first time, and null is read as absent", async (t) => {
  const { baseURL, requests } = await mockServer(t, (response, { response_format: format }) => {
    if (!format.json_schema.strict || !isStrict(format.json_schema.schema))
      return refuses(400, "Invalid schema")(response);
    // A model that then prefers newlines for ever.
    begin(response).write(delta({ content: '{"reply":{"tool":"lights.dim","room":"den","level":null}}' }));
    response.write(delta({ content: "\n" }));
  });
  const { agent, ran } = lightsAgent(openaiModel({ baseURL, structured: true }));
  assert.equal((await agent.run("dim the den")).stop, "action");
  assert.deepEqual([ran, requests.length], [[{ room: "den" }], 1]);
  await requests[0].closed;
});

test("a server that ignores the schema is corrected", async (t) => {
  const reply = (room) => says(JSON.stringify({ reply: { tool: "lights.dim", room } }));
  const { baseURL, requests } = await mockServer(t, reply("attic"), reply("den"));
  const { agent, ran } = lightsAgent(openaiModel({ baseURL, structured: true }));
  await agent.run("dim the den");
  assert.deepEqual(ran, [{ room: "den" }]);
  assert.match(requests[1].body.messages.at(-1).content, /room/);
});

test("a rejected schema turns the run to text, later runs do not send it, and each says so", async (t) => {
  const { baseURL, requests } = await mockServer(t, (response, body) =>
    (body.response_format ? refuses(400, "response_format is not supported") : says(BRACKET))(response),
  );
  const { agent, ran } = lightsAgent(openaiModel({ baseURL, structured: true }));
  for (let i = 0; i < 2; i++) assert.match((await agent.run("dim the den")).warnings[0], /not supported.*no schema/);
  assert.equal(ran.length, 2);
  assert.deepEqual(
    requests.map(({ body }) => "response_format" in body),
    [true, false, false],
  );
});

test("any other 400 fails the run, and the schema is still sent next time", async (t) => {
  const { baseURL, requests } = await mockServer(t, refuses(400, "top_p is out of range"));
  const { agent } = lightsAgent(openaiModel({ baseURL, structured: true }));
  for (let i = 0; i < 2; i++) await assert.rejects(agent.run("dim the den"), { code: "model-failed" });
  assert.deepEqual(
    requests.map(({ body }) => "response_format" in body),
    [true, true],
  );
});

for (const [habit, withPrefill] of Object.entries({
  rejects: refuses(400, "This model does not support assistant message prefill"),
  echoes: says(BRACKET),
  continues: says(BRACKET.slice("[ACTION:".length)),
  ignores: says(`Certainly. ${BRACKET}`),
})) {
  test(`a server without tools that ${habit} a prefill gives one action`, async (t) => {
    const { baseURL, requests } = await mockServer(t, (response, { tools, messages }) => {
      if (tools) return refuses(400, "This model does not support tools")(response);
      (messages.at(-1).role === "assistant" ? withPrefill : says(BRACKET))(response);
    });
    const { agent, ran } = lightsAgent(openaiModel({ baseURL }));
    await agent.run("dim the den");
    assert.deepEqual([ran, requests.length], [[{ room: "den" }], habit === "rejects" ? 3 : 2]);
    requests.length = 0;
    await agent.run("dim the den");
    assert.equal(requests.length, 1);
  });
}

test("a call that the server could not read is a broken reply, of which the model is told", async (t) => {
  const error = {
    message: "Tool call validation failed: missing room",
    code: "tool_use_failed",
    failed_generation: "{",
  };
  const { baseURL, requests } = await mockServer(
    t,
    refuses(400, error),
    streams(event({ error })),
    calls("lights_dim", { room: "den" }),
  );
  const { agent, ran } = lightsAgent(openaiModel({ baseURL, maxRetries: 0 }));
  const { steps } = await agent.run("dim the den");
  assert.deepEqual([ran, steps[0].attempts.length], [[{ room: "den" }], 2]);
  assert.match(requests[2].body.messages.at(-1).content, /missing room/);
});

test("arguments that follow a placeholder, or repeat themselves, make one call", async (t) => {
  const piece = (text) =>
    delta({ tool_calls: [{ index: 0, id: "a", function: { name: "lights_dim", arguments: text } }] });
  for (const pieces of [
    ["{}", '{"room":', '"den"}'],
    ['{"ro', '{"room":"d', '{"room":"den"}'],
    ['{"room":"den"}', '{"room":"den"}'],
  ]) {
    const { baseURL } = await mockServer(t, streams(pieces.map(piece).join("") + ending("tool_calls")));
    const { agent, ran } = lightsAgent(openaiModel({ baseURL }));
    const { steps } = await agent.run("dim the den");
    assert.deepEqual([ran, steps.length], [[{ room: "den" }], 1]);
  }
});

test("a partial reply never runs a tool", async (t) => {
  const named = delta({ tool_calls: [{ index: 0, function: { name: "read_log" } }] });
  const whole = callDelta("lights_dim", { room: "den" });
  for (const reply of [cutsAfter(whole), streams(whole), cutsAfter(delta({ content: BRACKET }))]) {
    const { agent, ran } = lightsAgent(openaiModel({ baseURL: (await mockServer(t, reply)).baseURL, maxRetries: 0 }));
    await assert.rejects(agent.run("dim the den"), { code: "stream-cut", steps: [] });
    assert.deepEqual(ran, []);
  }
  const { baseURL } = await mockServer(t, streams(named + ending("length")));
  const { stop, steps } = await lightsAgent(openaiModel({ baseURL })).agent.run("read the log");
  assert.deepEqual([stop, steps], ["unparsable", []]);
});

test("a failure after a step carries that step", async (t) => {
  const { baseURL } = await mockServer(t, calls("lights_dim", { room: "den" }), refuses(401, "Expired"));
  const error = await lightsAgent(openaiModel({ baseURL }), { maxSteps: 3 })
    .agent.run("dim the den")
    .catch((it) => it);
  assert.deepEqual([error.code, error.steps.map(({ tool }) => tool)], ["unauthorized", ["lights.dim"]]);
});

test("Ollama is sent its context size, and a long result is trimmed while the task stays", async (t) => {
  const replies = (call) => streams(JSON.stringify({ message: { content: JSON.stringify(call) }, done: true }));
  const { origin, requests } = await mockServer(
    t,
    replies({ tool: "read_log" }),
    replies({ tool: "answer", text: "Quiet." }),
  );
  const { agent } = lightsAgent(ollamaModel({ baseURL: origin, model: "m", contextSize: 4096 }), { maxSteps: 3 });
  assert.equal((await agent.run("what does the log say?")).text, "Quiet.");
  const { options, truncate, messages } = requests[1].body;
  assert.deepEqual([options.num_ctx, truncate], [4096, false]);
  assert.ok(messages.some(({ content }) => content === "what does the log say?"));
  assert.ok(JSON.stringify(messages).length < 4096 * 4);
});

test("a thousand runs at once on one agent each get their own reply", async (t) => {
  const { baseURL } = await mockServer(t, (response, { messages }) => {
    const text = messages.at(-1).content;
    const piece = (members) => delta({ tool_calls: [{ index: 0, function: members }] });
    begin(response).write(piece({ name: "note", arguments: `{"text": "${text}` }));
    setTimeout(() => response.end(piece({ arguments: '"}' }) + ending("tool_calls")), (Number(text) * 7) % 50);
  });
  const agent = new Agent({ model: openaiModel({ baseURL }), tools: { note: { execute: ({ text }) => text } } });
  const prompts = Array.from({ length: 1000 }, (_, i) => String(i));
  const results = await Promise.all(prompts.map((prompt) => agent.run(prompt)));
  assert.deepEqual(
    results.map(({ value }) => value),
    prompts,
  );
});
