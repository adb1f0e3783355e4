// Anthropic's and Google's own APIs, which Pipit reaches through the AI SDK's providers.
import { isDeepStrictEqual } from "node:util";
import { event, refuses, streams } from "../mock-server.mjs";
import { halves, MOVES, moveFor } from "./errand.mjs";

const thinkingOf = ({ thought, seal }) => [
  { type: "thinking", thinking: thought, signature: seal },
  { type: "redacted_thinking", data: seal },
];

export function anthropic(response, body) {
  const replies = body.messages.filter(({ role }) => role === "assistant");
  const move = moveFor(body);
  const sent = MOVES.slice(0, move.step).map(thinkingOf);
  if (
    !isDeepStrictEqual(
      replies.map(({ content }) => content.slice(0, 2)),
      sent,
    )
  ) {
    return refuses(400, "`thinking` or `redacted_thinking` blocks cannot be modified.")(response);
  }
  const deltas = (type, name, text) => halves(text).map((piece) => ({ type, [name]: piece }));
  const blocks = [
    [
      { type: "thinking", thinking: "" },
      ...deltas("thinking_delta", "thinking", move.thought),
      { type: "signature_delta", signature: move.seal },
    ],
    [thinkingOf(move)[1]],
    ...(move.text ? [[{ type: "text", text: "" }, ...deltas("text_delta", "text", move.text)]] : []),
    ...move.calls.map(({ id, name, args }) => [
      { type: "tool_use", id, name, input: {} },
      ...deltas("input_json_delta", "partial_json", JSON.stringify(args)),
    ]),
  ];
  const events = [
    { type: "message_start", message: { usage: { input_tokens: 9 } } },
    ...blocks.flatMap(([content_block, ...rest], index) => [
      { type: "content_block_start", index, content_block },
      ...rest.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ]),
    {
      type: "message_delta",
      delta: { stop_reason: move.calls[0] ? "tool_use" : "end_turn" },
      usage: { output_tokens: 2 },
    },
    { type: "message_stop" },
  ];
  streams(events.map(event).join(""))(response);
}

export function google(response, body) {
  const move = moveFor(body);
  const signatures = body.contents
    .filter(({ role }) => role === "model")
    .map(({ parts }) => (parts.find((part) => part.functionCall) ?? parts.at(-1)).thoughtSignature);
  if (
    !isDeepStrictEqual(
      signatures,
      MOVES.slice(0, move.step).map(({ seal }) => seal),
    )
  ) {
    return refuses(400, { code: 400, status: "INVALID_ARGUMENT", message: "Corrupted thought signature." })(response);
  }
  // An answer's signature comes last, on a part with no text.
  const signed = move.calls[0]
    ? move.calls.map(({ name, args }) => ({ functionCall: { name, args } }))
    : [{ text: "" }];
  signed[0].thoughtSignature = move.seal;
  const chunk = (parts, finishReason) => event({ candidates: [{ content: { role: "model", parts }, finishReason }] });
  const words = move.text ? halves(move.text).map((text) => chunk([{ text }])) : [];
  streams(words.join("") + chunk(signed, "STOP"))(response);
}
