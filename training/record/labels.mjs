// Turns the `evidence` events of a turn into rows of `{ forest, label, evidence }`.
import { matchesCall, sameArgument } from "../../dist/bindings/evaluation/matching.js";

/** Tools that rank lower than this, and are wrong, are so easy that a few stand for them all. */
const TOOLS_KEPT = 4;

const toolsOf = (turn) => (turn.calls.length > 0 ? turn.calls.map(({ tool }) => tool) : [turn.about ?? []].flat());

function accepts({ args, exactly }, { parameter, value }) {
  if (exactly) return exactly[parameter] === value;
  const isIt = (accepted) => sameArgument(value, accepted) || (Array.isArray(accepted) && accepted.some(isIt));
  return args[parameter]?.some(isIt) ?? false;
}

/** Undefined where the labels do not say. */
function valueLabel(proposal, wanted, { isPending, isWhole }) {
  if (proposal.outOfRange) return undefined;
  const { named, said, "is choice": choice, "is record": record, "is flag": flag } = proposal.evidence;
  const isOption = choice || record || flag;
  // With no call in sight, all that is known is that no record was found.
  if (wanted.length === 0) return record && !named && !proposal.evidence["was used"] ? false : undefined;
  const isRight = wanted.some((call) => accepts(call, proposal));
  // What was not said and need not be given is better left out.
  const isSpare = ({ args }) => args?.[proposal.parameter]?.includes("");
  if (!said && !proposal.evidence.required && !proposal.evidence.carried && wanted.every(isSpare)) return false;
  // A guess that a later message happens to confirm was still a guess, and surely so if it completed the call.
  if (isPending && isRight && (!said || (isOption && !proposal.evidence.strength))) {
    return isWhole && proposal.evidence.required && isOption ? false : undefined;
  }
  return isRight;
}

function callLabel(tool, { calls, evidence }, turn) {
  const isWanted = calls.every((args) => turn.calls.some((wanted) => matchesCall({ tool, args }, wanted)));
  return isWanted && (evidence["one of several"] === 1 || calls.length === turn.calls.length);
}

const evidenceOf = ({ stage, weighed }) => (stage === "tools" ? weighed[0] : weighed.bindings[0])?.evidence ?? {};

/** The turn as far as one piece of its message is about it. Undefined when the pieces do not match the calls. */
function turnFor(event, turn, events) {
  const isPiece = (one) => evidenceOf(one)["one of several"] === 1 && !evidenceOf(one).continues;
  if (!isPiece(event) || turn.calls.length < 2) return turn;
  const pieces = [...new Set(events.filter(isPiece).map(({ request }) => request))];
  if (pieces.length === turn.calls.length) return { ...turn, calls: [turn.calls[pieces.indexOf(event.request)]] };
  return new Set(toolsOf(turn)).size === 1 ? turn : undefined;
}

export function rowsOf(turns, place, events) {
  const whole = turns[place];
  const before = turns[place - 1];
  const continues = before?.calls.length === 0 && toolsOf(before).some((tool) => toolsOf(whole).includes(tool));
  const couldContinue = events.some(({ stage, weighed }) => stage === "tools" && weighed[0]?.evidence.continues);
  const isRightWay = (evidence) =>
    evidence.continues ? continues : !(continues && couldContinue) || evidence["one of several"] === 1;
  const rows = [];
  const add = (forest, label, evidence, weight = 1) => {
    if (label !== undefined) rows.push({ forest, label: Number(label), weight, evidence });
  };
  for (const event of events) {
    const { stage, weighed } = event;
    const turn = turnFor(event, whole, events);
    if (!turn) continue;
    const tools = toolsOf(turn);
    if (stage === "tools") {
      for (const [rank, { tool, evidence }] of weighed.entries()) {
        if (turn.may?.includes(tool) && !tools.includes(tool)) continue;
        const label = tools.includes(tool) && isRightWay(evidence);
        const rest = weighed.length - TOOLS_KEPT;
        if (label || rank < TOOLS_KEPT) add("tool", label, evidence);
        else if (rank === TOOLS_KEPT + (turn.say.length % rest)) add("tool", label, evidence, rest);
      }
      continue;
    }
    for (const binding of weighed.bindings.filter(({ whole }) => whole && !turn.may?.includes(weighed.tool))) {
      add("call", callLabel(weighed.tool, binding, whole), binding.evidence);
    }
    const [{ whole: isWhole, evidence }] = weighed.bindings;
    if (!tools.includes(weighed.tool) || (evidence.continues && !continues)) continue;
    const coming = [turn, ...turns.slice(place + 1)].find(({ calls }) => calls.length > 0)?.calls ?? [];
    const wanted = coming.filter(({ tool }) => tool === weighed.tool);
    for (const proposal of weighed.values) {
      add(
        ["text", "flag"].find((type) => proposal.evidence[`is ${type}`]) ?? "value",
        valueLabel(proposal, wanted, { isPending: turn.calls.length === 0, isWhole }),
        proposal.evidence,
      );
    }
  }
  return rows;
}
