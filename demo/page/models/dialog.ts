import { html, nothing } from "lit";
import { clearModels, listModels } from "pipit-agent/local";
import { ask } from "../shell/ask.js";
import { formatBytes, iconButton, View } from "../shell/view.js";
import { PRESETS, presetNamed, shortName } from "./catalog.js";
import { problemOf } from "./problems.js";
import type { Choice, ModelSlot } from "./slot.js";

const OTHER_SOURCES = [
  { value: "hub", label: "From Hugging Face", note: "Any public GGUF model" },
  { value: "file", label: "A GGUF file", note: "From this computer, with no download" },
  { value: "endpoint", label: "An endpoint", note: "Ollama, llama-server or any OpenAI-style API" },
];

const NOT_ISOLATED = "This site lets models use only one processor core, so they are slower here than they can be.";
const NAME_HINT = "Give the owner and the name, as in ibm-granite/granite-4.0-350m, or a whole address.";

export function showModelDialog(slot: ModelSlot): void {
  document.body.append(new ModelDialog(slot));
}

/** Chooses a view's model, and shows and clears what has been downloaded. */
class ModelDialog extends View {
  /** A preset's name, or a kind of `Choice`. */
  #source: string;
  #stored: Awaited<ReturnType<typeof listModels>> = [];
  #problem = "";

  constructor(private readonly owner: ModelSlot) {
    super();
    const { choice } = owner;
    this.#source = choice.kind === "hub" && presetNamed(choice.name) ? choice.name : choice.kind;
  }

  get #dialog() {
    return this.querySelector("dialog");
  }

  protected override firstUpdated(): void {
    this.#dialog?.showModal();
    void this.#refresh();
  }

  async #refresh(change?: () => Promise<unknown>): Promise<void> {
    this.#problem = "";
    try {
      await change?.();
      this.#stored = await listModels();
    } catch (error) {
      this.#problem = problemOf(error);
    }
    this.requestUpdate();
  }

  async #clear(): Promise<void> {
    const bytes = formatBytes(this.#stored.reduce((sum, { size }) => sum + size, 0));
    const text = `This frees ${bytes}. A model must then be downloaded again for your next visit. Projects and corrections stay.`;
    if ((await ask({ title: "Clear the downloads?", text, action: "Clear" })) === undefined) return;
    await this.#refresh(() => clearModels());
  }

  #submit(event: SubmitEvent): void {
    const form = new FormData(event.target as HTMLFormElement);
    const text = (name: string) => String(form.get(name) ?? "").trim();
    let choice: Choice = { kind: "hub", name: text("name") || this.#source };
    if (this.#source === "file") choice = { kind: "file", file: form.get("file") as File };
    if (this.#source === "endpoint") {
      choice = {
        kind: "endpoint",
        baseURL: text("baseURL"),
        model: text("model") || undefined,
        apiKey: text("apiKey"),
      };
    }
    void this.owner.choose(choice);
  }

  protected override render() {
    const presets = Object.values(PRESETS).map(({ name, label, note, bytes }) => ({
      value: name,
      label,
      note: `${note} · ${formatBytes(bytes)}`,
    }));
    return html`
      <dialog aria-labelledby="model-title" @close=${() => this.remove()}>
        <form method="dialog" class="stack" @submit=${this.#submit}>
          <div class="row apart">
            <h2 id="model-title">Model for the ${this.owner.view === "coding" ? "coding agent" : "assistant"}</h2>
            ${iconButton("close", "Close", () => this.#dialog?.close())}
          </div>
          <div class="options" role="radiogroup" aria-label="Source">
            ${[...presets, ...OTHER_SOURCES].map((option) => this.#option(option))}
          </div>
          ${this.#fields()} ${crossOriginIsolated ? nothing : html`<p class="muted">${NOT_ISOLATED}</p>`}
          <div class="row end"><button class="primary">Use this model</button></div>
        </form>
        ${this.#storage()}
      </dialog>
    `;
  }

  #option({ value, label, note }: (typeof OTHER_SOURCES)[number]) {
    const pick = () => {
      this.#source = value;
      this.requestUpdate();
    };
    const isChosen = this.#source === value;
    return html`
      <label>
        <input type="radio" name="source" .checked=${isChosen} ?autofocus=${isChosen} @change=${pick} />
        <b>${label}</b><span class="muted">${note}</span>
      </label>
    `;
  }

  #fields() {
    const { choice } = this.owner;
    const endpoint = choice.kind === "endpoint" ? choice : undefined;
    const name = choice.kind === "hub" && !presetNamed(choice.name) ? choice.name : "";
    switch (this.#source) {
      case "hub":
        return html`
          <label>Name or address<input name="name" required pattern="\\s*[^\\s\\/]+\\/\\S+\\s*" title=${NAME_HINT} value=${name} placeholder="owner/name" /></label>
          <p class="muted">${NAME_HINT}</p>
        `;
      case "file":
        return html`<label>File<input name="file" type="file" accept=".gguf" required /></label>`;
      case "endpoint":
        return html`
          <label>Address<input name="baseURL" type="url" required pattern="https?:.+" title="An address that starts with http:// or https://" value=${endpoint?.baseURL ?? ""} placeholder="http://localhost:11434/v1" /></label>
          <div class="pair">
            <label>Model name<input name="model" value=${endpoint?.model ?? ""} placeholder="If it has several" /></label>
            <label>Key<input name="apiKey" type="password" autocomplete="off" .value=${endpoint?.apiKey ?? ""} placeholder="Never stored" /></label>
          </div>
          <p class="muted">Messages, and files that the agent reads, go to this server. It must accept requests from this site (CORS).</p>
        `;
      default:
        return nothing;
    }
  }

  #storage() {
    const row = ({ name, size, complete }: { name: string; size: number; complete: boolean }) =>
      html`<li class="row apart"><span>${shortName(name)}${complete ? "" : " (unfinished)"}</span><span class="muted figures">${formatBytes(size)}</span></li>`;
    return html`
      <section class="stored stack">
        <div class="row apart">
          <h3>Kept in this browser</h3>
          <button ?disabled=${this.#stored.length === 0} @click=${() => this.#clear()}>Clear downloads</button>
        </div>
        ${this.#stored.length > 0 ? html`<ul>${this.#stored.map(row)}</ul>` : html`<p class="muted">No models yet.</p>`}
        ${this.#problem && html`<p class="problem" role="alert">${this.#problem}</p>`}
      </section>
    `;
  }
}

customElements.define("demo-model-dialog", ModelDialog);
