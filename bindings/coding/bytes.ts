// Effects are JSON, so bytes cross as a string with one character, U+0000 to U+00FF, for each. Nothing is lost whatever
// a file's encoding, and ASCII costs nothing extra. src/coding/bytes.h is the other side.

const utf16 = new TextDecoder("utf-16le");
const utf8 = new TextDecoder();

export function toByteString(bytes: Uint8Array): string {
  return utf16.decode(new Uint16Array(bytes));
}

export function fromByteString(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** For showing and searching only: it drops a BOM, and bytes that are not UTF-8 become U+FFFD. */
export function toText(bytes: Uint8Array): string {
  return utf8.decode(bytes);
}
