// Totals of played conversations. Nothing here prints a case, so the blind sets stay blind.
import { percent } from "../lib/stats.mjs";

const share = (items, holds) => percent(items.filter(holds).length, items.length);
const countUntrue = (turns) => turns.filter(({ untrue }) => untrue).length;
const isRight = (conversation) => conversation.every(({ right }) => right);

export function conversationTotals(conversations) {
  const turns = conversations.flat();
  const ranWrong = (counts) => (turn) => turn.calls.some((call) => !call.right && counts(call));
  return {
    Conversations: conversations.length,
    Right: share(conversations, isRight),
    Turns: turns.length,
    "Wrong call ran": share(
      turns,
      ranWrong(() => true),
    ),
    "Of a tool that changes things": share(
      turns,
      ranWrong(({ changes }) => changes),
    ),
    "Untrue replies": countUntrue(turns),
  };
}

export function requestTotals(conversations) {
  const turns = conversations.flat();
  const [wanting, others] = [turns.filter(({ wanted }) => wanted > 0), turns.filter(({ wanted }) => wanted === 0)];
  return {
    Requests: `${wanting.length} + ${others.length}`,
    "Calls right": share(wanting, ({ right }) => right),
    "Others declined": share(others, ({ right }) => right),
    "Wrong call ran": share(turns, ({ calls }) => calls.some(({ right }) => !right)),
    "Untrue replies": countUntrue(turns),
  };
}

/** For each bar: the share of wanted calls that ran right at or above it, and the share of those calls that were wrong. */
export function coverageCurve(conversations, bars) {
  const turns = conversations.flat();
  const wanted = turns.reduce((sum, turn) => sum + turn.wanted, 0);
  return bars.map((bar) => {
    const calls = turns.flatMap(({ calls }) => calls).filter(({ confidence }) => confidence >= bar);
    const right = calls.filter(({ right }) => right).length;
    return { bar, calls: calls.length, coverage: right / wanted, error: 1 - right / Math.max(calls.length, 1) };
  });
}
