import { outputTexts } from "../agent/tool.js";

export interface McpResult {
  content?: {
    type: string;
    text?: string;
    uri?: string;
    mimeType?: string;
    resource?: { uri: string; text?: string };
  }[];
  structuredContent?: unknown;
  isError?: boolean;
  resultType?: string;
}

/** A tool's output. A failure is thrown, so that the model is shown it as any tool's error. */
export function outputOf({ content = [], structuredContent: data, isError, resultType }: McpResult): unknown {
  if (resultType === "input_required") throw new Error("The tool asked for more input, which cannot be given here.");
  // Images and sound would fill the context as base64, so they are only named.
  const texts = content.map(
    ({ type, text, uri, mimeType, resource }) =>
      text ?? resource?.text ?? `[${type}: ${uri ?? resource?.uri ?? mimeType}]`,
  );
  const json = JSON.stringify(data ?? undefined);
  // Servers are told to repeat their data as text, which the model need not read twice.
  const words = texts.filter((text) => text && !(json && compacted(text) === json));
  const whole = (json ? [...words, json] : words).join("\n");
  if (isError) throw new Error(whole || "The tool failed and gave no reason.");
  if (json && words.length === 0) return data;
  if (!json || typeof data !== "object") return whole;
  outputTexts.set(data as object, whole);
  return data;
}

function compacted(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text));
  } catch {
    return text;
  }
}
