import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Args } from "../../bindings/agent/result.js";
import { outputText } from "../../bindings/agent/tool.js";
import { icon } from "./icons.js";
import type { Labels } from "./labels/index.js";
import { markdownView, plainView } from "./text-view.js";
import type { CallItem, Item, TestsItem, Turn } from "./turn.js";
import { cut, dataOf, valueView } from "./value-view.js";

const MAX_SHOWN_ARGUMENT = 60;

export function turnView(turn: Turn, labels: Labels) {
  const { items, prompt, result } = turn;
  // The coding agent's last call only carries the answer, which is shown below.
  const isAnswer = (item: Item) => turn.mode !== "action" && item.kind === "call" && item.tool === "finish";
  return html`
    <p class="prompt" part="prompt" dir="auto"><span class="unseen">${labels.you}: </span>${prompt}</p>
    <div class="reply" part="reply">
      ${items.map((item) => (isAnswer(item) ? nothing : itemView(item, turn, labels)))}
      ${turn.reasoning && html`<p class="thought" dir="auto">${turn.reasoning}</p>`}
      ${turn.code && html`<pre class="draft" tabindex="0"><code>${turn.code}</code></pre>`}
      ${answerView(turn)} ${endingView(turn, labels)}
      ${result && "status" in result ? html`<p class="status" part="status">${labels.status(result.status)}</p>` : nothing}
    </div>
  `;
}

/** What a turn came to, in words. */
export function outcomeOf(turn: Turn, labels: Labels): string {
  const { state, result, error } = turn;
  if (state === "failed") return `${labels.failed}: ${labels.cause(error)}`;
  if (state === "running") return labels.working;
  if (state !== "stopped") return result?.text ?? "";
  if (turn.lateText !== undefined) return `${labels.finishedLate}\n${turn.lateText}`;
  return turn.hasToolRunning ? labels.mayFinish : labels.stopped;
}

function answerView(turn: Turn) {
  const { result, mode, state } = turn;
  const text = result?.text ?? turn.text;
  const isRestoredAction = !result && state === "finished" && turn.lastCall;
  const isModels = mode !== "action" || (result ? result.stop === "answer" : !isRestoredAction);
  const view = isModels ? markdownView : plainView;
  const hasFailed = result?.ok === false && result.stop !== "denied" && result.stop !== "pending";
  return (
    text &&
    html`<div class="answer ${hasFailed ? "unfinished" : ""}" dir="auto">${guard([text, view], () => view(text))}</div>`
  );
}

function endingView(turn: Turn, labels: Labels) {
  if (turn.state === "failed") return html`<p class="error">${outcomeOf(turn, labels)}</p>`;
  if (turn.lateText !== undefined) {
    return html`<p class="note">${labels.finishedLate}</p><div class="answer" dir="auto">${plainView(turn.lateText)}</div>`;
  }
  if (turn.state === "stopped") return html`<p class="note">${outcomeOf(turn, labels)}</p>`;
  const isPending = (item: Item) =>
    (item.kind === "call" && !item.outcome) || (item.kind === "tests" && item.passed === undefined);
  if (turn.state === "finished" || turn.text || turn.items.some(isPending)) return nothing;
  return html`<p class="note"><span class="spinner"></span>${labels.working}</p>`;
}

function itemView(item: Item, turn: Turn, labels: Labels) {
  switch (item.kind) {
    case "call":
      return callView(item, turn, labels);
    case "tests":
      return testsView(item, turn, labels);
    case "change":
      return html`<pipit-diff .path=${item.path} .diff=${item.diff}></pipit-diff>`;
    case "notice":
      return html`<p class="note">${item.message}</p>`;
  }
}

function mark(succeeded: boolean | undefined, turn: Turn) {
  if (succeeded !== undefined) return icon(succeeded ? "check" : "cross");
  return turn.state === "running" ? html`<span class="spinner"></span>` : icon("stop");
}

function callView({ thought, tool, input, outcome }: CallItem, turn: Turn, labels: Labels) {
  const details = [Object.keys(input).length > 0 ? input : undefined, outcome?.value].filter((it) => it !== undefined);
  return html`
    ${thought.trim() && html`<p class="thought" dir="auto">${thought.trim()}</p>`}
    <details class="call" part="call">
      <summary>
        ${outcome && outcome.failed === undefined ? nothing : mark(outcome && !outcome.failed, turn)}<b>${tool}</b>
        <span class="arguments">${argumentSummary(input)}</span>
        ${outcome?.failed ? html`<span class="unseen">${labels.failed}</span>` : nothing}${icon("chevron")}
      </summary>
      <div class="details data" tabindex="0">${details.map((part) => html`<div>${valueView(dataOf(part), labels)}</div>`)}</div>
    </details>
  `;
}

function testsView({ passed, failing = [] }: TestsItem, turn: Turn, labels: Labels) {
  const verdict = passed ? labels.testsPassed : labels.testsFailed;
  return html`
    <p class="note tests">
      ${mark(passed, turn)}${passed === undefined ? labels.testsRunning : verdict}
      <span class="arguments">${cut(failing.map((name) => name.split("::").at(-1)).join(", "), 200)}</span>
    </p>
  `;
}

/** The values that fit on a line. Code and other long text is in the details. */
function argumentSummary(input: Args): string {
  const values = Object.values(input).map((value) => [value].flat().map(outputText).join(", "));
  return values.flatMap((value) => (value && !value.includes("\n") ? cut(value, MAX_SHOWN_ARGUMENT) : [])).join(" · ");
}
