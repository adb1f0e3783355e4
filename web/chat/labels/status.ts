import type { RunStatus, Verification } from "../../../bindings/coding/result.js";

/** "#" stands for a number. */
interface StatusWords {
  plan: string;
  agent: string;
  steps: Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };
  alreadyFailing: string;
  verification: Record<Exclude<Verification, "not-required">, string>;
}

/** The line under the coding agent's answer, such as "[agent | 6 steps | tests passed]", in another language. */
export function statusLine(language: string, words: StatusWords) {
  return ({ mode, steps, verification, alreadyFailing }: RunStatus): string => {
    const stepWords = words.steps[new Intl.PluralRules(language).select(steps)] ?? words.steps.other;
    const parts = [
      mode === "plan" ? words.plan : words.agent,
      stepWords.replace("#", String(steps)),
      verification !== "not-required" && words.verification[verification],
      alreadyFailing > 0 && words.alreadyFailing.replace("#", String(alreadyFailing)),
    ];
    return `[${parts.filter(Boolean).join(" | ")}]`;
  };
}
