import { html, nothing, type ReactiveControllerHost } from "lit";
import { live } from "lit/directives/live.js";
import type { CodingAgent } from "../../bindings/coding/agent.js";
import type { GitState } from "../../bindings/coding/result.js";
import { messageOf } from "../../bindings/error.js";
import { icon } from "./icons.js";
import type { Labels } from "./labels/index.js";

const MOST_STEPS = 50;

/** What a person chooses in the coding agent's chat: the two chips, and the step limit. */
export interface ChatSettings {
  write: boolean;
  plan: boolean;
  maxSteps: number;
  noLimit: boolean;
}

type Host = ReactiveControllerHost & HTMLElement & ChatSettings;

/** The "Chat settings" button and its panel. */
export class SettingsMenu {
  readonly #host: Host;
  readonly #change: (settings: Partial<ChatSettings>) => void;
  #isOpen = false;
  #git: GitState | undefined;
  #gitError = "";

  constructor(host: Host, change: (settings: Partial<ChatSettings>) => void) {
    this.#host = host;
    this.#change = change;
    host.addEventListener("pointerdown", (event) => {
      const isOwn = (target: EventTarget) => target instanceof Element && target.matches(".menu, #settings");
      if (!event.composedPath().some(isOwn)) this.close();
    });
  }

  /** True if it was open. */
  close(): boolean {
    if (!this.#isOpen) return false;
    this.#isOpen = false;
    this.#host.requestUpdate();
    return true;
  }

  view(agent: CodingAgent, labels: Labels) {
    return html`
      <button
        class="quiet" id="settings" title=${labels.settings} aria-label=${labels.settings}
        aria-expanded=${this.#isOpen} @click=${() => this.close() || this.#open(agent)}
      >${icon("settings")}</button>
      ${this.#isOpen ? this.#panel(agent, labels) : nothing}
    `;
  }

  #open(agent: CodingAgent): void {
    this.#isOpen = true;
    this.#git = undefined;
    this.#host.requestUpdate();
    void this.#refreshGit(agent);
  }

  #panel(agent: CodingAgent, labels: Labels) {
    const { maxSteps, noLimit } = this.#host;
    const field = (event: Event) => event.target as HTMLInputElement;
    const setSteps = (event: Event) => {
      const typed = Math.round(field(event).valueAsNumber);
      this.#change({ maxSteps: Number.isNaN(typed) ? maxSteps : Math.min(Math.max(typed, 1), MOST_STEPS) });
      // It is written here, since a view that is drawn again during a run must not undo what is being typed.
      field(event).valueAsNumber = this.#host.maxSteps;
    };
    const setNoLimit = (event: Event) => this.#change({ noLimit: field(event).checked });
    return html`
      <div class="menu" role="group" aria-label=${labels.settings}>
        <label>
          ${labels.maxSteps}
          <input type="number" min="1" max=${MOST_STEPS} .value=${maxSteps} ?disabled=${noLimit} @change=${setSteps} />
        </label>
        <label>${labels.noLimit}<input type="checkbox" .checked=${live(noLimit)} @change=${setNoLimit} /></label>
        <hr />
        ${this.#gitView(agent, labels)} ${this.#gitError && html`<p class="error" role="alert">${this.#gitError}</p>`}
      </div>
    `;
  }

  #gitView(agent: CodingAgent, labels: Labels) {
    if (this.#git === undefined) return nothing;
    if (this.#git === "unavailable") return html`<p class="note">${labels.noGit}</p>`;
    if (this.#git === "none") {
      return html`<button @click=${() => this.#refreshGit(agent, () => agent.initGit())}>${labels.initGit}</button>`;
    }
    const toggle = () => this.#refreshGit(agent, () => (agent.useGit = !agent.useGit));
    return html`<label>${labels.useGit}<input type="checkbox" .checked=${live(agent.useGit)} @change=${toggle} /></label>`;
  }

  async #refreshGit(agent: CodingAgent, alter?: () => unknown): Promise<void> {
    this.#gitError = "";
    try {
      await alter?.();
      this.#git = await agent.gitState();
      if (alter) this.#change({});
    } catch (error) {
      this.#gitError = messageOf(error);
    }
    this.#host.requestUpdate();
  }
}
