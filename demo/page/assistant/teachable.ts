import type { Call, PartKind } from "pipit-agent";
import type { Trace } from "./trace.js";

const LEANING_PARTS: PartKind[] = ["follow-up", "correction", "yes", "no"];

/** Memory repeats a lesson whenever the same words come. This says why that would be wrong for these, if it would. */
export function whyNoLesson({ turn, explanations }: Trace, call: Call | undefined): string | undefined {
  if (Math.max(explanations.length, turn.result?.steps.length ?? 0) > 1) {
    return "the message holds several requests, and a lesson is one call.";
  }
  const leansBack = explanations.some(
    ({ request, parts, mentions, draft }) =>
      request !== turn.prompt ||
      Object.values(draft?.origins ?? {}).some((origin) => origin === "previous-call" || origin === "result") ||
      parts.some(({ kind }) => LEANING_PARTS.includes(kind)) ||
      mentions.some(({ kind }) => kind === "reference"),
  );
  if (leansBack) return "what these words mean depends on the messages before them.";
  const degrees = String(call?.args.degrees);
  if (call?.tool === "set_heating" && !turn.prompt.match(/\d+/g)?.includes(degrees)) {
    return `the message does not have ${degrees} in it, so that could be wrong at another temperature. To teach a step up or down, choose change_heating.`;
  }
  return undefined;
}
