import { html, nothing } from "lit";
import { formatBytes, icon } from "../shell/view.js";
import { showModelDialog } from "./dialog.js";
import type { ModelSlot } from "./slot.js";

/** What stands over a chat's input until its model is ready. */
export function modelGate(slot: ModelSlot) {
  if (slot.state.phase === "ready") return nothing;
  return html`<div slot="notice" class="gate stack ${slot.state.phase}">${contentOf(slot)}</div>`;
}

function contentOf(slot: ModelSlot) {
  const { state, label } = slot;
  const another = html`<button @click=${() => showModelDialog(slot)}>Another model</button>`;
  switch (state.phase) {
    case "asking": {
      const size = Number.isNaN(state.bytes) ? "(size unknown)" : formatBytes(state.bytes);
      return html`
        <p><b>${label} runs in your browser.</b>
          <span class="muted">It is downloaded once and kept. What you type stays on this device.</span></p>
        <div class="row">
          <button class="primary" @click=${() => slot.load()}>
            ${state.bytes === 0 ? "Load" : [icon("download"), `Download ${size}`]}
          </button>
          ${another}
        </div>
      `;
    }
    case "loading": {
      const { loaded = 0, total = 0 } = state.progress ?? {};
      const isPartway = loaded < total;
      return html`
        <p role="status">${state.doing}…</p>
        <progress aria-label=${state.doing} max=${total || 1} value=${isPartway ? loaded : nothing}></progress>
        <div class="row apart">
          <span class="muted figures">${isPartway ? `${formatBytes(loaded)} of ${formatBytes(total)}` : ""}</span>
          <button @click=${() => slot.check({ thenLoad: false })}>Cancel</button>
        </div>
      `;
    }
    case "failed":
      return html`
        <p role="alert"><b>${slot.choice.kind === "endpoint" ? "The endpoint does not work." : `${label} could not be loaded.`}</b> ${state.message}</p>
        <div class="row"><button class="primary" @click=${() => slot.check()}>Try again</button>${another}</div>
      `;
    default:
      return html`<p class="muted" role="status">Looking for ${label}…</p>`;
  }
}
