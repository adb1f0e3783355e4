// How a request was handled: what memory recalled, what was healed, the call, and where the time went.
import { html, nothing } from "lit";
import type { Args, Call, Recalled, RunResult } from "pipit-agent";
import type { Turn } from "pipit-agent/web";
import { count, formatTime } from "../shell/view.js";
import type { HomeState } from "./home.js";

export interface Trace {
  turn: Turn;
  started: number;
  recalled: Recalled[];
  recallMs?: number;
  totalMs?: number;
  /** The home around the request, so that a correction can undo it. */
  before: HomeState;
  after?: HomeState;
  correction?: { call: Call | undefined };
}

export function callText({ tool, args }: { tool?: string | null; args?: Args | null } = {}): string {
  const values = Object.entries(args ?? {}).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return tool ? `${tool}(${values.join(", ")})` : "no call";
}

export function traceView(trace: Trace, isLatest: boolean, ending: unknown) {
  const { turn, totalMs, recalled } = trace;
  return html`
    <details class="trace" ?open=${isLatest}>
      <summary><q>${turn.prompt}</q><span class="muted figures">${totalMs === undefined ? "…" : formatTime(totalMs)}</span></summary>
      <dl>
        <dt>Recalled</dt>
        <dd>${recalled.length > 0 ? html`<ol class="recalled">${recalled.map(recalledView)}</ol>` : nothingRecalled(trace)}</dd>
        ${turn.result ? resultView(trace, turn.result) : nothing}
      </dl>
      ${ending}
    </details>
  `;
}

function nothingRecalled({ recallMs, totalMs }: Trace) {
  return html`<span class="muted">${(recallMs ?? totalMs) === undefined ? "Searching…" : "No example is close enough."}</span>`;
}

function recalledView(example: Recalled) {
  return html`
    <li>
      <span>${example.prompt}</span><span class="score figures">${example.score.toFixed(2)}</span>
      <code>${callText(example)}</code>
    </li>
  `;
}

function resultView({ recallMs = 0, correction }: Trace, { steps, attempts, usage }: RunResult) {
  const [step] = steps;
  const reasked = [...(step?.attempts ?? []), ...attempts].map(({ hint }) => `Asked again: ${hint}`);
  const healed = [...(step?.repairs ?? []), ...reasked];
  const source = step?.source === "memory" ? "Settled by memory" : "Chosen by the model";
  const timing = (name: string, figure: string) =>
    html`<li class="row apart">${name}<span class="figures">${figure}</span></li>`;
  return html`
    <dt>Repairs</dt>
    <dd>${healed.length > 0 ? html`<ul>${healed.map((text) => html`<li>${text}</li>`)}</ul>` : html`<span class="muted">None needed.</span>`}</dd>
    <dt>Call</dt>
    <dd class="call">
      <code class=${correction ? "replaced" : ""}>${callText(step)}</code>
      ${correction ? html`<code>${callText(correction.call)}</code>` : nothing}
      ${step || correction ? html`<span class="muted">${correction ? "Corrected by you" : source}</span>` : nothing}
    </dd>
    <dt>Timings</dt>
    <dd>
      <ul>
        ${timing("Memory", formatTime(recallMs))}
        ${usage.prefillMs > 0 ? timing(`Reading ${count(usage.promptTokens - usage.cachedTokens, "token")}`, formatTime(usage.prefillMs)) : nothing}
        ${usage.decodeMs > 0 ? timing(`Writing ${count(usage.newTokens, "token")}`, formatTime(usage.decodeMs)) : nothing}
        ${timing("Model calls", String(usage.modelCalls))}
      </ul>
    </dd>
  `;
}
