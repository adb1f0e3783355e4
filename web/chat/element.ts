import { html, LitElement, nothing, type PropertyValues } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import type { Agent } from "../../bindings/agent/agent.js";
import type { Call } from "../../bindings/agent/result.js";
import type { Session } from "../../bindings/agent/session.js";
import type { CodingAgent } from "../../bindings/coding/agent.js";
import type { ApprovalRequest } from "../../bindings/coding/result.js";
import { Approvals } from "./approval.js";
import { type ChatRunOptions, Conversation } from "./conversation.js";
import { Follower } from "./follower.js";
import { icon } from "./icons.js";
import { type Labels, labelsFor } from "./labels.js";
import { type ChatSettings, SettingsMenu } from "./settings.js";
import { styles } from "./styles.js";
import { type ChatEvent, type Mode, Turn } from "./turn.js";
import { outcomeOf, turnView } from "./turn-view.js";

export type { ChatSettings };

/** A first message to offer. For the coding agent, it may also set the chips that it needs. */
export type Suggestion = string | { text: string; write?: boolean; plan?: boolean };

export interface ChatEvents {
  "pipit-event": CustomEvent<{ turn: Turn; event: ChatEvent }>;
  "pipit-end": CustomEvent<{ turn: Turn }>;
  "pipit-settings": CustomEvent<ChatSettings>;
}

declare global {
  interface HTMLElementEventMap extends ChatEvents {}
}

/** Safari ends a composition before the Enter that confirms it, and marks that key only by this code. */
const COMPOSING_KEY_CODE = 229;

/** `<pipit-chat>`: a chat with an `Agent` or a `CodingAgent`. docs/chat-element.md describes it. */
export class PipitChat extends LitElement {
  static override styles = styles;

  static override properties = {
    agent: { attribute: false },
    runOptions: { attribute: false },
    labels: { attribute: false },
    suggestions: { type: Array },
    heading: {},
    disabled: { type: Boolean },
    write: { type: Boolean },
    plan: { type: Boolean },
    maxSteps: { type: Number, attribute: "max-steps" },
    noLimit: { type: Boolean, attribute: "no-limit" },
    language: { attribute: "lang" },
  };

  declare agent: Agent | CodingAgent | undefined;
  /** More options for each run, such as `context`. A function is asked as the run starts. */
  declare runOptions: ChatRunOptions | (() => ChatRunOptions) | undefined;
  /** Words to use in place of the language's own. */
  declare labels: Partial<Labels> | undefined;
  declare suggestions: Suggestion[] | undefined;
  declare heading: string | undefined;
  /** Messages can be typed but not sent, as while a model loads. */
  declare disabled: boolean;
  declare write: boolean;
  declare plan: boolean;
  declare maxSteps: number;
  declare noLimit: boolean;
  declare private language: string | undefined;

  readonly #approvals = new Approvals(this);
  readonly #menu = new SettingsMenu(this, (settings) => this.#change(settings));
  readonly #follower = new Follower(this);
  #current: { agent: Agent | CodingAgent; conversation: Conversation } | undefined;

  constructor() {
    super();
    Object.assign(this, { disabled: false, write: false, plan: false, maxSteps: 15, noLimit: false });
    this.addEventListener("keydown", (event) => this.#onEscape(event));
  }

  get busy(): boolean {
    return this.#conversation?.isBusy ?? false;
  }

  /** The conversation with an `Agent`. */
  get session(): Session | undefined {
    return this.#conversation?.session;
  }

  /** Sends a message as Enter does, or with `toAgent` as Ctrl+Enter does. Undefined if it cannot be sent now. */
  async send(text: string, { toAgent = false } = {}): Promise<Turn | undefined> {
    return text.trim() ? this.#run(text.trim(), this.#modeFor(toAgent)) : undefined;
  }

  stop(): void {
    this.#conversation?.stop();
  }

  /** Stops, and forgets the conversation and any plan. */
  clear(): void {
    this.#conversation?.clear();
    this.requestUpdate();
  }

  /** Asks the person. An `Agent` with no `approve` of its own uses it, and a `CodingAgent` can be given it. */
  readonly approve = (request: Call | ApprovalRequest, { signal }: { signal: AbortSignal }): Promise<boolean> =>
    this.#approvals.ask(request, signal);

  override focus(options?: FocusOptions): void {
    this.#input?.focus(options);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // No one could stop a run that has left the page. An element that only moves is back by the next microtask.
    queueMicrotask(() => this.isConnected || this.stop());
  }

  /** Looked up on use, so that `send` works straight after `agent` is set. */
  get #conversation(): Conversation | undefined {
    const { agent } = this;
    if (this.#current?.agent !== agent) {
      this.#current?.conversation.stop();
      this.#current = agent ? { agent, conversation: new Conversation(agent) } : undefined;
    }
    return this.#current?.conversation;
  }

