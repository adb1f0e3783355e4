import type { SessionTurn } from "../agent/result.js";
import { outputText } from "../agent/tool.js";
import { PipitError } from "../error.js";
import type { Part, PromptMessage, ToolOutput } from "./ai-sdk-types.js";

type TurnCall = SessionTurn["calls"][number];

export interface Conversation {
  instructions: string;
  /** The turns before the latest request. */
  turns: SessionTurn[];
  /** The latest request, with the calls made for it so far. */
  current: SessionTurn;
}

/** The AI SDK's messages as the turns that our prompts are made from. */
export function conversationOf(messages: PromptMessage[]): Conversation {
  const instructions: string[] = [];
  const turns: SessionTurn[] = [];
  const calls = new Map<string, TurnCall>();
  for (const { role, content } of messages) {
    const turn = turns.at(-1);
    if (role === "system") instructions.push(content);
    else if (role === "user") addRequest(turns, textOf(content));
    else if (turn) addReply(turn, content, calls);
    // Chat templates want the user to speak first.
    else instructions.push(`You began by saying: ${textOf(content)}`);
  }
  const current = turns.pop();
  if (!current || current.answer) {
    throw new PipitError("invalid-option", "The messages must end with the user's request or with tools' results.");
  }
  return { instructions: instructions.join("\n\n"), turns, current };
}

function addRequest(turns: SessionTurn[], prompt: string): void {
  const last = turns.at(-1);
  if (last && !last.answer && last.calls.length === 0) last.prompt += `\n\n${prompt}`;
  else turns.push({ prompt, calls: [], answer: "" });
}

function addReply(turn: SessionTurn, parts: Part[], calls: Map<string, TurnCall>): void {
  // Words beside a call are not yet the answer.
  turn.answer = parts.some(({ type }) => type === "tool-call") ? "" : turn.answer + textOf(parts);
  const opaque = parts.map(({ providerOptions }) => providerOptions?.pipit?.opaque as string | undefined).find(Boolean);
  if (turn.answer) turn.opaque = opaque;
  let place: Partial<TurnCall> = { opaque };
  for (const part of parts) {
    if (part.type === "tool-call") {
      const call = { tool: part.toolName, args: part.input as TurnCall["args"], result: "", ...place };
      place = { sameReply: true };
      calls.set(part.toolCallId, call);
      turn.calls.push(call);
    } else if (part.type === "tool-result") {
      const call = calls.get(part.toolCallId);
      if (call) call.result = resultText(part.output);
    }
  }
}

function textOf(parts: Part[]): string {
  if (parts.some(({ type }) => type === "file")) {
    throw new PipitError("unsupported", "Pipit's models read text only. Leave images and files out of the messages.");
  }
  return parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}

function resultText({ type, value, reason }: ToolOutput): string {
  if (type === "execution-denied") return `Error: the call was denied. ${reason ?? ""}`.trim();
  if (type !== "content") return (type.startsWith("error") ? "Error: " : "") + outputText(value);
  return (value as { type: string; text?: string }[]).map((part) => part.text ?? `[${part.type}]`).join("\n");
}
