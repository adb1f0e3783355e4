// Whether a call is the expected one. Lists of accepted values follow the rules of the Berkeley Function Calling
// Leaderboard, except that JavaScript cannot tell 1 from 1.0.
import type { Args, Call } from "../agent/result.js";
import type { ExpectedCall } from "./cases.js";

const isObject = (value: unknown): value is Args =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A time may have seconds, and UTC's offset. */
const plainTime = (text: string) =>
  text.replace(
    /^(\d{4}-\d\d-\d\d[T ])?(\d\d:\d\d)(:00(\.0+)?)?(Z|\+00:00)?$/,
    (_, day, time) => `${day?.slice(0, 10) ?? ""}${time}`,
  );

const caseless = (text: string) => plainTime(text).toLowerCase();
const loose = (text: string) =>
  caseless(text)
    .replace(/[ ,./\-_*^]/g, "")
    .replaceAll("'", '"');

function equal(a: unknown, b: unknown, normal = (text: string) => text): boolean {
  if (typeof a === "string" && typeof b === "string") return normal(a) === normal(b);
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  const [left, right] = [a as Args, b as Args];
  const keys = Object.keys(left);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === Object.keys(right).length &&
    keys.every((key) => equal(left[key], right[key], normal))
  );
}

const sameScalar = (value: unknown, accepted: unknown) =>
  equal(value, accepted, typeof value === "string" ? loose : undefined);

/** The keys that are wrong, missing or not wanted. */
function differences(given: Args, wanted: Args, fits: (value: unknown, wanted: unknown) => boolean): string[] {
  return Object.keys({ ...wanted, ...given }).filter((key) => {
    if (!Object.hasOwn(wanted, key)) return true;
    const accepted = wanted[key];
    return Object.hasOwn(given, key)
      ? !fits(given[key], accepted)
      : !(Array.isArray(accepted) && accepted.includes(""));
  });
}

function sameItem(value: unknown, accepted: unknown): boolean {
  if (!isObject(accepted)) return sameScalar(value, accepted);
  const fits = (inner: unknown, list: unknown) => [list].flat().some((one) => sameScalar(inner, one));
  return isObject(value) && differences(value, accepted, fits).length === 0;
}

/** Whether a value is this one of an argument's accepted values. */
export function sameArgument(value: unknown, accepted: unknown): boolean {
  if (!Array.isArray(value)) return sameItem(value, accepted);
  if (accepted === "") return value.length === 0;
  return Array.isArray(accepted) && value.length === accepted.length && value.every((v, i) => sameItem(v, accepted[i]));
}

/** A list is the plain value of an argument that is a list, or else holds accepted ones. */
const fitsArgument = (value: unknown, wanted: unknown) =>
  equal(value, wanted, caseless) || (Array.isArray(wanted) && wanted.some((one) => sameArgument(value, one)));

/** The arguments in which a call of the expected tool differs. */
export function wrongArguments({ args }: Call, { exactly, args: wanted = {} }: ExpectedCall): string[] {
  if (!exactly) return differences(args, wanted, fitsArgument);
  return Object.keys({ ...exactly, ...args }).filter((key) => !equal(args[key], exactly[key]));
}

export const matchesCall = (call: Call, expected: ExpectedCall) =>
  call.tool === expected.tool && wrongArguments(call, expected).length === 0;