  get #input(): HTMLTextAreaElement | null | undefined {
    return this.shadowRoot?.querySelector("textarea");
  }

  get #canSend(): boolean {
    return this.#conversation !== undefined && !this.disabled && !this.busy;
  }

  get #settings(): ChatSettings {
    const { write, plan, maxSteps, noLimit } = this;
    return { write, plan, maxSteps, noLimit };
  }

  get #languageTag(): string {
    return this.language || this.closest("[lang]")?.getAttribute("lang") || document.documentElement.lang;
  }

  get #words(): Labels {
    return { ...labelsFor(this.#languageTag), ...this.labels };
  }

  #modeFor(toAgent: boolean): Mode {
    if (!this.#conversation?.coder) return "action";
    if (this.plan) return "plan";
    return toAgent || this.write ? "agent" : "chat";
  }

  async #run(prompt: string, mode: Mode): Promise<Turn | undefined> {
    if (!this.#canSend) return undefined;
    const turn = new Turn(prompt, mode);
    const options = typeof this.runOptions === "function" ? this.runOptions() : this.runOptions;
    // An app's tool that needs approval could otherwise never run.
    const asking = this.agent && "session" in this.agent && !this.agent.approve ? { approve: this.approve } : {};
    this.#follower.follows = true;
    this.requestUpdate();
    await this.#conversation?.run(
      turn,
      this.#settings,
      { ...asking, ...options },
      {
        event: (turn, event) => this.#tell("pipit-event", { turn, event }),
        end: (turn) => this.#tell("pipit-end", { turn }),
      },
    );
    return turn;
  }

  /** For a button that disappears or is disabled once pressed, which would drop the focus. */
  #runFromButton(prompt: string, mode: Mode): void {
    this.shadowRoot?.querySelector<HTMLElement>(".log")?.focus({ preventScroll: true });
    void this.#run(prompt, mode);
  }

  #tell<Type extends keyof ChatEvents>(type: Type, detail: ChatEvents[Type]["detail"]): void {
    this.requestUpdate();
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #change(settings: Partial<ChatSettings>): void {
    Object.assign(this, settings);
    this.#tell("pipit-settings", this.#settings);
  }

  #submit(toAgent: boolean): void {
    const input = this.#input;
    if (!input?.value.trim() || !this.#canSend) return;
    void this.send(input.value, { toAgent });
    input.value = "";
    fitHeight(input);
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    this.#submit(event.ctrlKey || event.metaKey);
  }

  #onEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || isComposing(event)) return;
    if (this.#menu.close()) this.shadowRoot?.getElementById("settings")?.focus();
    else this.stop();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("agent")) this.#menu.close();
  }

  protected override render() {
    const words = this.#words;
    const { coder, turns = [] } = this.#conversation ?? {};
    const last = turns.at(-1);
    // The log itself is silent, or a screen reader would read out each word as it streams.
    return html`
      <div class="head" part="head">
        <span class="title">${this.heading ?? (coder ? words.codingAgent : words.assistant)}</span>
        <button class="quiet" title=${words.clear} aria-label=${words.clear} ?disabled=${!last} @click=${this.clear}>
          ${icon("clear")}
        </button>
        ${coder ? this.#menu.view(coder, words) : nothing}
      </div>
      <div
        class="log" part="log" role="log" aria-live="off" aria-label=${words.conversation} tabindex="0"
        @pointerdown=${() => this.#menu.close()}
      >
        ${
          last
            ? repeat(
                turns,
                (turn) => turn,
                (turn) => this.#turnView(turn, turn === last, words),
              )
            : this.#emptyView(words)
        }
        ${this.#approvals.view(words)}
      </div>
      <p class="unseen" role="status">${this.#approvals.isAsking ? words.approval : last && outcomeOf(last, words)}</p>
      <slot name="notice"></slot>
      ${this.#composer(words)}
    `;
  }

  #turnView(turn: Turn, isLast: boolean, words: Labels) {
    const button = (label: unknown, prompt: string, mode: Mode) =>
      html`<button class="primary" ?disabled=${!this.#canSend} @click=${() => this.#runFromButton(prompt, mode)}>${label}</button>`;
    let actions: unknown;
    if (turn.mode === "plan" && turn === this.#conversation?.planTurn) {
      const note = this.write ? nothing : html`<span class="note">${words.planIsReadOnly}</span>`;
      actions = [button(`▶ ${words.runPlan}`, words.runPlan, "run-plan"), note];
    } else if (isLast && turn.state === "failed" && !turn.items.some(({ kind }) => kind === "call")) {
      // After a call, sending the message again could repeat an action.
      actions = button(words.retry, turn.prompt, turn.mode);
    }
    return html`
      ${guard([turn.version, this.#languageTag, this.labels], () => turnView(turn, words))}
      ${actions ? html`<div class="actions">${actions}</div>` : nothing}
    `;
  }

  #emptyView(words: Labels) {
    const suggestion = (offered: Suggestion) => {
      const { text, ...chips } = typeof offered === "string" ? { text: offered } : offered;
      const choose = () => {
        this.#change(chips);
        this.#runFromButton(text, this.#modeFor(true));
      };
      return html`<button ?disabled=${!this.#canSend} @click=${choose}>${text}</button>`;
    };
    return html`
      <div class="empty">
        <slot name="empty"><p>${this.#conversation?.coder ? words.emptyCoding : words.emptyAssistant}</p></slot>
        <div class="suggestions">${this.suggestions?.map(suggestion)}</div>
      </div>
    `;
  }

  #composer(words: Labels) {
    const act = () => (this.busy ? this.stop() : this.#submit(false));
    const chip = (name: "write" | "plan", picture: unknown, label: string, hint: string) =>
      html`<button type="button" part="chip" title=${hint} aria-pressed=${this[name]} @click=${() => this.#change({ [name]: !this[name] })}>${picture}${label}</button>`;
    const chips = [
      chip("write", icon("pencil"), words.files, words.filesHint),
      chip("plan", icon("list"), words.plan, words.planHint),
    ];
    // Send and Stop are one button, so that it keeps the focus.
    return html`
      <form part="composer" @pointerdown=${() => this.#menu.close()}>
        <div class="field">
          <textarea
            rows="1" dir="auto" enterkeyhint="send" aria-label=${words.message} placeholder=${this.#placeholder(words)}
            @keydown=${this.#onKey} @input=${(event: Event) => fitHeight(event.target as HTMLElement)}
          ></textarea>
          <button
            type="button" class="primary ${this.busy ? "stopping" : ""}" aria-label=${this.busy ? words.stop : words.send}
            ?disabled=${!this.busy && !this.#canSend} @click=${act}
          >${this.busy ? [icon("stop"), words.stop] : icon("send")}</button>
        </div>
        ${this.#conversation?.coder ? html`<div class="actions">${chips}</div>` : nothing}
      </form>
    `;
  }

  #placeholder(words: Labels): string {
    const mode = this.#modeFor(false);
    if (mode === "chat")
      return words.placeholderChat.replace("{key}", /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl");
    if (mode === "action") return words.placeholder;
    return mode === "plan" ? words.placeholderPlan : words.placeholderAgent;
  }
}

function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
}

function fitHeight(field: HTMLElement): void {
  field.style.height = "";
  field.style.height = `${field.scrollHeight}px`;
}
