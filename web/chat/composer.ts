import { html, nothing } from "lit";
import { icon } from "./icons.js";
import type { Labels } from "./labels/index.js";
import type { ChatSettings } from "./settings.js";
import type { Mode } from "./turn.js";

/** Safari ends a composition before the Enter that confirms it, and marks that key only by this code. */
const COMPOSING_KEY_CODE = 229;

interface Composer {
  /** What Enter would do. */
  mode: Mode;
  settings: ChatSettings;
  isBusy: boolean;
  takesMessage: boolean;
  submit(toAgent: boolean): void;
  stop(): void;
  change(settings: Partial<ChatSettings>): void;
}

/** The input, its button, and the coding agent's chips. */
export function composerView(composer: Composer, labels: Labels) {
  const { mode, isBusy, takesMessage, submit, stop } = composer;
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    submit(event.ctrlKey || event.metaKey);
  };
  // Send and Stop are one button, so that it keeps the focus.
  return html`
    <form part="composer">
      <div class="field">
        <textarea
          rows="1" dir="auto" enterkeyhint="send" aria-label=${labels.message} placeholder=${placeholder(mode, labels)}
          @keydown=${onKey} @input=${(event: Event) => fitHeight(event.target as HTMLElement)}
        ></textarea>
        <button
          type="button" class="primary ${isBusy ? "stopping" : ""}" aria-label=${isBusy ? labels.stop : labels.send}
          ?disabled=${!isBusy && !takesMessage} @click=${() => (isBusy ? stop() : submit(false))}
        >${isBusy ? [icon("stop"), labels.stop] : icon("send")}</button>
      </div>
      ${mode === "action" ? nothing : chipsView(composer, labels)}
    </form>
  `;
}

function chipsView({ settings, change }: Composer, labels: Labels) {
  const chip = (name: "write" | "plan", picture: unknown, label: string, hint: string) =>
    html`<button type="button" part="chip" title=${hint} aria-pressed=${settings[name]} @click=${() => change({ [name]: !settings[name] })}>${picture}${label}</button>`;
  return html`
    <div class="actions">
      ${chip("write", icon("pencil"), labels.files, labels.filesHint)}${chip("plan", icon("list"), labels.plan, labels.planHint)}
    </div>
  `;
}

function placeholder(mode: Mode, labels: Labels): string {
  if (mode === "chat") return labels.placeholderChat.replace("{key}", /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl");
  if (mode === "action") return labels.placeholder;
  return mode === "plan" ? labels.placeholderPlan : labels.placeholderAgent;
}

export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
}

export function fitHeight(field: HTMLElement): void {
  field.style.height = "";
  field.style.height = `${field.scrollHeight}px`;
}
