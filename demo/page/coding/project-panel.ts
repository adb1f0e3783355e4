import { html, nothing } from "lit";
import type { IndexProgress, Workspace } from "pipit-agent/coding";
import { folderWorkspace } from "pipit-agent/web";
import { bytesToFetch, EMBEDDER } from "../models/catalog.js";
import { ask } from "../shell/ask.js";
import { notify } from "../shell/notices.js";
import { count, formatBytes, icon, View } from "../shell/view.js";
import { askToCommit } from "./file-dialogs.js";
import { createProject, SAMPLES } from "./library.js";
import type { Project } from "./project.js";

const INDEX_NOTES = {
  none: "Lets the agent search by meaning.",
  ready: "Ready for search by meaning.",
  "other-folder": "It is of another folder. Index again.",
  "other-embedder": "It is from another model. Index again.",
};

/** The view that shows the project. */
interface ProjectOwner {
  readonly isBusy: boolean;
  readonly workspaceOptions: { python: string | URL };
  openProject(which?: string | Workspace): Promise<void>;
  deleteProject(name: string): Promise<void>;
  act(work: () => Promise<unknown>): Promise<void>;
  actAlone(work: () => Promise<unknown>): Promise<void>;
}

/** The index, git, and ways to bring a project in and out. */
class ProjectPanel extends View {
  // A project changes in place, so it is drawn again whenever it is given.
  static override properties = { project: { attribute: false, hasChanged: () => true } };

  declare project: Project;
  declare owner: ProjectOwner;
  #indexing: IndexProgress | undefined;

  async #index(): Promise<void> {
    const bytes = await bytesToFetch(EMBEDDER);
    const text = `Indexing needs a small model${bytes ? ` of ${formatBytes(bytes)}` : ""}, which is downloaded once and kept.`;
    if (bytes !== 0 && (await ask({ title: "Download the embedder?", text, action: "Download" })) === undefined) return;
    const show = (progress?: IndexProgress) => {
      this.#indexing = progress;
      this.requestUpdate();
    };
    show({ done: 0, total: 0 });
    const { files, chunks } = await this.project.agent.index({ onProgress: show }).finally(show);
    notify(`Indexed ${count(files, "file")} in ${count(chunks, "chunk")}.`);
  }

  async #import(input: HTMLInputElement): Promise<void> {
    const [zip] = input.files ?? [];
    input.value = "";
    if (!zip) return;
    const files = await (await import("./archive.js")).readZip(zip);
    await this.owner.openProject(await createProject(zip.name.replace(/\.zip$/i, "") || "project", files));
  }

  async #export(): Promise<void> {
    const { workspace } = this.project;
    const href = URL.createObjectURL(await (await import("./archive.js")).writeZip(workspace));
    Object.assign(document.createElement("a"), { href, download: `${workspace.name}.zip` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  async #create(): Promise<void> {
    const name = await ask({ title: "New project", field: "Name", action: "Create" });
    if (name) await this.owner.openProject(await createProject(name, []));
  }

  async #delete(verb: string): Promise<void> {
    const { name } = this.project.workspace;
    const text = "Its files and history in this browser are lost for good. Export it first to keep a copy.";
    if ((await ask({ title: `${verb} “${name}”?`, text, action: verb })) === undefined) return;
    await this.owner.deleteProject(name);
  }

  #button(label: unknown, work: () => Promise<unknown>, isOff = false) {
    return html`<button ?disabled=${isOff || this.owner.isBusy} @click=${() => this.owner.act(work)}>${label}</button>`;
  }

  protected override render() {
    const { index, isOnDisk, workspace } = this.project;
    const { done, total } = this.#indexing ?? {};
    const verb = SAMPLES.has(workspace.name) ? "Reset" : "Delete";
    const picker = () => this.querySelector<HTMLInputElement>("[type=file]") as HTMLInputElement;
    const openFolder = async () =>
      this.owner.openProject(await folderWorkspace(undefined, this.owner.workspaceOptions));
    return html`
      <div class="head"><h2>Project</h2><span class="muted">${isOnDisk ? "On your disk" : "In this browser"}</span></div>
      <div class="body stack">
        <div class="setting">
          <h3>Index</h3>
          ${this.#button(index === "none" ? "Index" : "Index again", () => this.#index(), Boolean(this.#indexing))}
          ${this.#indexing ? html`<progress aria-label="Indexing" max=${total || 1} value=${total ? done : nothing}></progress>` : html`<p class="muted">${INDEX_NOTES[index]}</p>`}
        </div>
        <div class="setting"><h3>Git</h3>${this.#gitView()}</div>
        <div class="transfers">
          <button ?disabled=${this.owner.isBusy} @click=${() => picker().click()}>${icon("upload")}Import zip</button>
          ${isOnDisk ? nothing : this.#button([icon("download"), "Export zip"], () => this.#export())}
          ${"showDirectoryPicker" in window ? this.#button([icon("folder"), "Open folder"], openFolder) : nothing}
          ${this.#button([icon("plus"), "New project"], () => this.#create())}
          ${isOnDisk ? nothing : this.#button([icon("trash"), `${verb} project`], () => this.#delete(verb))}
          <input type="file" accept=".zip" hidden @change=${() => this.owner.actAlone(() => this.#import(picker()))} />
        </div>
      </div>
    `;
  }

  #gitView() {
    const { git, agent, uncommitted } = this.project;
    const note = (text: string) => html`<p class="muted">${text}</p>`;
    const use = (isOn: boolean) => async () => Object.assign(agent, { useGit: isOn });
    if (git === "unavailable") return note("Your repository is left alone. Roll back works without it.");
    if (git === "none")
      return [this.#button("Initialise", () => agent.initGit()), note("Adds checkpoints and commits.")];
    if (git === "off") return [this.#button("Switch on", use(true)), note("Off. Roll back still works.")];
    const commit = this.#button(`Commit ${count(uncommitted.length, "file")}`, () => askToCommit(this.project));
    return [this.#button("Switch off", use(false)), uncommitted.length > 0 ? commit : note("On. Nothing to commit.")];
  }
}

customElements.define("demo-project", ProjectPanel);
