import { toText } from "./bytes.js";
import { pacer } from "./pace.js";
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
  const fold = (text: string) => (ignoreCase ? text.toLowerCase() : text);
  const texts = request.texts.map(fold);
  const mayMatch = (text: string) => {
    const folded = fold(text);
    return texts.length === 0 || texts.some((wanted) => folded.includes(wanted));
  };

  const matches: GrepMatch[] = [];
  const pace = pacer(signal);
  for (const path of paths) {
    await pace();
    const text = await readText(workspace, path, maxFileBytes);
    if (!text || !mayMatch(text)) continue;
    for (const [index, line] of text.split(/\r?\n/).entries()) {
      if (!mayMatch(line) || !fitsPattern(line)) continue;
      if (matches.push({ path, line: index + 1, text: line.slice(0, 1000) }) === maxMatches) return matches;
    }
  }
  return matches;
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

async function readText(workspace: Workspace, path: string, maxBytes: number): Promise<string | undefined> {
  const stat = await workspace.stat(path);
  if (stat?.kind !== "file" || stat.size > maxBytes) return undefined;
  const bytes = await workspace.read(path).catch(() => undefined);
  return bytes && !bytes.includes(0) ? toText(bytes) : undefined;
}
