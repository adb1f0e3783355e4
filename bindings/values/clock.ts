import { PipitError } from "../error.js";

export interface ClockOptions {
  /** A `Date`, or ISO text, which without an offset is the wall clock in `timeZone`. The default is the present. */
  now?: Date | string | undefined;
  /** An IANA name, such as "Europe/Lisbon". The default is the host's. */
  timeZone?: string | undefined;
}

/** When and where a message was said. `now` is the wall clock, as "2027-01-06T10:00:00". */
export interface Clock {
  now: string;
  timeZone: string;
}

const iso = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?:(:\d\d)(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/i;

/** A format is slow to make. They are kept by the zone's own spelling, of which there are only so many. */
const zones = new Map<string, { timeZone: string; format: Intl.DateTimeFormat }>();
let hostZone: string | undefined;

export function readClock({ now = new Date(), timeZone }: ClockOptions = {}): Clock {
  if (timeZone === undefined) hostZone ??= new Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
  const zone = zoneNamed(timeZone === undefined ? hostZone : timeZone);
  const time = typeof now === "string" ? parse(now) : now;
  if (typeof time === "string") return { now: time, timeZone: zone.timeZone };
  const year = time instanceof Date ? time.getUTCFullYear() : Number.NaN;
  if (!(year > 1000 && year < 9999)) throw badNow(now);
  const part = Object.fromEntries(zone.format.formatToParts(time).map(({ type, value }) => [type, value]));
  return {
    now: `${part.year}-${part.month}-${part.day}T${part.hour}:${part.minute}:${part.second}`,
    timeZone: zone.timeZone,
  };
}

/** The instant when the text has an offset, and otherwise the wall clock. */
function parse(text: string): Date | string {
  const [, date, minutes = "00:00", seconds = ":00", offset] = iso.exec(text) ?? [];
  const wall = `${date}T${minutes}${seconds}`;
  // Date takes the 30th of February for a day in March.
  if (!new Date(`${wall}Z`).toJSON()?.startsWith(wall) || wall < "1001" || wall >= "9999") throw badNow(text);
  return offset ? new Date(wall + offset.toUpperCase().replace(/(\d\d)(\d\d)/, "$1:$2")) : wall;
}

function zoneNamed(name: unknown) {
  const known = typeof name === "string" && zones.get(name.toLowerCase());
  if (known) return known;
  try {
    if (typeof name !== "string") throw new TypeError("Not a string.");
    const two = "2-digit";
    const format = new Intl.DateTimeFormat("en-US", {
      timeZone: name,
      hourCycle: "h23",
      ...{ year: "numeric", month: two, day: two, hour: two, minute: two, second: two },
    });
    const zone = { timeZone: format.resolvedOptions().timeZone, format };
    zones.set(name.toLowerCase(), zone);
    return zone;
  } catch (cause) {
    const message = `\`timeZone\` must be an IANA name such as "Europe/Lisbon", not ${shown(name)}.`;
    throw new PipitError("invalid-option", message, { cause });
  }
}

function badNow(now: unknown): PipitError {
  const message = `\`now\` must be a Date, or a real date in ISO form such as "2027-01-06T10:00:00", not ${shown(now)}.`;
  return new PipitError("invalid-option", message);
}

function shown(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value).slice(0, 60);
}
