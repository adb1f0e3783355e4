// BFCL's matching rules. JavaScript cannot tell 1 from 1.0, so this is slightly more lenient than BFCL's own scorer.
import { isDeepStrictEqual } from "node:util";

/** A time may have seconds, and an offset. The apps are all played in UTC. */
const normal = (text) =>
  text
    .replace(
      /^(\d{4}-\d\d-\d\d[T ])?(\d\d:\d\d)(:00(\.0+)?)?(Z|\+00:00)?$/,
      (_, day, time) => `${day?.slice(0, 10) ?? ""}${time}`,
    )
    .replace(/[ ,./\-_*^]/g, "")
    .toLowerCase()
    .replaceAll("'", '"');
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

const sameScalar = (value, accepted) =>
  typeof value === "string" && typeof accepted === "string"
    ? normal(value) === normal(accepted)
    : JSON.stringify(value) === JSON.stringify(accepted);

/** `accepted` maps each key to its accepted values, with "" among them when it may be left out. */
function matchesObject(value, accepted, same) {
  const listOf = (key) => (Array.isArray(accepted[key]) ? accepted[key] : [accepted[key]]);
  return (
    isObject(value) &&
    Object.keys(value).every((key) => key in accepted && listOf(key).some((one) => same(value[key], one))) &&
    Object.keys(accepted).every((key) => key in value || listOf(key).includes(""))
  );
}

function sameItem(value, accepted) {
  return isObject(accepted) ? matchesObject(value, accepted, sameScalar) : sameScalar(value, accepted);
}

export function sameArgument(value, accepted) {
  if (!Array.isArray(value)) return sameItem(value, accepted);
  if (accepted === "") return value.length === 0;
  return Array.isArray(accepted) && value.length === accepted.length && value.every((v, i) => sameItem(v, accepted[i]));
}

/** Whether a call is the expected one, whose `args` list each argument's accepted values. */
export function matchesCall(call, expected) {
  if (call.tool !== expected.tool) return false;
  if (expected.exactly) return isDeepStrictEqual(call.args, expected.exactly);
  return matchesObject(call.args, expected.args, sameArgument);
}
