// A loopback server that plays the faults that a real one cannot be made to have.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/**
 * Answers each POST with the next reply, and the last one from then on. A reply is `(response, body) => void`.
 * It has no /props, so it is taken for a plain OpenAI-compatible server.
 */
export async function mockServer(context, ...replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    if (request.method !== "POST" || request.url.startsWith("/api/show")) return response.writeHead(404).end();
    const body = await json(request);
    const closed = once(response, "close");
    requests.push({ url: request.url, headers: request.headers, body, closed });
    replies[Math.min(requests.length, replies.length) - 1](response, body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => {
    server.closeAllConnections();
    server.close();
  });
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, baseURL: `${origin}/v1`, requests };
}

export const event = (data) => `data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`;
export const delta = (members, finish = null) =>
  event({ choices: [{ index: 0, delta: members, finish_reason: finish }] });
export const ending = (reason = "stop") => delta({}, reason) + event("[DONE]");
export const begin = (response) => response.writeHead(200, { "content-type": "text/event-stream" });

export const streams = (text) => (response) => begin(response).end(text);
export const says = (content) => streams(delta({ content }) + ending());
export const callDelta = (name, args) =>
  delta({ tool_calls: [{ index: 0, id: "call_a", function: { name, arguments: JSON.stringify(args) } }] });
export const calls = (name, args) => streams(callDelta(name, args) + ending("tool_calls"));

/** Sends the text, then drops the connection. */
export const cutsAfter = (text) => (response) => begin(response).write(text, () => response.destroy());

export const refuses =
  (status, error, headers = {}) =>
  (response) =>
    response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(JSON.stringify({ error: typeof error === "string" ? { message: error } : error }));

/** Asks a model directly, and also gives the pieces that it showed. */
export async function generate(model, request = {}, { signal = new AbortController().signal, wantsMore } = {}) {
  const pieces = [];
  const onText = (text) => {
    pieces.push(text);
    return wantsMore?.(pieces.join("")) ?? true;
  };
  const reply = await model.generate({ messages: [{ role: "user", content: "hi" }], ...request }, { signal, onText });
  return { ...reply, pieces };
}
