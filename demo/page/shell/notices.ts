import { html, render } from "lit";
import { iconButton, messageOf } from "./view.js";

const INFO_LIFE_MS = 8000;
const area = Object.assign(document.createElement("div"), { className: "notices", ariaLive: "polite" });
const shown = new Map<string, "info" | "problem">();
document.body.append(area);

function draw(): void {
  const notice = ([text, tone]: [string, string]) =>
    html`<div class="notice ${tone}"><p>${text}</p>${iconButton("close", "Dismiss", () => dismiss(text))}</div>`;
  render([...shown].map(notice), area);
}

function dismiss(text: string): void {
  shown.delete(text);
  draw();
}

/** Shows a message in the corner. A problem stays until it is dismissed. */
export function notify(text: string, tone: "info" | "problem" = "info"): void {
  shown.set(text, tone);
  draw();
  if (tone === "info") setTimeout(dismiss, INFO_LIFE_MS, text);
}

/** Does what a person asked for, and tells them if it fails. Cancelling is no failure. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if ((error as Error)?.name !== "AbortError") notify(messageOf(error), "problem");
  }
}
