// How a request was handled: how it was read and decided, what memory recalled, what ran, and where the time went.
import { html, nothing } from "lit";
import type { Args, Call, Explanation, Recalled, RunResult } from "pipit-agent";
import type { Turn } from "pipit-agent/web";
import { count, formatTime } from "../shell/view.js";
import { explanationView } from "./explanation.js";
import type { HomeState } from "./home.js";

export interface Trace {
  turn: Turn;
  started: number;
  explanations: Explanation[];
  recalled: Recalled[];
  recallMs?: number;
  totalMs?: number;
  /** The home around the request, so that a correction can undo it. */
  before: HomeState;
  after?: HomeState;
  correction?: { call: Call | undefined; outcome: string };
}

const MAX_RECALLED = 3;

export function callText({ tool, args }: { tool?: string | null; args?: Args | null } = {}): string {
  const values = Object.entries(args ?? {}).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return tool ? `${tool}(${values.join(", ")})` : "no call";
}

export function traceView(trace: Trace, isLatest: boolean, ending: unknown) {
  const { turn, totalMs, explanations } = trace;
  const result = turn.result as RunResult | undefined;
  return html`
    <details class="trace" ?open=${isLatest}>
      <summary><q>${turn.prompt}</q><span class="muted figures">${totalMs === undefined ? "…" : formatTime(totalMs)}</span></summary>
      ${explanations.map(explanationView)}
      <dl>
        ${totalMs === undefined ? nothing : callsView(trace)} ${result ? repairsView(result) : nothing}
        <dt>Recalled</dt>
        <dd>${recalledView(trace)}</dd>
        ${result ? timingsView(trace, result) : nothing}
      </dl>
      ${ending}
    </details>
  `;
}

function callsView({ turn, correction }: Trace) {
  const steps = turn.result?.steps ?? [];
  const call = (step?: Call & { failed?: boolean }) =>
    html`<code class=${correction || step?.failed ? "replaced" : ""}>${callText(step)}</code>`;
  const source = steps.every(({ source }) => source === "memory") ? "Settled by memory" : "Proposed by the model";
  // A run that was stopped or failed has no result, and may have made calls all the same.
  const calls = turn.items.flatMap((item) =>
    item.kind === "call" ? { tool: item.tool, args: item.input, failed: item.outcome?.failed } : [],
  );
  return html`
    <dt>Call</dt>
    <dd class="call">
      ${calls.length > 0 ? calls.map(call) : call()}
      ${correction ? html`<code>${callText(correction.call)}</code><span role="status"><b>Corrected by you.</b> ${correction.outcome}</span>` : nothing}
      ${steps.length > 0 && !correction ? html`<span class="muted">${source}</span>` : nothing}
    </dd>
  `;
}

function repairsView({ steps, attempts }: RunResult) {
  const reasked = [...steps.flatMap((step) => step.attempts), ...attempts].map(({ hint }) => `Asked again: ${hint}`);
  const healed = [...steps.flatMap((step) => step.repairs), ...reasked];
  if (healed.length === 0) return nothing;
  return html`<dt>Repairs</dt><dd><ul>${healed.map((text) => html`<li>${text}</li>`)}</ul></dd>`;
}

function recalledView({ recalled, recallMs, totalMs }: Trace) {
  if (recalled.length === 0) {
    return html`<span class="muted">${(recallMs ?? totalMs) === undefined ? "Searching…" : "No example."}</span>`;
  }
  const row = (example: Recalled) => html`
    <li>
      <span>${example.prompt}</span><span class="score figures">${example.score.toFixed(2)}</span>
      <code>${callText(example)}</code>
    </li>
  `;
  return html`<ol class="recalled">${recalled.slice(0, MAX_RECALLED).map(row)}</ol>`;
}

function timingsView({ recallMs = 0 }: Trace, { usage }: RunResult) {
  const timing = (name: string, figure: string) =>
    html`<li class="row apart">${name}<span class="figures">${figure}</span></li>`;
  return html`
    <dt>Timings</dt>
    <dd>
      <ul>
        ${timing("Reading and recall", formatTime(recallMs))}
        ${usage.prefillMs > 0 ? timing(`Prompt, ${count(usage.promptTokens - usage.cachedTokens, "token")}`, formatTime(usage.prefillMs)) : nothing}
        ${usage.decodeMs > 0 ? timing(`Writing, ${count(usage.newTokens, "token")}`, formatTime(usage.decodeMs)) : nothing}
        ${timing("Model calls", String(usage.modelCalls))}
      </ul>
    </dd>
  `;
}
