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
