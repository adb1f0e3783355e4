import { de } from "./de.js";
import { en, type Labels } from "./en.js";
import { es } from "./es.js";
import { fr } from "./fr.js";
import { ru } from "./ru.js";
import { zh } from "./zh.js";

export type { Labels };

const LANGUAGES = new Map(Object.entries({ de, es, fr, ru, zh }));

/** The labels for a language tag such as "zh-Hans". English stands in for any other language. */
export function labelsFor(tag: string): Labels {
  return { ...en, ...LANGUAGES.get(tag.split("-")[0] ?? "") };
}

/** A page's `lang` as a run takes it. Pages often write "de_DE", and one that is no tag at all counts as none. */
export function wellFormed(tag: string): string {
  try {
    return new Intl.Locale(tag.replaceAll("_", "-")).baseName;
  } catch {
    return "";
  }
}
