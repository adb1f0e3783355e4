import { words } from "./words.js";

/** A title as it appears in an address: in lower case, with hyphens. */
export function slug(title) {
  return words(title).join("-");
}
