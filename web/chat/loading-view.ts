// What stands over the input until a message can be sent.
import { html, nothing } from "lit";
import type { ModelProgress } from "../../bindings/local/files/types.js";
import type { Labels } from "./labels/index.js";

/** `holdsMessage` says that Enter was pressed, and the message waits. */
export function progressView(progress: ModelProgress | undefined, holdsMessage: boolean, labels: Labels) {
  const { phase, name = "", loaded = 0, total = 0 } = progress ?? {};
  const isPartway = phase === "download" && loaded < total;
  const doing = phase === "wait" ? labels.waitingForTab : isPartway ? labels.downloading : labels.loading;
  const text = doing.replace("{name}", () => name.split("/").at(-1) ?? name);
  return html`
    <div class="notice" part="loading">
      <p class="doing">
        <span role="status">${text}</span>
        ${isPartway ? html`<span class="note">${megabytes(loaded)} / ${megabytes(total)} MB</span>` : nothing}
      </p>
      <progress aria-label=${text} max=${total || 1} value=${isPartway ? loaded : nothing}></progress>
      ${holdsMessage ? html`<p class="note" role="status">${labels.sendsWhenReady}</p>` : nothing}
    </div>
  `;
}

export function failureView(title: string, cause: string, action: string, act: () => void) {
  return html`
    <div class="notice failed" part="loading">
      <p role="alert"><b>${title}</b> <span class="cause">${cause}</span></p>
      <div class="actions"><button class="primary" @click=${act}>${action}</button></div>
    </div>
  `;
}

export const megabytes = (bytes: number) => Math.ceil(bytes / 1e6);
