import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { ollamaModel, openaiEmbedder, openaiModel } from "pipit-agent";
import { freePort } from "../support/servers.mjs";
import {
  begin,
  cutsAfter,
  delta,
  ending,
  event,
  generate,
  mockServer,
  refuses,
  says,
  streams,
} from "./mock-server.mjs";
import { googleError, xaiError } from "./providers/chat.mjs";

const AT_ONCE = { "retry-after-ms": "1" };

test("a refused connection is tried again, then named", async () => {
  let posts = 0;
  const counting = (url, init) => {
    if (init.method === "POST") posts++;
    return fetch(url, init);
  };
  const model = openaiModel({ baseURL: `http://127.0.0.1:${await freePort()}/v1`, fetch: counting, maxRetries: 1 });
  await assert.rejects(generate(model), { name: "PipitError", code: "connection-failed", message: /ECONNREFUSED/ });
  assert.equal(posts, 2);
});

for (const [name, reply, code, message, attempts] of [
  ["401", refuses(401, "Bad key"), "unauthorized", /401: Bad key/, 1],
  ["429", refuses(429, "Slow down", AT_ONCE), "rate-limited", /Slow down/, 3],
  ["429 for an hour", refuses(429, "Slow down", { "retry-after": "3600" }), "rate-limited", /in 3600 s/, 1],
  ["429 with no credit", refuses(429, { message: "Pay", code: "insufficient_quota" }), "rate-limited", /credit/, 1],
  ["503", refuses(503, "Busy", AT_ONCE), "model-failed", /503: Busy/, 3],
  ["an unknown model", refuses(404, "The model `x` does not exist"), "model-not-found", /does not exist/, 1],
  [
    "an overflow",
    refuses(400, { message: "Too long", code: "context_length_exceeded" }),
    "context-overflow",
    /Too long/,
    1,
  ],
  [
    "Gemini's 429 for an hour",
    googleError(429, "RESOURCE_EXHAUSTED", "Quota", [{}, { retryDelay: "3600s" }]),
    "rate-limited",
    /in 3600 s/,
    1,
  ],
  [
    "Gemini's 429 for a moment",
    googleError(429, "RESOURCE_EXHAUSTED", "Quota", [{ retryDelay: "0.002s" }]),
    "rate-limited",
    /in 1 s/,
    3,
  ],
  [
    "xAI's overflow",
    xaiError("This model's maximum prompt length is 8 but the request contains 9 tokens."),
    "context-overflow",
    /length/,
    1,
  ],
  [
    "Groq's overflow",
    refuses(400, "Please reduce the length of the messages or completion."),
    "context-overflow",
    /reduce/,
    1,
  ],
  [
    "Kimi's overflow",
    refuses(400, "Invalid request: Your request exceeded model token limit: 8"),
    "context-overflow",
    /limit/,
    1,
  ],
  ["413", refuses(413, "Request too large for model"), "context-overflow", /too large/, 1],
  [
    "DeepSeek running out",
    streams(delta({ content: "Half a" }) + ending("insufficient_system_resource")),
    "model-failed",
    /insufficient/,
    3,
  ],
  ["a redirect", refuses(307, "Moved", { location: "/elsewhere" }), "model-failed", /final address/, 1],
  [
    "1,001 calls",
    streams(delta({ tool_calls: Array.from({ length: 1001 }, (_, index) => ({ index })) }) + ending()),
    "model-failed",
    /1,000 calls/,
    1,
  ],
  ["a filtered reply", streams(delta({ content: "a" }) + ending("content_filter")), "model-failed", /filter/, 1],
  [
    "a web page",
    (response) => response.writeHead(200, { "content-type": "text/html" }).end("<html>"),
    "model-failed",
    /baseURL/,
    1,
  ],
]) {
  test(`${name} gives "${code}" after ${attempts} attempt(s)`, async (t) => {
    const { baseURL, requests } = await mockServer(t, reply);
    await assert.rejects(generate(openaiModel({ baseURL })), { name: "PipitError", code, message });
    assert.equal(requests.length, attempts);
  });
}

