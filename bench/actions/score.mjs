// BFCL's matching rules. JavaScript cannot tell 1 from 1.0, so this is slightly more lenient than BFCL's own scorer.

const normal = (text) =>
  text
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

/** Whether these calls are the right reply to a case. */
export function isRight({ answer, tools }, calls) {
  if (!answer) return calls.length === 0;
  if (calls.length !== 1 || calls[0].tool !== answer.tool) return false;
  const { properties = {}, required = [] } = tools.find(({ name }) => name === answer.tool).parameters;
  const { args } = calls[0];
  return (
    required.every((key) => key in args) &&
    Object.keys(args).every((key) => key in properties) &&
    matchesObject(args, answer.args, sameArgument)
  );
}
