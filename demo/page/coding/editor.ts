import type { EditorView } from "codemirror";
import { html, nothing } from "lit";
import type { Workspace } from "pipit-agent/coding";
import { iconButton, messageOf, View } from "../shell/view.js";
import { Conflict, OpenFile } from "./open-file.js";

const SAVE_DELAY_MS = 400;

/** Edits one file, and saves as you type. It sends the events "file-saved", "file-move" and "file-delete". */
export class Editor extends View {
  static override properties = { workspace: { attribute: false }, path: {}, revision: { type: Number } };

  declare workspace: Workspace | undefined;
  declare path: string | undefined;
  /** A new number makes it look for changes to the file. */
  declare revision: number;

  #file: OpenFile | undefined;
  #view: EditorView | undefined;
  #unreadable = "";
  #failure: unknown;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #syncing: Promise<unknown> = Promise.resolve();

  constructor() {
    super();
    addEventListener("beforeunload", (event) => this.isUnsaved && event.preventDefault());
    this.addEventListener("focusout", () => this.save());
    this.addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      void this.save();
    });
  }

  get isUnsaved(): boolean {
    return this.#file?.isUnsaved ?? false;
  }

  /** False if there is text that could not be saved. The editor then says why, and keeps it. */
  async save(options?: { overwrite: boolean }): Promise<boolean> {
    clearTimeout(this.#timer);
    if (!this.#file?.isUnsaved) return true;
    this.#failure = await this.#file.save(options).catch((error) => error);
    this.requestUpdate();
    if (!this.#failure) this.dispatchEvent(new Event("file-saved"));
    return !this.#failure;
  }

  protected override updated(changed: Map<string, unknown>): void {
    if (changed.size > 0) this.#syncing = this.#syncing.then(() => this.#sync());
  }

  async #sync(): Promise<void> {
    const file = this.#file;
    const isSame = file && file.workspace === this.workspace && file.path === this.path;
    if (isSame && (!(await file.isOutdated()) || file.isUnsaved)) return;
    await this.#open();
  }

  async #open(): Promise<void> {
    const { workspace, path } = this;
    this.#view?.destroy();
    [this.#view, this.#file, this.#failure, this.#unreadable] = [undefined, undefined, undefined, ""];
    try {
      const file = workspace && path ? await OpenFile.open(workspace, path) : undefined;
      if (file) {
        const { createEditor } = await import("./codemirror.js");
        const parent = this.querySelector(".code") as Element;
        this.#view = createEditor(parent, file.path, file.text, (text) => this.#onEdit(file, text));
      }
      this.#file = file;
    } catch (error) {
      this.#unreadable = messageOf(error);
    }
    this.requestUpdate();
  }

  #onEdit(file: OpenFile, text: string): void {
    file.text = text;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), SAVE_DELAY_MS);
    this.requestUpdate();
  }

  protected override render() {
    const { path } = this;
    const state = this.isUnsaved ? "Not saved" : "Saved";
    const note = this.#unreadable || (path ? "" : "Choose a file, or ask the agent to write one.");
    return html`
      <div class="head">
        <h2 class=${path ? "path" : ""}>${path ?? "Editor"}</h2>
        ${this.#file ? html`<span class="muted">${state}</span>` : nothing}
        ${path ? iconButton("move", "Rename or move this file", () => this.dispatchEvent(new Event("file-move"))) : nothing}
        ${path ? iconButton("trash", "Delete this file", () => this.dispatchEvent(new Event("file-delete"))) : nothing}
      </div>
      ${this.#failure ? this.#failureView() : nothing} ${note && html`<p class="empty">${note}</p>`}
      <div class="code" ?hidden=${Boolean(note)}></div>
    `;
  }

  #failureView() {
    const overwrite = this.#failure instanceof Conflict;
    return html`
      <div class="problem row" role="alert">
        <p>${messageOf(this.#failure)}</p>
        <button @click=${() => this.save({ overwrite })}>${overwrite ? "Keep mine" : "Try again"}</button>
        <button @click=${this.#open}>Discard mine</button>
      </div>
    `;
  }
}

customElements.define("demo-editor", Editor);
