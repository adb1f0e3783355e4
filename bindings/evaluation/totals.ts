// What judged turns add up to.
import type { JudgedCall, JudgedTurn, Outcome } from "./judge.js";

export type Tally = Record<Outcome | "total", number>;

/** Stands for a tool where none was expected, and none ran. No tool can have this name. */
const NO_TOOL = "(no call)";

export function tally(turns: JudgedTurn[]): Tally {
  const counts = { total: turns.length, right: 0, asked: 0, missed: 0, wrong: 0 };
  for (const { outcome } of turns) counts[outcome]++;
  return counts;
}

/** A turn counts for each tool that was expected in it, or ran. */
export function tallyByTool(turns: JudgedTurn[]): Record<string, Tally> {
  const groups = new Map<string, JudgedTurn[]>();
  for (const turn of turns) {
    const tools = new Set([...turn.expected, ...turn.calls].map(({ tool }) => tool));
    for (const tool of tools.size > 0 ? tools : [NO_TOOL]) {
      if (!groups.has(tool)) groups.set(tool, []);
      groups.get(tool)?.push(turn);
    }
  }
  return Object.fromEntries([...groups].map(([tool, own]) => [tool, tally(own)]));
}

/** The least bar, in thousandths, from which no more than this share of the calls is wrong. */
export function leastConfidence(calls: JudgedCall[], maxErrorRate: number): number | undefined {
  const ranked = calls
    .flatMap(({ confidence, right }) =>
      confidence === undefined ? [] : { bar: Math.floor(confidence * 1000) / 1000, right },
    )
    .sort((a, b) => b.bar - a.bar);
  let least: number | undefined;
  let wrong = 0;
  for (const [place, { bar, right }] of ranked.entries()) {
    if (!right) wrong++;
    if (ranked[place + 1]?.bar !== bar && wrong / (place + 1) <= maxErrorRate) least = bar;
  }
  return least;
}