test("a reply that ends for an unknown reason counts as cut off", async (t) => {
  const { baseURL } = await mockServer(t, streams(delta({ content: "Half a" }) + ending("gremlins")));
  const { finish, warnings } = await generate(openaiModel({ baseURL }));
  assert.equal(finish, "length");
  assert.match(warnings[0], /"gremlins"/);
});

test("Retry-After is read as a date too", async (t) => {
  const inAnHour = new Date(Date.now() + 3_600_000).toUTCString();
  const past = new Date(0).toUTCString();
  const { baseURL } = await mockServer(
    t,
    refuses(429, "a", { "retry-after": past }),
    refuses(429, "b", { "retry-after": inAnHour }),
  );
  await assert.rejects(generate(openaiModel({ baseURL })), {
    code: "rate-limited",
    message: /b\. Try again in 3[56]\d\d s/,
  });
});

test("abort ends the wait before a retry", async (t) => {
  const controller = new AbortController();
  const { baseURL, requests } = await mockServer(t, (response) => {
    refuses(429, "Slow down", { "retry-after": "59" })(response);
    setTimeout(() => controller.abort(), 100);
  });
  await assert.rejects(generate(openaiModel({ baseURL }), {}, { signal: controller.signal }), { name: "AbortError" });
  assert.equal(requests.length, 1);
});

test("a cut stream is asked for again, and its text is shown once", async (t) => {
  const { baseURL } = await mockServer(t, cutsAfter(delta({ content: "Hel" })), says("Hello"));
  const { text, pieces } = await generate(openaiModel({ baseURL }));
  assert.equal(text, "Hello");
  assert.deepEqual(pieces, ["Hel", "lo"]);
});

test("a retry that contradicts the text already shown is a failure", async (t) => {
  const { baseURL } = await mockServer(t, cutsAfter(delta({ content: "Yes" })), says("No, never"));
  await assert.rejects(generate(openaiModel({ baseURL })), { code: "stream-cut" });
});

test("an error after status 200 is tried again, then named", async (t) => {
  const { baseURL, requests } = await mockServer(t, streams(event({ error: { message: "GPU fell over" } })));
  await assert.rejects(generate(openaiModel({ baseURL, maxRetries: 1 })), {
    code: "model-failed",
    message: /GPU fell over/,
  });
  assert.equal(requests.length, 2);
});

test("Ollama's reply is not whole without `done`, and an error line is an error", async (t) => {
  const first = `${JSON.stringify({ message: { content: "a" }, done: false })}\n`;
  const { origin } = await mockServer(t, streams(first), streams(`${first}{"error":"runner stopped"}\n`));
  const model = ollamaModel({ baseURL: origin, model: "m", maxRetries: 0 });
  await assert.rejects(generate(model), { code: "stream-cut" });
  await assert.rejects(generate(model), { code: "model-failed", message: /runner stopped/ });
});

test("silence before or during a reply is a timeout", async (t) => {
  const { baseURL } = await mockServer(
    t,
    () => {},
    (response) => begin(response).write(delta({ content: "a" })),
  );
  const model = openaiModel({ baseURL, timeout: 200, detect: false });
  await assert.rejects(generate(model), { code: "timeout", message: /200 ms/ });
  await assert.rejects(generate(model), { code: "timeout" });
});

test("a response with no end is refused at the limit", async () => {
  const megabyte = new Uint8Array(2 ** 20).fill(97);
  const endless = async () => new Response(new ReadableStream({ pull: (controller) => controller.enqueue(megabyte) }));
  const model = openaiModel({ baseURL: "http://127.0.0.1/v1", fetch: endless, detect: false });
  await assert.rejects(generate(model), { code: "limit", message: /64 MiB/ });
});

