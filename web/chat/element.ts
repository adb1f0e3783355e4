import { html, LitElement, nothing, type PropertyValues } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import type { RunOptions } from "../../bindings/agent/options.js";
import type { Call } from "../../bindings/agent/result.js";
import type { SavedSession, Session } from "../../bindings/agent/session.js";
import type { ApprovalRequest } from "../../bindings/coding/result.js";
import { type ApprovalContext, Approvals } from "./approval.js";
import { Attachment, type GivenSession } from "./attachment.js";
import { composerView, fitHeight, isComposing } from "./composer.js";
import type { ChatRunOptions, Conversation } from "./conversation.js";
import { Downloads } from "./download.js";
import { FocusKeeper } from "./focus.js";
import { Follower } from "./follower.js";
import { icon } from "./icons.js";
import { type Labels, labelsFor, wellFormed } from "./labels/index.js";
import type { AgentSource, ChatAgent } from "./loading.js";
import { failureView, progressView } from "./loading-view.js";
import { answersTo } from "./question.js";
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
  "pipit-session": CustomEvent<SavedSession>;
  "pipit-settings": CustomEvent<ChatSettings>;
}

declare global {
  interface HTMLElementEventMap extends ChatEvents {}
}

/** `<pipit-chat>`: a chat with an `Agent` or a `CodingAgent`. docs/chat-element.md describes it. */
export class PipitChat extends LitElement {
  static override styles = styles;

  static override properties = {
    agent: { attribute: false },
    session: { attribute: false, noAccessor: true },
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

  /** An agent, a promise of one, or a function that loads one, which also gives progress and a retry. */
  declare agent: AgentSource | undefined;
  /** More options for each run, such as `context`. A function is asked as the run starts. */
  declare runOptions: ChatRunOptions | (() => ChatRunOptions) | undefined;
  /** Words to use in place of the language's own. */
  declare labels: Partial<Labels> | undefined;
  declare suggestions: Suggestion[] | undefined;
  declare heading: string | undefined;
  /** Messages can be typed but not sent. */
  declare disabled: boolean;
  declare write: boolean;
  declare plan: boolean;
  declare maxSteps: number;
  declare noLimit: boolean;
  declare private language: string | undefined;

  readonly #attachment = new Attachment(this);
  readonly #focus = new FocusKeeper(this);
  readonly #approvals = new Approvals(this, () => this.#focus.attend());
  readonly #downloads = new Downloads(this, this.#approvals);
  readonly #menu = new SettingsMenu(this, (settings) => this.#change(settings));
  readonly #follower = new Follower(this);
  /** Enter was pressed while the agent loaded. The text stays in the input, so a failure loses nothing. */
  #held: { toAgent: boolean } | undefined;
  #warmed: ChatAgent | undefined;

  constructor() {
    super();
    Object.assign(this, { disabled: false, write: false, plan: false, maxSteps: 15, noLimit: false });
    this.addEventListener("keydown", (event) => this.#onEscape(event));
  }

  get busy(): boolean {
    return this.#conversation?.isBusy ?? false;
  }

  /** The conversation with an `Agent`. Set a live or a saved session to go on with it, or null for a new one. */
  get session(): Session | undefined {
    return this.#conversation?.session;
  }

  set session(session: GivenSession | undefined) {
    this.#attachment.give(session);
  }

  /** Sends as Enter does, or with `toAgent` as Ctrl+Enter does, once the agent has loaded. Undefined if it cannot. */
  async send(text: string, { toAgent = false } = {}): Promise<Turn | undefined> {
    if (this.#isLoading) await this.#attachment.loading?.settled;
    return text.trim() ? this.#run(text.trim(), this.#modeFor(toAgent)) : undefined;
  }

  stop(): void {
    this.#conversation?.stop();
  }

  /** Stops, and forgets the conversation and any plan. */
  clear(): void {
    this.#attachment.give(undefined);
    this.#conversation?.clear();
    this.#tellSession();
  }

  /** Asks the person. An `Agent` with no `approve` of its own uses it, and a `CodingAgent` can be given it. */
  readonly approve = (request: Call | ApprovalRequest, context: ApprovalContext): Promise<boolean> =>
    this.#approvals.ask(request, context);

  override focus(options?: FocusOptions): void {
    this.#input?.focus(options);
  }

  get #conversation(): Conversation | undefined {
    return this.#attachment.conversation;
  }

  get #input(): HTMLTextAreaElement | null | undefined {
    return this.shadowRoot?.querySelector("textarea");
  }

  get #isLoading(): boolean {
    const { loading } = this.#attachment;
    return !loading?.agent && !loading?.failure;
  }

