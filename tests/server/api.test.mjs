import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { createParser } from "eventsource-parser";
import * as fc from "fast-check";
import { PipitError } from "pipit-agent";
import { CodingAgent, memoryWorkspace } from "pipit-agent/coding";
import { serve } from "pipit-agent/node";
import { scriptedModel } from "pipit-agent/testing";
import { BROKEN_CALC, fakeRunner } from "../coding/projects.mjs";
import { edit, finish, read, textAt, write } from "../support/workspace-suite.mjs";

const RUN = "/api/agent/run";
const globals = [Request, Response];

/** A server, and a client that holds each reply of a run against the description that the server itself gives. */
async function start(context, script, { workspace = memoryWorkspace(BROKEN_CALC), settings, ...options } = {}) {
  const model = Array.isArray(script) ? scriptedModel(script) : script;
  const server = await serve({ agent: new CodingAgent({ workspace, model, ...settings }), port: 0, ...options });
  context.after(() => server.close());
  const openapi = await (await fetch(`${server.url}/openapi.json`)).json();
  const ajv = new Ajv({ strict: false }).addSchema(openapi, "api");
  const fits = ({ $ref }, value) => ajv.validate(`api${$ref}`, value);
  const described = (schema, data) => {
    assert.ok(fits(schema, JSON.parse(data)), `${ajv.errorsText()}: ${data}`);
    return JSON.parse(data);
  };

  function open(body, { path = RUN, method = "POST", headers } = {}) {
    const usual = { authorization: `Bearer ${server.token}`, "content-type": "application/json" };
    const outgoing = request(server.url + path, { method, agent: false, headers: { ...usual, ...headers } });
    outgoing.on("error", () => {});
    return outgoing.end(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  }

  async function send(body, options = {}) {
    const [response] = await once(open(body, options), "response");
    const [status, type, data] = [response.statusCode, response.headers["content-type"], await text(response)];
    if (options.path || options.method) return { status, ...JSON.parse(data) };
    const content = openapi.paths[RUN].post.responses[status].content[type];
    if (type === "application/json") return { status, ...described(content.schema, data) };
    const events = [];
    const onEvent = ({ event, data }) => events.push([event, described(content["x-events"][event], data)]);
    createParser({ onEvent }).feed(data);
    return { status, events };
  }
  const requestFits = (body) => fits(openapi.paths[RUN].post.requestBody.content["application/json"].schema, body);
  return { server, model, workspace, open, send, requestFits };
}

/** A model whose every reply waits to be given: `asked()` resolves with the next request's `{ reply, signal }`. */
function heldModel() {
  const waiting = [];
  const generate = (request, { signal }) =>
    new Promise((resolve) => {
      const reply = (line) => resolve(scriptedModel([line]).generate(request, {}));
      waiting.push({ reply, signal, task: request.messages[1].content });
    });
  async function asked() {
    while (waiting.length === 0) await new Promise((resolve) => setTimeout(resolve, 5));
    return waiting.shift();
  }
  return { traits: () => ({}), generate, asked, waiting };
}

test("streamed and not, a run gives the same steps, and only the finish that held is final", async (t) => {
  const script = [read("gone.py"), edit("calc.py", "a - b", "a * b"), finish(), edit("calc.py", "a * b", "a + b")];
  const run = async (stream) => {
    const test_add = async (text) => (await text("calc.py")).includes("a + b");
    const workspace = memoryWorkspace(BROKEN_CALC, { tests: fakeRunner(() => workspace, { test_add }) });
    const { send, model } = await start(t, [...script, finish("Fixed 加法.")], { workspace });
    const reply = await send({ task: "Fix the failing test", allow_write: true, context: "Be brief", stream });
    assert.match(model.prompts[0], /Be brief/);
    return reply;
  };
  const { status, ...reply } = await run(false);
  assert.deepEqual(
    [status, reply.success, reply.verification, reply.changed_files],
    [200, true, "passed", ["calc.py"]],
  );
  assert.deepEqual(
    reply.steps.map(({ iteration, tool_name, is_final }) => `${iteration} ${tool_name} ${is_final}`),
    ["1 read_file false", "2 edit_file false", "3 finish false", "4 edit_file false", "5 finish true"],
  );
  assert.match(reply.steps[0].observation, /^Error: /);
  assert.deepEqual((await run(true)).events, [...reply.steps.map((step) => ["step", step]), ["done", reply]]);
  assert.deepEqual([Request, Response], globals);
});

test("bad requests are refused with their cause, and the server keeps serving", async (t) => {
  const { send, model, server } = await start(t, [finish("Fine.")], { allowedHosts: ["Pipit.test"] });
  const task = { task: "Look" };
  const huge = { task: "x".repeat(2 ** 20) };
  for (const [body, options, status, message] of [
    [task, { headers: { authorization: "" } }, 401, /no token/],
    [task, { headers: { authorization: `Bearer ${server.token}x` } }, 401, /token is wrong/],
    [task, { headers: { host: "localhost.other.test" } }, 403, /does not answer to/],
    [task, { headers: { host: "bad host" } }, 400, /Bad request/],
    [task, { headers: { origin: "http://localhost:1" } }, 403, /may not call/],
    [task, { headers: { origin: "null" } }, 403, /may not call/],
    [task, { headers: { "content-type": "text/plain" } }, 415, /application\/json/],
    [task, { method: "PUT" }, 405, /POST/],
    [task, { path: "/api/agent" }, 404, /\/api\/agent\/run/],
    ["", {}, 400, /not JSON/],
    [Buffer.from('{"task":"caf\xe9"}', "latin1"), {}, 400, /UTF-8/],
    ["[".repeat(200_000) + "]".repeat(200_000), {}, 400, /must be an object/],
    [{ context: "x" }, {}, 400, /"task" is missing/],
    [{ ...task, allow_write: "false" }, {}, 400, /"allow_write" must be true or false/],
    [{ ...task, allowWrite: true }, {}, 400, /"allowWrite" is not a field/],
    [huge, { headers: { connection: "keep-alive" } }, 413, /1 MiB/],
    [huge, { headers: { connection: "keep-alive", "transfer-encoding": "chunked" } }, 413, /1 MiB/],
  ]) {
    const reply = await send(body, options);
    assert.match(reply.error.message, message);
    assert.equal(reply.status, status, reply.error.message);
  }
  assert.equal(model.requests.length, 0);
  const headers = { host: "pipit.test:1", origin: "https://pipit.test:1", "transfer-encoding": "chunked" };
  assert.equal((await send('\ufeff{"task": "Look \\ud800"}\r\n', { headers })).final_answer, "Fine.");
});

test("the server accepts exactly the bodies that its description does", async (t) => {
  const { send, requestFits } = await start(t, () => '[ACTION: finish, ARGS: {"answer": "Fine."}]');
  const or = (...usual) => fc.oneof({ arbitrary: fc.constantFrom(...usual), weight: 6 }, fc.jsonValue({ maxDepth: 1 }));
  const fields = { task: or("Look", "a", " "), allow_write: or(true, null), context: or("", null), stream: or(false) };
  const body = fc.record({ ...fields, max_steps: or(0, 1, 1e12, -1, 1.5) }, { requiredKeys: ["task"] });
  const agrees = async (body) => assert.equal((await send(body)).status, requestFits(body) ? 200 : 400);
  await fc.assert(fc.asyncProperty(body, agrees), { seed: 1, numRuns: 80 });
});

test("writing needs the request's word, and a token or the owner's", async (t) => {
  const writes = async (options, allow_write) => {
    const { send, workspace } = await start(t, [write("a.txt", "a"), finish(), finish()], options);
    return [(await send({ task: "Add a", allow_write })).status, await textAt(workspace, "a.txt")];
  };
  assert.deepEqual(await writes({ settings: { write: true } }, undefined), [200, undefined]);
  assert.deepEqual(await writes({ write: false }, true), [403, undefined]);
  assert.deepEqual(await writes({ auth: false }, true), [403, undefined]);
  assert.deepEqual(await writes({ auth: false, write: true }, true), [200, "a"]);
  for (const options of [{ write: "no" }, { token: " " }, { host: "" }]) {
    await assert.rejects(start(t, [], options), { code: "invalid-option" });
  }
});

test("a model's failure says how far the run got", async (t) => {
  const script = (path) => [write(path, "a"), new PipitError("connection-failed", "It is down.")];
  const { send } = await start(t, [...script("a.txt"), ...script("b.txt")]);
  const { status, error, steps, changed_files } = await send({ task: "Add", allow_write: true });
  assert.deepEqual([status, error.code, steps.length, changed_files], [502, "connection-failed", 1, ["a.txt"]]);
  const { events } = await send({ task: "Add", allow_write: true, stream: true });
  assert.deepEqual([events.map(([name]) => name), events[1][1].changed_files], [["step", "error"], ["b.txt"]]);
});

for (const stream of [false, true]) {
  test(`a writer waits, a reader does not, and a disconnect frees the turn (stream: ${stream})`, async (t) => {
    const { open, send, model } = await start(t, heldModel());
    const leaving = open({ task: "First", allow_write: true, stream });
    const responded = once(leaving, "response").catch(() => {});
    (await model.asked()).reply(read("calc.py"));
    const first = await model.asked();
    if (stream) assert.match(String(await once((await responded)[0], "data")), /^event: step/);

    const writer = send({ task: "Second", allow_write: true });
    const reader = send({ task: "Reader" });
    const reading = await model.asked();
    assert.match(reading.task, /Reader/);
    reading.reply(finish());
    assert.deepEqual([(await reader).success, model.waiting.length], [true, 0]);

    leaving.destroy();
    (await model.asked()).reply(finish());
    assert.deepEqual([first.signal.aborted, (await writer).success], [true, true]);
  });
}

test("runs are limited, and closing ends them with an answer", async (t) => {
  const { send, model, server } = await start(t, heldModel());
  const replies = Array.from({ length: 32 }, () => send({ task: "Wait" }));
  for (const _ of replies) await model.asked();
  assert.equal((await send({ task: "One more" })).status, 429);
  await assert.rejects(start(t, [], { port: Number(new URL(server.url).port) }), { code: "busy" });
  await server.close();
  assert.deepEqual(new Set((await Promise.all(replies)).map(({ status }) => status)), new Set([503]));
});
