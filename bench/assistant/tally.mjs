// The columns of the tables. No time stands without the accuracy of the same requests.
import { conversationTotals } from "../deciding/tally.mjs";
import { median, percent } from "../lib/stats.mjs";

export const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const share = (items, holds) => percent(items.filter(holds).length, items.length);
export const milliseconds = (ms) => ms.toFixed(ms < 100 ? 1 : 0);
export const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

export function accuracy(played) {
  const turns = played.flat();
  const failures = turns.filter(({ failed }) => failed).length;
  return {
    Requests: failures > 0 ? `${turns.length} (${failures} failed)` : turns.length,
    Right: share(turns, ({ right }) => right),
    "Wrong call ran": conversationTotals(played)["Wrong call ran"],
  };
}

/** An entrant that never acts is right on every request that must not act, so the two kinds are also told apart. */
export function accuracyByKind(played) {
  const turns = played.flat();
  const [wanting, others] = [turns.filter(({ wanted }) => wanted > 0), turns.filter(({ wanted }) => wanted === 0)];
  return {
    "For a call; others": `${wanting.length}; ${others.length}`,
    "Calls right": share(wanting, ({ right }) => right),
    "Others left alone": share(others, ({ right }) => right),
    "Right tool": share(wanting, ({ namedAll, namedOther }) => namedAll && !namedOther),
    "Another tool": share(wanting, ({ namedOther }) => namedOther),
    "A tool for others": share(others, ({ namedOther }) => namedOther),
  };
}

function timesOf(played) {
  const [clock, cpu] = ["ms", "cpuMs"].map((key) => played.flat().map((turn) => turn[key]));
  return { "Mean ms": mean(clock), "Median ms": median(clock), "Mean CPU ms": mean(cpu) };
}

/** Each time is followed by how many times that of `base` it is. */
export function times(played, base) {
  const bases = timesOf(base);
  const cell = ([column, ms]) => {
    const ratio = played === base ? "" : ` (${(ms / bases[column]).toFixed(2)}x)`;
    return [column, milliseconds(ms) + ratio];
  };
  return Object.fromEntries(Object.entries(timesOf(played)).map(cell));
}

export function extremes({ openings, played }) {
  return {
    "First request, ms": milliseconds(mean(openings.map(({ ms }) => ms))),
    "Slowest after it": milliseconds(Math.max(...played.flat().map(({ ms }) => ms))),
  };
}
