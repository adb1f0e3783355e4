// An OpenAI model that reasons with tools only through the Responses API.
import { isDeepStrictEqual } from "node:util";
import { event, refuses, streams } from "../mock-server.mjs";
import { halves, MOVES, moveFor } from "./errand.mjs";

const CHAT_REFUSAL = {
  message:
    "Function tools with reasoning_effort are not supported for gpt in /v1/chat/completions. " +
    "To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
  type: "invalid_request_error",
  param: "reasoning_effort",
};
const PARAMETERS = "model input tools tool_choice stream store include reasoning text max_output_tokens".split(" ");

function outputOf({ step, seal, thought, text, calls }, sealed) {
  const summary = [{ type: "summary_text", text: thought }];
  const content = [{ type: "output_text", text, annotations: [] }];
  const phase = calls[0] ? "commentary" : "final_answer";
  return [
    { type: "reasoning", id: `rs_${step}`, summary, encrypted_content: sealed ? seal : undefined },
    ...(text ? [{ type: "message", id: `msg_${step}`, role: "assistant", phase, content }] : []),
    ...calls.map(({ id, name, args }) => ({
      type: "function_call",
      id: `fc_${id}`,
      call_id: id,
      name,
      arguments: JSON.stringify(args),
      status: "completed",
    })),
  ];
}

function problemWith(body) {
  const unknown = Object.keys(body).find((name) => !PARAMETERS.includes(name));
  if (unknown) return `Unsupported parameter: '${unknown}' is not supported with this model.`;
  if (body.tools?.some(({ name }) => !name)) return "Missing required parameter: 'tools[0].name'.";
  const gist = (item) => [item.type ?? "message", item.encrypted_content ?? item.call_id ?? item.phase];
  const expected = MOVES.slice(0, moveFor(body).step).flatMap((move) => [
    ...outputOf(move, true).map(gist),
    ...move.calls.map(({ id }) => ["function_call_output", id]),
  ]);
  const given = body.input.filter(({ role }) => !role || role === "assistant").map(gist);
  return !isDeepStrictEqual(given, expected) && "An item was provided without its required 'reasoning' item.";
}

function eventsOf(item, output_index) {
  const about = { item_id: item.id, output_index, summary_index: 0 };
  const deltas = (type, text) => halves(text).map((delta) => ({ type: `response.${type}.delta`, ...about, delta }));
  return [
    { type: "response.output_item.added", output_index, item: { ...item, arguments: "" } },
    ...(item.summary ? deltas("reasoning_summary_text", item.summary[0].text) : []),
    ...(item.content ? deltas("output_text", item.content[0].text) : []),
    ...(item.arguments ? deltas("function_call_arguments", item.arguments) : []),
    { type: "response.output_item.done", output_index, item },
  ];
}

export function openai(response, body) {
  if (!response.req.url.endsWith("/responses")) return refuses(400, CHAT_REFUSAL)(response);
  const problem = problemWith(body);
  if (problem) return refuses(400, problem)(response);
  const output = outputOf(moveFor(body), body.include?.includes("reasoning.encrypted_content"));
  const usage = { input_tokens: 9, input_tokens_details: { cached_tokens: 4 }, output_tokens: 2 };
  const whole = { object: "response", status: "completed", error: null, output, usage };
  if (!body.stream) return response.end(JSON.stringify(whole));
  const events = [...output.flatMap(eventsOf), { type: "response.completed", response: whole }];
  streams(events.map(event).join(""))(response);
}
