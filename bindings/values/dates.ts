import type { Chrono, Component } from "chrono-node";

const locales = {
  en: () => import("chrono-node/en"),
  es: () => import("chrono-node/es"),
  de: () => import("chrono-node/de"),
  fr: () => import("chrono-node/fr"),
  ru: () => import("chrono-node/ru"),
  zh: () => import("chrono-node/zh/hans"),
};

type Locale = keyof typeof locales;

export interface DateRequest {
  text: string;
  locales: Locale[];
  year: number;
  month: number;
  day: number;
}

/** Positions count UTF-16 units. A field is there only when the words give it. */
export interface FoundDate {
  locale: Locale;
  begin: number;
  end: number;
  isRelative: boolean;
  year?: number | null;
  month?: number | null;
  day?: number | null;
  weekday?: number | null;
  hour?: number | null;
}

const fields = ["year", "month", "day", "weekday", "hour"] satisfies (Component & keyof FoundDate)[];
const loaded = new Map<Locale, Chrono>();

async function load(locale: Locale): Promise<Chrono> {
  const chrono = (await locales[locale]()).casual.clone();
  // The core joins and chooses, across languages.
  chrono.refiners = [];
  loaded.set(locale, chrono);
  return chrono;
}

/** All that chrono-node's parsers match in a text, overlapping or not. */
export async function findDates({ text, locales, year, month, day }: DateRequest): Promise<FoundDate[]> {
  const parsers = await Promise.all(locales.map((locale) => loaded.get(locale) ?? load(locale)));
  // chrono-node counts days in the host's zone. No zone's clocks change at noon, and only its fields are read back.
  const today = new Date(year, month - 1, day, 12);
  return locales.flatMap((locale, i) =>
    (parsers[i]?.parse(text, today) ?? []).map(({ index, text: words, start }) => ({
      locale,
      begin: index,
      end: index + words.length,
      isRelative: start.tags().has("result/relativeDate"),
      ...Object.fromEntries(fields.filter((field) => start.isCertain(field)).map((field) => [field, start.get(field)])),
    })),
  );
}
