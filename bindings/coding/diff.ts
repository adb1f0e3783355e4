import { fromByteString, toText } from "./bytes.js";

/** Past this many changed lines, finding the shortest diff would take seconds. */
const MAX_EDITS = 2000;

export interface DiffRequest {
  path: string;
  /** Byte strings. Null for a file that is not there. */
  before: string | null;
  after: string | null;
}

/** A unified diff. */
export async function diffFile({ path, before, after }: DiffRequest): Promise<string> {
  const header = `--- ${before === null ? "/dev/null" : `a/${path}`}\n+++ ${after === null ? "/dev/null" : `b/${path}`}\n`;
  if (before?.includes("\0") || after?.includes("\0")) return `${header}Binary files differ\n`;
  const [oldText = "", newText = ""] = [before, after].map((bytes) => toText(fromByteString(bytes ?? "")));
  const { structuredPatch, formatPatch, OMIT_HEADERS } = await import("diff");
  const patch = (from: string, to: string) =>
    structuredPatch(path, path, from, to, "", "", { context: 3, maxEditLength: MAX_EDITS });
  const shortest = patch(oldText, newText);
  if (shortest) return header + formatPatch(shortest, OMIT_HEADERS);
  return header + replacement(oldText, newText);
}

/** One hunk that replaces every line. */
function replacement(oldText: string, newText: string): string {
  const marked = (mark: string, text: string) => (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => mark + line);
  const [removed, added] = [marked("-", oldText), marked("+", newText)];
  const range = (lines: string[]) => `${Math.min(lines.length, 1)},${lines.length}`;
  const ended = (line: string) => (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`);
  return `@@ -${range(removed)} +${range(added)} @@\n${[...removed, ...added].map(ended).join("")}`;
}
