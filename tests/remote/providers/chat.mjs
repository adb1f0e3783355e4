// Providers behind chat completions, each with the rules that its documentation or its errors state.
import { isDeepStrictEqual } from "node:util";
import { delta, ending, refuses, streams } from "../mock-server.mjs";
import { halves, MOVES, moveFor } from "./errand.mjs";

const assistants = ({ messages }) => messages.filter(({ role }) => role === "assistant");
/** The move that a message repeats, unless another model made it. */
const moveOf = ({ content, tool_calls }) =>
  MOVES.find(({ calls, text }) => (tool_calls ? calls[0]?.id === tool_calls[0].id : text === content));

function hasUnansweredCall({ messages }) {
  return messages.some(({ tool_calls = [] }, at) =>
    tool_calls.some(({ id }, place) => messages[at + 1 + place]?.tool_call_id !== id),
  );
}

function fragmented({ id, name, args }, index) {
  const rest = halves(JSON.stringify(args)).map((piece) => ({ index, function: { arguments: piece } }));
  return [{ index, id, type: "function", function: { name, arguments: "" } }, ...rest];
}

/** `refusal` gives a reply for a request that breaks a rule. `thinking` gives the deltas that come first. */
export const chatProvider =
  ({ refusal = () => {}, thinking = () => [], pieces = fragmented }) =>
  (response, body) => {
    const move = moveFor(body);
    const deltas = [
      ...thinking(move),
      ...halves(move.text).map((content) => ({ content })),
      ...move.calls.flatMap((call, index) => pieces(call, index, move)).map((piece) => ({ tool_calls: [piece] })),
    ];
    const reply = streams(deltas.map((it) => delta(it)).join("") + ending(move.calls[0] ? "tool_calls" : "stop"));
    const unanswered = hasUnansweredCall(body) && refuses(400, "'tool_calls' must be followed by tool messages");
    (unanswered || refusal(body) || reply)(response);
  };

const thinksIn = (name) => (move) => halves(move.thought).map((piece) => ({ [name]: piece, content: null }));

function lacksReasoning(message) {
  const thought = moveOf(message)?.thought;
  return thought
    ? message.reasoning_content !== thought || message.content?.includes(thought)
    : !message.reasoning_content;
}

export const deepseek = chatProvider({
  thinking: thinksIn("reasoning_content"),
  refusal: (body) =>
    assistants(body).some(lacksReasoning) &&
    refuses(400, "The `reasoning_content` in the thinking mode must be passed back to the API."),
});

export const kimi = chatProvider({
  thinking: thinksIn("reasoning_content"),
  refusal(body) {
    if ((body.temperature ?? 1) !== 1) return refuses(400, "invalid temperature: only 1 is allowed for this model");
    const lacking = assistants(body).some((message) => message.tool_calls && lacksReasoning(message));
    return (
      lacking && refuses(400, "thinking is enabled but reasoning_content is missing in assistant tool call message")
    );
  },
});

export const googleError = (code, status, message, details) => (response) =>
  response.writeHead(code).end(JSON.stringify([{ error: { code, message, status, details } }]));

export const gemini = chatProvider({
  // Whole calls with no index, of which only the first is signed.
  pieces: ({ id, name, args }, index, { seal }) => [
    {
      id,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
      extra_content: index === 0 ? { google: { thought_signature: seal } } : undefined,
    },
  ],
  refusal(body) {
    for (const message of assistants(body).filter(({ tool_calls }) => tool_calls)) {
      const signature = message.tool_calls[0].extra_content?.google?.thought_signature;
      const invalid = (text) => googleError(400, "INVALID_ARGUMENT", text);
      if (!signature)
        return invalid("Function call is missing a thought_signature. This is required for tools to work correctly.");
      if (signature !== (moveOf(message)?.seal ?? "skip_thought_signature_validator"))
        return invalid("Corrupted thought signature.");
    }
  },
});

const detailsOf = ({ thought, seal }) => [
  { type: "reasoning.text", index: 0, format: "f", text: thought, signature: seal },
  { type: "reasoning.encrypted", index: 1, format: "f", data: seal },
];

export const openRouter = chatProvider({
  thinking(move) {
    const [{ text, signature, ...block }, encrypted] = detailsOf(move);
    const pieces = [
      ...halves(text).map((piece) => ({ ...block, text: piece, signature: "" })),
      { ...block, signature },
      encrypted,
    ];
    return pieces.map((piece) => ({ reasoning: piece.text, reasoning_details: [piece] }));
  },
  refusal: (body) =>
    !assistants(body).every((message) => isDeepStrictEqual(message.reasoning_details, detailsOf(moveOf(message)))) &&
    refuses(400, { message: "Provider returned error", metadata: { raw: "Invalid `signature` in `thinking` block" } }),
});

/** Groq refuses members that it does not know, some of its own among them. */
export const groq = chatProvider({
  thinking: (move) => thinksIn("reasoning")(move).map((it) => ({ ...it, channel: "analysis" })),
  refusal(body) {
    const known = ["role", "content", "tool_calls", "reasoning"];
    const unknown = assistants(body)
      .flatMap(Object.keys)
      .find((name) => !known.includes(name));
    return unknown && refuses(400, `'messages.1' : property '${unknown}' is unsupported`);
  },
});

export const xai = chatProvider({
  thinking: thinksIn("reasoning_content"),
  pieces: ({ id, name, args }, index) => [{ index, id, function: { name, arguments: JSON.stringify(args) } }],
  refusal: (body) => body.stop && xaiError("Argument not supported on this model: stop"),
});

export const xaiError = (error) => (response) =>
  response.writeHead(400).end(JSON.stringify({ code: "Client specified an invalid argument", error }));

export const claude = chatProvider({
  refusal: (body) => "temperature" in body && refuses(400, "`temperature` is deprecated for this model."),
});
