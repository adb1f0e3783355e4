import type { Question } from "../../bindings/agent/result.js";
import type { Labels } from "./labels/index.js";

/** A button under a question. Pressing it sends `message`, just as if that had been typed. */
export interface Answer {
  label: string;
  detail?: string;
  message: string;
}

export function answersTo({ kind, options }: Question, labels: Labels): Answer[] {
  if (kind === "confirm") return [labels.yes, labels.no].map((label) => ({ label, message: label }));
  return options.map(({ value, label, detail }) => {
    const shown = typeof value === "boolean" ? (value ? labels.yes : labels.no) : label;
    const needsDetail = detail && options.some((other) => other.value !== value && other.label === label);
    return { label: shown, detail, message: needsDetail ? `${shown} (${detail})` : shown };
  });
}
