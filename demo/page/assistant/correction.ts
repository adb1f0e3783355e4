import { html } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Args, Call, ToolSet } from "pipit-agent";
import { View } from "../shell/view.js";
import type { Field } from "./tools.js";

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
    const tool = this.tools[this.#chosen];
    const schema = tool?.inputSchema as { properties: Record<string, Field> } | undefined;
    const context = { data: undefined, signal: new AbortController().signal };
    // The home's records are plain lists of names.
    const records = (name: string) => tool?.records?.[name]?.(context) as string[] | undefined;
    return Object.entries(schema?.properties ?? {}).map(([name, field]) => [
      name,
      { ...field, enum: records(name) ?? field.enum },
    ]);
  }

  async #submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const args: Args = Object.fromEntries(
      this.#fields.map(([name, field]) => [name, argumentOf(String(form.get(name)), field)]),
    );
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
    const fields = this.#fields.map(([name, field]) =>
      fieldView(name, field, this.#chosen === this.call?.tool ? this.call.args[name] : undefined),
    );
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

function argumentOf(text: string, { type }: Field): unknown {
  if (type === "array") return text.split(",").flatMap((item) => item.trim() || []);
  return type === "integer" ? Number(text) : text;
}

const option = (value: string, chosen: unknown) => html`<option ?selected=${value === chosen}>${value}</option>`;

function fieldView(name: string, field: Field, value: unknown) {
  if (field.enum)
    return html`<label>${name}<select name=${name} required>${field.enum.map((one) => option(one, value))}</select></label>`;
  if (field.type === "array") {
    return html`<label>${name}, with commas between<input name=${name} required pattern=".*[^\\s,].*" title="Name at least one." value=${value} /></label>`;
  }
  return html`
    <label>${name}<input name=${name} type="number" required min=${field.minimum} max=${field.maximum} value=${value ?? field.default} /></label>
  `;
}

customElements.define("demo-correction", Correction);
