// A model that answers at once, in each form that the two libraries can be given one.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const STEPS = 5;

export function toolDefinitions(count) {
  return Array.from({ length: count }, (_, i) => ({
    name: `device_${i}`,
    description: `Set the level of device ${i} in a room, now or after a delay.`,
    parameters: {
      type: "object",
      properties: {
        room: { type: "string", description: "The room's name." },
        level: { type: "integer", minimum: 0, maximum: 100 },
        speed: { type: "string", enum: ["slow", "fast"] },
      },
      required: ["room", "level"],
      additionalProperties: false,
    },
  }));
}

/** Four calls and then an answer. Each call holds the request's own text, so crossed runs would show. */
export function nextMove(request, resultsSoFar) {
  if (resultsSoFar === STEPS - 1) return { text: `Finished ${request}.` };
  const args = JSON.stringify({ room: request, level: resultsSoFar });
  return { call: { id: `call_${resultsSoFar}`, name: `device_${resultsSoFar}`, arguments: args } };
}

const moveFor = (messages, textOf = (content) => content) =>
  nextMove(
    textOf(messages.find(({ role }) => role === "user").content),
    messages.filter(({ role }) => role === "tool").length,
  );

export const pipitModel = {
  traits: () => ({ nativeTools: true }),
  async generate({ messages }) {
    const { text = "", call } = moveFor(messages);
    return { text, finish: "stop", toolCalls: call && [call], usage: { promptTokens: 1, newTokens: 1 } };
  },
};

export const sdkModel = {
  specificationVersion: "v4",
  provider: "instant",
  modelId: "instant",
  supportedUrls: {},
  async doGenerate({ prompt }) {
    const { text, call } = moveFor(prompt, (content) => content[0].text);
    return {
      content: [
        call
          ? { type: "tool-call", toolCallId: call.id, toolName: call.name, input: call.arguments }
          : { type: "text", text },
      ],
      finishReason: { unified: call ? "tool-calls" : "stop" },
      usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } },
      warnings: [],
    };
  },
};

/** The content type and text with which an OpenAI server would answer. A stream has a chunk for every 4 characters. */
function httpReply({ messages, stream }) {
  const { text, call } = moveFor(messages);
  const finish_reason = call ? "tool_calls" : "stop";
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  const head = { id: "chatcmpl-1", created: 1, model: "instant" };
  const callWith = (args) => [
    { index: 0, id: call.id, type: "function", function: { name: call.name, arguments: args } },
  ];
  if (!stream) {
    const message = { role: "assistant", content: text ?? null, tool_calls: call && callWith(call.arguments) };
    return ["application/json", JSON.stringify({ ...head, choices: [{ index: 0, message, finish_reason }], usage })];
  }
  const pieces = (text ?? call.arguments).match(/.{1,4}/g);
  const deltas = [
    { role: "assistant", tool_calls: call && callWith("") },
    ...pieces.map((piece) =>
      call ? { tool_calls: [{ index: 0, function: { arguments: piece } }] } : { content: piece },
    ),
  ];
  const chunks = [
    ...deltas.map((delta) => ({ ...head, choices: [{ index: 0, delta, finish_reason: null }] })),
    { ...head, choices: [{ index: 0, delta: {}, finish_reason }] },
    { ...head, choices: [], usage },
  ];
  return [
    "text/event-stream",
    `${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("")}data: [DONE]\n\n`,
  ];
}

export async function instantFetch(_url, { body }) {
  if (!body) return new Response(null, { status: 404 });
  const [type, text] = httpReply(JSON.parse(body));
  return new Response(text, { headers: { "content-type": type } });
}

// Forked, this file is the same model behind a loopback port.
if (process.send) {
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(404).end();
    const [type, text] = httpReply(await json(request));
    response.writeHead(200, { "content-type": type }).end(text);
  });
  server.keepAliveTimeout = 60_000;
  server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }, () => process.send(server.address().port));
  process.on("disconnect", () => process.exit());
}
