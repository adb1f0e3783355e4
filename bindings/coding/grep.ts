import { pacer } from "../pace.js";
import { toText } from "./bytes.js";
import type { Workspace } from "./workspace.js";

export interface GrepRequest {
  paths: string[];
  /** Left out, a line matches when it holds one of `texts`. */
  pattern?: string;
  /** Every match holds one of these, if there are any. Looking for them first is far quicker than the pattern. */
  texts: string[];
  ignoreCase: boolean;
  maxMatches: number;
  maxFileBytes: number;
}

export interface GrepMatch {
  path: string;
  line: number;
  text: string;
}

/** Null when the pattern is not a regular expression. RE2 matches in linear time, whatever a model writes. */
export async function grep(workspace: Workspace, request: GrepRequest, signal: AbortSignal) {
  const { paths, pattern, ignoreCase, maxMatches, maxFileBytes } = request;
  const fitsPattern = pattern === undefined ? () => true : await compile(pattern, ignoreCase);
  if (!fitsPattern) return null;
  // A choice of plain texts cannot backtrack, so the engine's own expressions are safe for it.
  const escaped = request.texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const finder = new RegExp(escaped.join("|"), ignoreCase ? "gi" : "g");

  const matches: GrepMatch[] = [];
  const unsearched: string[] = [];
  const pace = pacer(signal);
  for (const path of paths) {
    await pace();
    const content = await readText(workspace, path, maxFileBytes).catch(() => undefined);
    if (content === undefined) unsearched.push(path);
    for (const { line, text } of linesWith(finder, content ?? "")) {
      const count = fitsPattern(text) && matches.push({ path, line, text: text.slice(0, 1000) });
      if (count === maxMatches) return { matches, unsearched };
    }
  }
  return { matches, unsearched };
}

/** The lines in which `finder` finds something. The others are counted, and never copied. */
function* linesWith(finder: RegExp, text: string): Generator<{ line: number; text: string }> {
  for (let start = 0, line = 1; start < text.length; line++) {
    finder.lastIndex = start;
    const found = finder.exec(text);
    if (!found) return;
    let end = text.indexOf("\n", start);
    for (; end !== -1 && end < found.index; line++) {
      start = end + 1;
      end = text.indexOf("\n", start);
    }
    if (end === -1) end = text.length;
    yield { line, text: text.slice(start, text[end - 1] === "\r" ? end - 1 : end) };
    start = end + 1;
  }
}

async function compile(pattern: string, ignoreCase: boolean): Promise<((line: string) => boolean) | undefined> {
  const { RE2JS } = await import("re2js");
  try {
    const expression = RE2JS.compile(pattern, ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
    return (line) => expression.test(line);
  } catch {
    return undefined;
  }
}

/** Undefined when the file is too large, and empty when it is no text. */
async function readText(workspace: Workspace, path: string, maxBytes: number): Promise<string | undefined> {
  const stat = await workspace.stat(path);
  if (stat?.kind !== "file") return "";
  if (stat.size > maxBytes) return undefined;
  const bytes = (await workspace.read(path)) ?? new Uint8Array();
  const mark = bytes.subarray(0, 2).join();
  if (mark === "255,254" || mark === "254,255")
    return new TextDecoder(bytes[0] === 255 ? "utf-16le" : "utf-16be").decode(bytes);
  return bytes.includes(0) ? "" : toText(bytes);
}
