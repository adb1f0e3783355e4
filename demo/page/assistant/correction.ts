import { html } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Args, Call, ToolSet } from "pipit-agent";
import { View } from "../shell/view.js";
import type { Field } from "./home.js";

/** A form for the call that a request should have had. Its fields come from the tools' schemas. */
class Correction extends View {
  declare tools: ToolSet;
  /** What the agent did. */
  declare call: Call | undefined;
  /** Is given undefined when the request should get no call. */
  declare teach: (call: Call | undefined) => Promise<void>;
  declare cancel: () => void;
  #tool: string | undefined;
  #isSaving = false;

  get #chosen(): string {
    return this.#tool ?? this.call?.tool ?? "";
  }

  get #fields(): [string, Field][] {
    const schema = this.tools[this.#chosen]?.inputSchema as { properties: Record<string, Field> } | undefined;
    return Object.entries(schema?.properties ?? {});
  }

  async #submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const value = (name: string, { type }: Field) => (type === "integer" ? Number : String)(form.get(name));
    const args: Args = Object.fromEntries(this.#fields.map(([name, field]) => [name, value(name, field)]));
    this.#setSaving(true);
    await this.teach(this.#chosen ? { tool: this.#chosen, args } : undefined);
    this.#setSaving(false);
  }

  #setSaving(isSaving: boolean): void {
    this.#isSaving = isSaving;
    this.requestUpdate();
  }

  protected override firstUpdated(): void {
    this.querySelector("select")?.focus();
  }

  protected override render() {
    const pick = (event: Event) => {
      this.#tool = (event.target as HTMLSelectElement).value;
      this.requestUpdate();
    };
    const fields = this.#fields.map(([name, field]) => fieldView(name, field, this.call?.args[name]));
    return html`
      <form class="stack" @submit=${this.#submit}>
        <label>
          It should have called
          <select name="tool" @change=${pick}>
            <option value="">Nothing</option>
            ${Object.keys(this.tools).map((name) => option(name, this.#chosen))}
          </select>
        </label>
        ${fields.length > 0 ? keyed(this.#chosen, html`<div class="pair">${fields}</div>`) : ""}
        <div class="row end">
          <button type="button" @click=${this.cancel}>Cancel</button>
          <button class="primary" ?disabled=${this.#isSaving}>Teach it</button>
        </div>
      </form>
    `;
  }
}

const option = (value: string, chosen: unknown) => html`<option ?selected=${value === chosen}>${value}</option>`;

function fieldView(name: string, field: Field, value: unknown) {
  if (field.enum)
    return html`<label>${name}<select name=${name}>${field.enum.map((one) => option(one, value))}</select></label>`;
  const type = field.type === "integer" ? "number" : "text";
  return html`
    <label>${name}<input name=${name} type=${type} required min=${field.minimum} max=${field.maximum} value=${value} /></label>
  `;
}

customElements.define("demo-correction", Correction);
