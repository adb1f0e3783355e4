import { readData } from "../lib/options.mjs";
import { fixedSample } from "../lib/stats.mjs";

/** The size of the test sample in each category, in proportion to the data. Tuning used only the other cases. */
const TEST_SIZES = { simple_python: 76, multiple: 37, live_simple: 47, irrelevance: 50 };

/** `share` takes the first part of each category, for slow models. Cases whose answer breaks its schema are left out. */
export function bfclCases(data, half, share = 1) {
  const all = readData(data, "calls/bfcl.jsonl").filter(({ conflict }) => !conflict);
  const pick = (skip, keep) =>
    Object.entries(TEST_SIZES).flatMap(([category, size]) => {
      const ordered = fixedSample(
        all.filter((item) => item.category === category),
        all.length,
      );
      return ordered.slice(skip * size, Math.round((skip + keep) * size));
    });
  if (half === "test") return pick(0, share);
  // Some requests stand in two categories.
  const held = new Set(pick(0, 1).map(({ prompt }) => prompt));
  return pick(1, share).filter(({ prompt }) => !held.has(prompt));
}
