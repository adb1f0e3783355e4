import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { Agent, type Call, type ToolSet } from "pipit-agent";
import type { AgentLoader, ChatEvents } from "pipit-agent/web";
import { modelGate } from "../models/gate.js";
import { CHAT_LABELS } from "../models/problems.js";
import { ModelSlot } from "../models/slot.js";
import { ask } from "../shell/ask.js";
import { attempt } from "../shell/notices.js";
import { count, iconButton, View } from "../shell/view.js";
import "./correction.js";
import { Home } from "./home.js";
import { houseView } from "./house.js";
import { Lessons } from "./lessons.js";
import { whyNoLesson } from "./teachable.js";
import { homeTools } from "./tools.js";
import { type Trace, traceView } from "./trace.js";

const INSTRUCTIONS = "You look after a home: its lights, heating, front door, timer and shopping list. Answer briefly.";
const LABELS = {
  en: { minutes: "number of minutes", "set_heating.degrees": "temperature", clear_list: "empty the shopping list" },
};
const SUGGESTIONS = [
  "Turn on the light in the kitchen",
  "Make it a bit warmer",
  "Start a timer for half an hour",
  "Take something off the list",
];
const MAX_TRACES = 30;

/** A home that the chat controls, and a trace of how each request was handled. */
class AssistantView extends View {
  readonly #home = new Home(this.redraw);
  readonly #tools: ToolSet = homeTools(this.#home);
  readonly #agent = new Agent({ tools: this.#tools, instructions: INSTRUCTIONS, labels: LABELS });
  readonly #lessons = new Lessons();
  readonly #slot = new ModelSlot("assistant", this);
  readonly #load: AgentLoader = async ({ onProgress }) => {
    this.#agent.memory = await this.#lessons.load({ onProgress });
    this.requestUpdate();
    return this.#agent;
  };
  #traces: Trace[] = [];
  #correcting: Trace | undefined;

  protected override firstUpdated(): void {
    void this.#slot.check();
    setInterval(() => this.#home.state.timerEnd && this.requestUpdate(), 1000);
  }

  protected override willUpdate(): void {
    this.#agent.model = this.#slot.model;
  }

  #onEvent({ detail: { turn, event } }: ChatEvents["pipit-event"]): void {
    if (this.#traces[0]?.turn !== turn) {
      const trace = { turn, started: performance.now(), explanations: [], recalled: [], before: this.#home.state };
      this.#traces = [trace, ...this.#traces].slice(0, MAX_TRACES);
    }
    const trace = this.#traces[0] as Trace;
    if (event.type === "recall")
      Object.assign(trace, { recalled: event.examples, recallMs: performance.now() - trace.started });
    if (event.type === "model-loaded") trace.explanations = [];
    if (event.type === "decision") trace.explanations.push(event.explanation);
    if (!event.type.endsWith("-delta")) this.requestUpdate();
  }

  #onEnd({ detail: { turn } }: ChatEvents["pipit-end"]): void {
    const [trace] = this.#traces;
    if (trace?.turn === turn)
      Object.assign(trace, { totalMs: performance.now() - trace.started, after: this.#home.state });
    this.#slot.refresh();
  }

  #correct(trace: Trace | undefined): void {
    this.#correcting = trace;
    this.requestUpdate();
  }

  async #teach(trace: Trace, call: Call | undefined): Promise<void> {
    const objection = whyNoLesson(trace, call);
    if (!objection) await this.#lessons.teach(trace.turn.prompt, call);
    // The conversation holds the wrong call, and a follow-up would build on it.
    this.querySelector("pipit-chat")?.session?.clear();
    const lesson = objection ? `Nothing was learned: ${objection}` : "Memory will use this from now on.";
    trace.correction = { call, outcome: `${await this.#putRight(trace, call)} ${lesson}` };
    this.#correct(undefined);
  }

  /** Undoes the request and makes the right call, but only if nothing has happened to the home since. Says which. */
  async #putRight(trace: Trace, call: Call | undefined): Promise<string> {
    const didChange = trace.after !== trace.before;
    if (this.#home.state !== trace.after) {
      return `The home has changed since, so ${didChange ? "what this request did still stands" : "nothing was done now"}.`;
    }
    this.#home.change(trace.before);
    const context = { signal: new AbortController().signal, toolCallId: "correction" };
    const output = call && (await this.#tools[call.tool]?.execute(call.args as never, context));
    trace.after = this.#home.state;
    return [didChange && "The wrong action was undone.", typeof output === "string" && output]
      .filter(Boolean)
      .join(" ");
  }

  async #forget(): Promise<void> {
    const text = "Memory goes back to the examples that come with this page.";
    if ((await ask({ title: "Forget your corrections?", text, action: "Forget" })) === undefined) return;
    await attempt(() => this.#lessons.forgetCorrections());
    this.requestUpdate();
  }

  protected override render() {
    const { memory } = this.#lessons;
    return html`
      <section class="panel home" aria-labelledby="home-title">
        <div class="head"><h2 id="home-title">Home</h2><span class="muted">A small app with ${count(this.#agent.tools.size, "tool")}</span></div>
        <div class="body">${houseView(this.#home)}</div>
      </section>
      <pipit-chat
        .agent=${this.#load} .suggestions=${SUGGESTIONS} .labels=${CHAT_LABELS}
        @pipit-event=${this.#onEvent} @pipit-end=${this.#onEnd}
      >
        <div slot="empty" class="welcome">
          <h2>Tell the home what to do</h2>
          <p>A memory of examples turns your words into one of the app's own actions. When it is unsure, it offers to fetch a small language model.</p>
        </div>
        ${modelGate(this.#slot)}
      </pipit-chat>
      <section class="panel traces" aria-labelledby="trace-title">
        <div class="head">
          <h2 id="trace-title">Trace</h2>
          ${memory ? html`<span class="muted">${count(memory.size, "example")} in memory</span>` : nothing}
          ${memory ? iconButton("undo", "Forget corrections", () => this.#forget()) : nothing}
        </div>
        <div class="body">${this.#traces.length > 0 ? this.#traceList() : NO_TRACES}</div>
      </section>
    `;
  }

  #traceList() {
    return repeat(
      this.#traces,
      (trace) => trace,
      (trace, index) => traceView(trace, index === 0, this.#correctionView(trace)),
    );
  }

  #correctionView(trace: Trace) {
    if (trace.totalMs === undefined) return nothing;
    if (this.#correcting !== trace)
      return html`<button @click=${() => this.#correct(trace)}>Wrong? Correct it</button>`;
    return html`
      <demo-correction
        .tools=${this.#tools} .call=${trace.correction ? trace.correction.call : trace.turn.result?.steps[0]}
        .teach=${(call: Call | undefined) => attempt(() => this.#teach(trace, call))} .cancel=${() => this.#correct(undefined)}
      ></demo-correction>
    `;
  }
}

const NO_TRACES = html`
  <div class="empty">
    <h3>See how each request is handled</h3>
    <ol class="outline">
      <li><b>Read.</b> Is it an order, a question or a remark?</li>
      <li><b>Propose.</b> Memory suggests a call, and so does the model once it is loaded.</li>
      <li><b>Check.</b> Every value needs a source, and all that was said must be used.</li>
      <li><b>Choose.</b> It acts when it is sure, and otherwise asks.</li>
      <li><b>Learn.</b> Correct a wrong action here, and it stays corrected.</li>
    </ol>
  </div>
`;

customElements.define("demo-assistant", AssistantView);