test("parameters that a model refuses are left out from then on", async (t) => {
  const { baseURL, requests } = await mockServer(t, (response, body) => {
    if ("max_tokens" in body) {
      return refuses(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")(response);
    }
    const param = ["temperature", "stop"].find((name) => name in body);
    (param ? refuses(400, { message: "Unsupported value", param }) : says("one. two"))(response);
  });
  const model = openaiModel({ baseURL, maxRetries: 0 });
  const request = { maxTokens: 9, temperature: 0, stop: ["."] };
  assert.equal((await generate(model, request)).text, "one");
  await generate(model, request);
  assert.equal(requests.length, 5);
  assert.equal(requests[4].body.max_completion_tokens, 9);
});

test("no secret shows in an error, or when a model or embedder is printed", async (t) => {
  const secrets = ["sk-first/secret", "second+secret", "third secret"];
  const echo = (status) => (response) =>
    refuses(status, `Got ${secrets.join(" and ")} at ${response.req.url}`)(response);
  const { baseURL } = await mockServer(t, echo(401), echo(400), echo(200), echo(400));
  const options = {
    baseURL: `${baseURL}?key=${encodeURIComponent(secrets[2])}`,
    model: "m",
    apiKey: secrets[0],
    headers: { "api-key": secrets[1] },
    maxRetries: 0,
  };
  const leaky = async (url, init) => {
    throw new TypeError("fetch failed", { cause: new Error(`${url} ${JSON.stringify(init.headers)}`) });
  };
  const [model, embedder] = [openaiModel(options), openaiEmbedder(options)];
  const shown = [model, embedder, await model.traits(new AbortController().signal)];
  for (const attempt of [
    ...Array(3).fill(() => generate(model)),
    () => embedder.embed(["a"]),
    () => generate(openaiModel({ ...options, fetch: leaky })),
    async () => openaiModel({ ...options, apiKey: "a\nsecret" }),
    async () => openaiModel({ ...options, baseURL: "http://me:secret@127.0.0.1/v1" }),
  ]) {
    await assert.rejects(attempt, (error) => shown.push(error) && error.name === "PipitError");
  }
  assert.doesNotMatch(inspect(shown, { depth: null, showHidden: true }) + JSON.stringify(shown), /secret/);
});

test("a bad option is refused at once, by name", () => {
  const baseURL = "http://127.0.0.1/v1";
  for (const [make, name] of [
    [() => openaiModel(), "model"],
    [() => openaiModel({ baseURL: undefined, model: "m" }), "baseURL"],
    [() => openaiModel({ baseURL: "localhost:8080" }), "baseURL"],
    [() => openaiModel({ baseURL, timeout: 0 }), "timeout"],
    [() => openaiModel({ baseURL, maxRetries: -1 }), "maxRetries"],
    [() => openaiModel({ baseURL, contextSize: "8k" }), "contextSize"],
    [() => ollamaModel(), "model"],
    [() => openaiEmbedder({ baseURL }), "model"],
  ]) {
    assert.throws(make, { code: "invalid-option", message: new RegExp(`\`${name}\``) });
  }
});

test("an embedder sends batches, restores their order, retries, and refuses a short answer", async (t) => {
  const vectors = (response, { input }) => {
    const data = input.filter(Boolean).map((text, index) => ({ index, embedding: [Number(text), 1] }));
    response.end(JSON.stringify({ data: data.reverse() }));
  };
  const { baseURL, requests } = await mockServer(t, refuses(429, "Slow down", AT_ONCE), vectors);
  const embedder = openaiEmbedder({ baseURL, model: "m", batchSize: 2 });
  assert.deepEqual(
    (await embedder.embed(["1", "2", "3"])).map(([first]) => first),
    [1, 2, 3],
  );
  assert.deepEqual(
    requests.map(({ body }) => body.input.length),
    [2, 2, 1],
  );
  await assert.rejects(embedder.embed(["1", ""]), { code: "embedder-failed", message: /no vector/ });
});