  get #canSend(): boolean {
    return this.#conversation !== undefined && !this.disabled && !this.busy;
  }

  get #settings(): ChatSettings {
    const { write, plan, maxSteps, noLimit } = this;
    return { write, plan, maxSteps, noLimit };
  }

  get #languageTag(): string {
    return wellFormed(this.language || this.closest("[lang]")?.getAttribute("lang") || document.documentElement.lang);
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
    const conversation = this.#conversation;
    if (!conversation || !this.#canSend) return undefined;
    const turn = new Turn(prompt, mode);
    this.#follower.follows = true;
    await conversation.run(turn, this.#settings, this.#optionsFor(turn, conversation), (event) => {
      this.#downloads.hear(event);
      this.#tell("pipit-event", { turn, event });
    });
    this.#downloads.endRun(turn.state === "stopped");
    // The run may have cut the warming short, and not have needed the model itself.
    this.#warmed = undefined;
    this.requestUpdate();
    this.#tell("pipit-end", { turn });
    if (conversation === this.#conversation) this.#tellSession();
    return turn;
  }

  #optionsFor(turn: Turn, conversation: Conversation): ChatRunOptions {
    const options = (typeof this.runOptions === "function" ? this.runOptions() : this.runOptions) ?? {};
    const { agent } = conversation;
    if ("streamPlan" in agent) return options;
    const given = options as RunOptions;
    const { model = agent.model, approveDownload = agent.approveDownload, onProgress = agent.onProgress } = given;
    const own: RunOptions = {
      ...this.#downloads.optionsFor(model, { approveDownload, onProgress }),
      approve: async (call, context) => {
        turn.awaitsApproval = true;
        // Without the element's, an app's tool that needs approval could never run.
        const verdict = await (given.approve ?? agent.approve ?? this.approve)(call, context);
        turn.awaitsApproval = context.signal.aborted;
        return verdict;
      },
      onLateResult: (late) => {
        turn.settleLate(late);
        conversation.onChange();
        if (conversation === this.#conversation) this.#tellSession();
        (given.onLateResult ?? agent.onLateResult)?.(late);
      },
    };
    return { lang: this.#languageTag, ...given, ...own };
  }

  #tellSession(): void {
    if (this.session) this.#tell("pipit-session", this.session.toJSON());
  }

  #tell<Type extends keyof ChatEvents>(type: Type, detail: ChatEvents[Type]["detail"]): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #change(settings: Partial<ChatSettings>): void {
    Object.assign(this, settings);
    this.requestUpdate();
    this.#tell("pipit-settings", this.#settings);
  }

  #submit(toAgent: boolean): void {
    const input = this.#input;
    if (!input?.value.trim()) return;
    if (this.#isLoading && !this.disabled) {
      this.#held = { toAgent };
      this.requestUpdate();
    }
    if (!this.#canSend) return;
    void this.send(input.value, { toAgent });
    input.value = "";
    fitHeight(input);
  }

  #onEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || isComposing(event)) return;
    if (this.#menu.close()) this.shadowRoot?.getElementById("settings")?.focus();
    else this.stop();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("agent")) this.#menu.close();
  }

  protected override updated(): void {
    const held = this.#held;
    if (!held) this.#warm();
    if (!held || !this.#conversation) return;
    this.#held = undefined;
    // A change from within an update would make Lit warn.
    queueMicrotask(() => this.#submit(held.toAgent));
  }

  /** Has the agent get ready while the visitor types. Whatever fails here fails again in a run, which reports it. */
  #warm(): void {
    const agent = this.#conversation?.agent;
    if (!agent || agent === this.#warmed || !this.#canSend || !this.isConnected || !("warm" in agent)) return;
    this.#warmed = agent;
    const given = typeof this.runOptions === "function" ? {} : (this.runOptions as RunOptions | undefined);
    agent.warm({ lang: this.#languageTag, ...given }).catch(() => {});
  }

  protected override render() {
    const words = this.#words;
    const { coder, turns = [] } = this.#conversation ?? {};
    const last = turns.at(-1);
    const composer = {
      mode: this.#modeFor(false),
      settings: this.#settings,
      isBusy: this.busy,
      takesMessage: this.#canSend || (this.#isLoading && !this.disabled),
      submit: (toAgent: boolean) => this.#submit(toAgent),
      stop: () => this.stop(),
      change: (settings: Partial<ChatSettings>) => this.#change(settings),
    };
    // The log itself is silent, or a screen reader would read out each word as it streams.
    return html`
      <div class="head" part="head">
        <span class="title">${this.heading ?? (coder ? words.codingAgent : words.assistant)}</span>
        <button class="quiet" title=${words.clear} aria-label=${words.clear} ?disabled=${!last} @click=${this.clear}>
          ${icon("clear")}
        </button>
        ${coder ? this.#menu.view(coder, words) : nothing}
      </div>
      <div class="log" part="log" role="log" aria-live="off" aria-label=${words.conversation} tabindex="0">
        ${
          last
            ? repeat(
                turns,
                (turn) => turn,
                (turn) => this.#turnView(turn, turn === last, words),
              )
            : this.#emptyView(words)
        }
      </div>
      ${this.#approvals.view(words)}
      <p class="unseen" role="status">${this.#approvals.title(words) ?? (last && outcomeOf(last, words))}</p>
      <slot name="notice"></slot>
      ${this.#noticeView(words)} ${this.#downloads.view(this.busy, words)} ${composerView(composer, words)}
    `;
  }

  #turnView(turn: Turn, isLast: boolean, words: Labels) {
    const actions = this.#actionsAfter(turn, isLast, words);
    return html`
      ${guard([turn.version, this.#languageTag, this.labels], () => turnView(turn, words))}
      ${actions ? html`<div class="actions">${actions}</div>` : nothing}
    `;
  }

  #actionsAfter(turn: Turn, isLast: boolean, words: Labels) {
    const button = (kind: "primary" | "option", label: unknown, prompt: string, mode: Mode) => {
      // The second click of a double click would land on the next question's button.
      const press = (click: MouseEvent) => click.detail > 1 || this.#run(prompt, mode);
      return html`<button class=${kind} part=${kind === "option" ? kind : nothing} ?disabled=${!this.#canSend} @click=${press}>${label}</button>`;
    };
    if (turn.mode === "plan" && turn === this.#conversation?.planTurn) {
      const note = this.write ? nothing : html`<span class="note">${words.planIsReadOnly}</span>`;
      return [button("primary", `▶ ${words.runPlan}`, words.runPlan, "run-plan"), note];
    }
    if (!isLast) return undefined;
    // After a call, sending the message again could repeat an action.
    if (turn.state === "failed" && !turn.lastCall) return button("primary", words.retry, turn.prompt, turn.mode);
    // An app that clears the session has dropped the question.
    const answers = turn.question && this.session?.turns.length ? answersTo(turn.question, words) : [];
    if (answers.length === 0) return undefined;
    return answers.map(({ label, detail, message }) =>
      button("option", html`${label} ${detail && html`<small>${detail}</small>`}`, message, turn.mode),
    );
  }

  #noticeView(words: Labels) {
    const { loading, refusal } = this.#attachment;
    if (refusal) return failureView(words.sessionFailed, words.cause(refusal.error), words.newChat, () => this.clear());
    if (!loading?.failure) {
      // An app that disables the element says why in the slot.
      const isShown = this.#isLoading && (loading || !this.disabled);
      return isShown ? progressView(loading?.progress, this.#held !== undefined, words) : nothing;
    }
    const cause = words.cause(loading.failure.error);
    if (loading.canRetry) return failureView(words.loadFailed, cause, words.retry, () => loading.start());
    return failureView(words.loadFailed, cause, words.reload, () => location.reload());
  }

  #emptyView(words: Labels) {
    const suggestion = (offered: Suggestion) => {
      const { text, ...chips } = typeof offered === "string" ? { text: offered } : offered;
      const choose = () => {
        this.#change(chips);
        void this.#run(text, this.#modeFor(true));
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
}
