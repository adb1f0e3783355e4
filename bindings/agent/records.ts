import { messageOf, PipitError } from "../error.js";

/** One of a parameter's live values. */
export interface ToolRecord {
  /** What the tool is given. */
  value: string | number;
  /** What people call it. The default is the value. */
  label?: string;
  /** Anything else that tells it from others, such as a date, a room or an owner. */
  detail?: string | number | Date | null;
}

export type RecordSource = (context: {
  data: unknown;
  signal: AbortSignal;
}) => readonly (ToolRecord | string | number)[] | Promise<readonly (ToolRecord | string | number)[]>;

const MAX_RECORDS = 100_000;
/** More of a label than this says nothing further about which record is meant. */
const MAX_TEXT_CHARACTERS = 500;

/** Calls a `records` function, and checks what it gives. `place` names it in errors. */
export async function fetchRecords(place: string, source: RecordSource, context: Parameters<RecordSource>[0]) {
  let records: Awaited<ReturnType<RecordSource>>;
  try {
    records = await source(context);
  } catch (cause) {
    throw new PipitError("callback-failed", `The records of ${place} failed: ${messageOf(cause)}`, { cause });
  }
  const advice = "Give an array of { value, label, detail }, where value is a string or a number.";
  if (!Array.isArray(records)) throw new PipitError("invalid-tool", `The records of ${place} are no array. ${advice}`);
  if (records.length > MAX_RECORDS) {
    throw new PipitError("limit", `${place} has ${records.length} records. Give at most 100,000.`);
  }
  const values = new Set<unknown>();
  return records.flatMap((record, index) => {
    const {
      value,
      label = value,
      detail,
    } = (typeof record === "object" ? (record ?? {}) : { value: record }) as ToolRecord;
    if (typeof value !== "string" && !Number.isFinite(value)) {
      throw new PipitError("invalid-tool", `Record ${index} of ${place} has no usable value. ${advice}`);
    }
    if (values.has(value)) return [];
    values.add(value);
    return [{ value, label: textOf(label), detail: textOf(detail) }];
  });
}

const textOf = (value: unknown) =>
  String((value instanceof Date ? value.toJSON() : value) ?? "").slice(0, MAX_TEXT_CHARACTERS);
