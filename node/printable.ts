// Text from models and files, made safe for a terminal.

/** Controls other than tab and line feed, and the marks that reorder text, which can disguise code. */
const UNSAFE = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

const spelled = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Spells out what a terminal would obey. A lone carriage return shows too, since Python reads it as a new line. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNSAFE, spelled);
}

/** For a name or a summary, which must not be able to pass for a line of ours. */
export function oneLine(text: string, maxLength = Number.POSITIVE_INFINITY): string {
  const characters = Array.from(text.slice(0, 2 * maxLength + 1));
  const cut = characters.length > maxLength ? `${characters.slice(0, maxLength).join("")}…` : text;
  return printable(cut).replaceAll("\n", "\\n");
}

/** JSON on one line that parses to the same value. `JSON.stringify` alone lets the 8-bit controls through. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(UNSAFE, spelled);
}
