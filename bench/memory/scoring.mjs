import { isDeepStrictEqual } from "node:util";
import { median, percent } from "../lib/stats.mjs";

/** Whether a call, or null, is exactly the one that the case expects. Letter case counts. */
export function isExact(expected, call) {
  if (expected.tool === null) return call === null;
  return call?.tool === expected.tool && isDeepStrictEqual(call.args, expected.args);
}

const share = (results, holds) => percent(results.filter(holds).length, results.length);

/** A table's row, from `{expected, call, ms, settled}` for each request. */
export function summarise(results) {
  const inScope = results.filter(({ expected }) => expected.tool !== null);
  const outOfScope = results.filter(({ expected }) => expected.tool === null);
  return {
    requests: `${inScope.length} + ${outOfScope.length}`,
    "right tool": share(inScope, ({ expected, call }) => call?.tool === expected.tool),
    exact: share(inScope, ({ expected, call }) => isExact(expected, call)),
    declined: share(outOfScope, ({ call }) => call === null),
    "settled by memory": share(inScope, ({ settled }) => settled),
    "median ms": median(results.map(({ ms }) => ms)).toFixed(0),
  };
}

const OPPOSITE_TOOLS = [
  ["lock_door", "unlock_door"],
  ["add_to_list", "remove_from_list"],
  ["start_timer", "cancel_timer"],
];
const SWITCHES = ["on", "direction", "position", "mode"];

/** In the home app: the opposite tool, a switch thrown the wrong way, or any action after "don't". */
export function isOpposite(expected, call) {
  if (call === null) return false;
  if (expected.tool === null) return expected.kind === "negation" || /\bnot\b/.test(expected.prompt);
  if (call.tool !== expected.tool) {
    return OPPOSITE_TOOLS.some((pair) => pair.includes(call.tool) && pair.includes(expected.tool));
  }
  return SWITCHES.some((name) => name in call.args && name in expected.args && call.args[name] !== expected.args[name]);
}
