import { html, nothing, render } from "lit";

interface Question {
  title: string;
  text?: string;
  /** Controls of the caller's own, shown after the field. */
  more?: unknown;
  /** The label of a field to fill in. Without it, the question is yes or no. */
  field?: string;
  action: string;
}

/** Asks in a modal dialog. Resolves with the field's text, or undefined if the person cancels. */
export function ask({ title, text, more, field, action }: Question): Promise<string | undefined> {
  const dialog = Object.assign(document.createElement("dialog"), { className: "small", ariaLabel: title });
  const input = html`<label>${field}<input required autofocus autocomplete="off" spellcheck="false" /></label>`;
  const form = html`
    <form method="dialog" class="stack">
      <h2>${title}</h2>
      ${text ? html`<p class="muted">${text}</p>` : nothing} ${field ? input : nothing} ${more}
      <div class="row end">
        <button type="button" @click=${() => dialog.close()}>Cancel</button>
        <button class="primary" value="yes">${action}</button>
      </div>
    </form>
  `;
  render(form, dialog);
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      resolve(dialog.returnValue ? (dialog.querySelector("input")?.value.trim() ?? "") : undefined);
      dialog.remove();
    }),
  );
}
