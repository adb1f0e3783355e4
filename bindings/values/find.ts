import { drive } from "../drive.js";
import type { Whole } from "../effects/index.js";
import { type ClockOptions, readClock, valueEffects } from "./index.js";

export interface FindOptions extends ClockOptions {
  /** The parameter to give readings for. `base` is its earlier value. */
  parameter?: { name: string; schema: unknown; base?: unknown };
  /** A text with ISO dates, to compare with each moment. */
  record?: string;
}

export interface ValueReading {
  value: string | number;
  isPast: boolean;
  isAssumed: boolean;
  lacksTime: boolean;
  isConverted: boolean;
}

/** src/values/value.h explains the members. `begin` and `end` count the bytes of UTF-8. */
export type FoundValue = {
  text: string;
  begin: number;
  end: number;
  isDoubtful: boolean;
  rangeSide: number;
  readings: ValueReading[];
  fallsOn?: boolean;
} & (
  | { kind: "moment"; hasDate: boolean; hasTime: boolean }
  | { kind: "quantity" | "unit"; number: Whole<number>; unit: string; isOrdinal: boolean }
);

export interface FoundValues {
  slot: { kind: "other" | "number" | "date" | "time" | "date-time" | "duration" | "currency" | "unit"; unit: string };
  values: FoundValue[];
}

/** The numbers, quantities, dates and times of a text. */
export async function findValues(text: string, options: FindOptions = {}): Promise<FoundValues> {
  const { parameter, record } = options;
  return drive("values", { text, clock: readClock(options), parameter, record }, valueEffects);
}
