import { html, nothing } from "lit";
import "../assistant/view.js";
import { showModelDialog } from "../models/dialog.js";
import type { ModelSlot } from "../models/slot.js";
import { attempt, notify } from "./notices.js";
import { Saved } from "./saved.js";
import { icon, iconButton, View } from "./view.js";

type ViewName = "assistant" | "coding";

const SECOND_TAB =
  "Pipit is also open in another tab. Both share your projects and memory, and each loads its own copy of the model.";

const currentView = (): ViewName => (location.hash === "#coding" ? "coding" : "assistant");

/** The page's frame. A view starts when it is first opened, and keeps its state while the other is shown. */
class App extends View {
  readonly #opened = new Set<ViewName>();
  readonly #slots = new Map<string, ModelSlot>();
  readonly #theme = new Saved<"light" | "dark" | "">("theme", "", this.redraw);

  constructor() {
    super();
    addEventListener("hashchange", () => this.#open());
    this.addEventListener("model-change", (event) => {
      const slot = (event as CustomEvent<ModelSlot>).detail;
      this.#slots.set(slot.view, slot);
      this.requestUpdate();
    });
    this.#open();
    void announceOtherTabs();
  }

  #open(): void {
    this.#opened.add(currentView());
    if (currentView() === "coding") void attempt(() => import("../coding/view.js"));
    this.requestUpdate();
  }

  #switchTheme(): void {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (this.#theme.value || system) === "dark" ? "light" : "dark";
    this.#theme.value = next === system ? "" : next;
    this.requestUpdate();
  }

  protected override updated(): void {
    document.documentElement.style.colorScheme = this.#theme.value;
  }

  protected override render() {
    const view = currentView();
    const slot = this.#slots.get(view);
    const link = (name: ViewName, picture: unknown, label: string) =>
      html`<a href="#${name}" aria-current=${view === name ? "page" : nothing}>${picture}${label}</a>`;
    return html`
      <header class="top">
        <h1><img src="icon.svg" alt="" width="28" height="28" />Pipit</h1>
        <nav class="segments" aria-label="Views">
          ${link("assistant", icon("home"), "Assistant")} ${link("coding", icon("code"), "Coding")}
        </nav>
        <p class="tagline">The whole agent runs in this tab.</p>
        ${slot ? modelButton(slot) : nothing} ${iconButton("theme", "Switch light and dark", () => this.#switchTheme())}
      </header>
      <main>
        ${this.#opened.has("assistant") ? html`<demo-assistant ?hidden=${view !== "assistant"}></demo-assistant>` : nothing}
        ${this.#opened.has("coding") ? html`<demo-coding ?hidden=${view !== "coding"}></demo-coding>` : nothing}
      </main>
    `;
  }
}

function modelButton(slot: ModelSlot) {
  return html`
    <button class="model" aria-label="Model: ${slot.label}, ${slot.summary}" @click=${() => showModelDialog(slot)}>
      <span class="dot ${slot.state.phase}"></span><span class="name">${slot.label}</span>
      <span class="muted">${slot.summary}</span>
    </button>
  `;
}

/** Each tab holds a shared lock for as long as it lives. */
async function announceOtherTabs(): Promise<void> {
  const name = "pipit-demo:tab";
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  if (held.some((lock) => lock.name === name)) notify(SECOND_TAB);
  await navigator.locks?.request(name, { mode: "shared" }, () => new Promise(() => {}));
}

customElements.define("demo-app", App);
