import { encode, unwrap } from "./boundary.js";
import { core } from "./core.js";
import { PipitError } from "./error.js";

export interface ToolDefinition {
  name: string;
  description?: string;
  /** A JSON Schema for the arguments. Without one, any object is accepted. */
  parameters?: object;
}

export interface ParseOptions {
  /** Fix slips that have one possible reading. On by default. */
  repair?: boolean;
  /** The model stopped at its token limit. */
  cutOff?: boolean;
}

export interface ParsedReply {
  /** "broken" is an attempted call that must not run. */
  state: "call" | "chat" | "broken";
  /** Each names an offered tool and has valid arguments. Empty unless the state is "call". */
  calls: { tool: string; args: Record<string, unknown> }[];
  /** For chat, the answer without its reasoning. */
  text: string;
  /** The reasoning, and the prose around a call. */
  thought: string;
  repairs: string[];
  /** For a broken reply, its fault, in words to send back to the model. */
  hint: string;
}

interface ParserCore {
  parseReply(text: string, tools: string, repair: boolean, cutOff: boolean): string;
}

/** Reads a model's reply in any known form. Bad text is a state; only bad tools reject. */
export async function parseReply(
  text: string,
  tools: readonly ToolDefinition[] = [],
  { repair = true, cutOff = false }: ParseOptions = {},
): Promise<ParsedReply> {
  if (typeof text !== "string") {
    throw new PipitError("invalid-option", `parseReply needs the reply as a string, not ${typeof text}.`);
  }
  return core().use((api: ParserCore) => unwrap<ParsedReply>(api.parseReply(text, encode(tools), repair, cutOff)));
}
