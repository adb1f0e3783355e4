import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import type { Workspace } from "pipit-agent/coding";
import { type ChatEvents, opfsWorkspace, removeOpfsWorkspace, type Suggestion } from "pipit-agent/web";
import { modelGate } from "../models/gate.js";
import { CHAT_LABELS } from "../models/problems.js";
import { ModelSlot } from "../models/slot.js";
import { attempt, notify } from "../shell/notices.js";
import { Saved } from "../shell/saved.js";
import { iconButton, messageOf, View } from "../shell/view.js";
import "./editor.js";
import type { Editor } from "./editor.js";
import { askToCreate, askToDelete, askToMove } from "./file-dialogs.js";
import { isFolder } from "./files.js";
import { ensureSample, projectNames, SAMPLES } from "./library.js";
import { Project } from "./project.js";
import "./project-panel.js";
import { type ResultsTab, resultsView } from "./results.js";
import { treeView } from "./tree.js";

/** Where the build put Pyodide and pytest. */
declare const PYTHON_FOLDER: string;

const FIRST_PROJECT = "shop";
const SUGGESTIONS: Suggestion[] = [
  { text: "Fix the failing test", write: true, plan: false },
  { text: "What does this project do?", plan: false },
  { text: "Plan how to fix the failing test", plan: true },
];

/** The id of a project whose files changed, or the name of one that is gone. */
interface TabMessage {
  changed?: string;
  deleted?: string;
}

/** A narrow screen shows one of these at a time. */
const PANES = { chat: "Chat", code: "Code", files: "Files" };

/** A project with its files, an editor, the agent's chat, and what the agent changed. */
export class CodingView extends View {
  readonly workspaceOptions = { python: PYTHON_FOLDER };
  readonly #slot = new ModelSlot("coding", this);
  readonly #lastProject = new Saved("project", FIRST_PROJECT);
  readonly #limits = new Saved("limits", { maxSteps: 15, noLimit: false });
  readonly #otherTabs = new BroadcastChannel("pipit-demo:changes");
  /** Each keeps its conversation and its plan while another is open. */
  readonly #opened = new Map<string, Project>();
  #isActingAlone = false;
  #names: string[] = [];
  #project: Project | undefined;
  #problem = "";
  #path: string | undefined;
  #toggled = new Map<string, boolean>();
  #tab: ResultsTab = "changes";
  #pane: keyof typeof PANES = "chat";

  get isBusy(): boolean {
    return this.#isActingAlone || (this.querySelector("pipit-chat")?.busy ?? false);
  }

  /** Opens a project in the browser's storage by its name, or any workspace. */
  async openProject(which: string | Workspace = FIRST_PROJECT): Promise<void> {
    if (typeof which === "string") await ensureSample(which);
    const workspace = typeof which === "string" ? await opfsWorkspace(which, this.workspaceOptions) : which;
    const project = this.#opened.get(workspace.id) ?? new Project(workspace, this.redraw);
    this.#opened.set(workspace.id, project);
    project.approveTestChange = (request, options) =>
      this.querySelector("pipit-chat")?.approve(request, options) ?? false;
    this.#names = await projectNames();
    await attempt(() => project.refresh());
    if (typeof which === "string") this.#lastProject.value = which;
    const wanted = [SAMPLES.get(workspace.name)?.firstFile, "README.md"];
    this.#path = wanted.find((path) => path && project.files.includes(path)) ?? project.files[0];
    this.#toggled = new Map();
    this.#project?.stopTests();
    this.#project = project;
    this.requestUpdate();
  }

  /** Does what a person asked for once their text is saved, and then shows the project as it is. */
  readonly act = async (work: () => unknown): Promise<void> => {
    if (await this.querySelector<Editor>("demo-editor")?.save()) await attempt(work);
    else notify("The open file has text that is not saved. Keep or discard it first.", "problem");
    await this.#changed();
  };

  /** As `act`, and nothing else can be begun meanwhile. */
  async actAlone(work: () => unknown): Promise<void> {
    this.#isActingAlone = true;
    this.requestUpdate();
    await this.act(work);
    this.#isActingAlone = false;
    this.requestUpdate();
  }

  /** Deletes a project, also for other tabs. A sample begins afresh. */
  async deleteProject(name: string): Promise<void> {
    await removeOpfsWorkspace(name);
    this.#otherTabs.postMessage({ deleted: name });
    await this.#forget(name);
  }

  async #forget(name: string): Promise<void> {
    const gone = [...this.#opened.values()].find(({ isOnDisk, workspace }) => !isOnDisk && workspace.name === name);
    if (gone) this.#opened.delete(gone.workspace.id);
    if (gone && gone === this.#project) await this.openProject(SAMPLES.has(name) ? name : undefined);
  }

  async #hear({ changed, deleted }: TabMessage): Promise<void> {
    const { isOnDisk, workspace } = this.#project ?? {};
    if (!isOnDisk && deleted && deleted === workspace?.name)
      notify(`“${deleted}” was ${SAMPLES.has(deleted) ? "reset" : "deleted"} in another tab.`, "problem");
    if (deleted) await this.#forget(deleted);
    this.#names = await projectNames();
    this.requestUpdate();
    if (changed === this.#project?.workspace.id) await this.#refresh();
  }

  async #changed(): Promise<void> {
    this.#otherTabs.postMessage({ changed: this.#project?.workspace.id });
    await this.#refresh();
  }

  #refresh(): Promise<void> {
    return attempt(() => this.#project?.refresh());
  }

  protected override async firstUpdated(): Promise<void> {
    void this.#slot.check();
    this.#otherTabs.onmessage = ({ data }) => attempt(() => this.#hear(data));
    // A folder on disk may have been edited in another program.
    addEventListener("focus", () => this.#project?.isOnDisk && this.#refresh());
    try {
      const names = await projectNames();
      await this.openProject(names.find((name) => name === this.#lastProject.value));
    } catch (error) {
      this.#problem = messageOf(error);
      this.requestUpdate();
    }
  }

  protected override willUpdate(): void {
    if (this.#project) this.#project.agent.model = this.#slot.model;
    if (this.#path && !this.#project?.paths.includes(this.#path) && !this.#hasUnsavedText) this.#path = undefined;
    this.dataset.pane = this.#pane;
  }

  get #hasUnsavedText(): boolean {
    return this.querySelector<Editor>("demo-editor")?.isUnsaved ?? false;
  }

  #show(view: { tab?: ResultsTab; pane?: keyof typeof PANES; path?: string }): void {
    this.#tab = view.tab ?? this.#tab;
    this.#pane = view.pane ?? this.#pane;
    this.#path = view.path ?? this.#path;
    this.requestUpdate();
  }

  async #openFile(path: string): Promise<void> {
    const isSaved = await this.querySelector<Editor>("demo-editor")?.save();
    this.#show({ pane: "code", path: isSaved ? path : undefined });
  }

  async #addFile({ workspace }: Project): Promise<void> {
    const path = await askToCreate(workspace);
    await this.#refresh();
    if (path && !isFolder(path)) this.#show({ pane: "code", path });
  }

  #move({ workspace }: Project, from: string | undefined): Promise<void> {
    return this.act(async () => {
      const open = this.#path;
      const to = from && (await askToMove(workspace, from));
      if (!from || !to) return;
      await this.#refresh();
      const holdsOpen = open === from || (isFolder(from) && open?.startsWith(from));
      if (open && holdsOpen) this.#show({ path: to + open.slice(from.length) });
    });
  }

  #delete({ workspace }: Project, path: string | undefined): Promise<void> {
    return this.act(() => path && askToDelete(workspace, path));
  }

  #onEvent({ detail: { event } }: ChatEvents["pipit-event"]): void {
    if (event.type === "start") this.requestUpdate();
    if (event.type === "tests-start") this.#show({ tab: "tests" });
    if (event.type === "file-change") void this.#changed();
  }

  async #onEnd({ detail: { turn } }: ChatEvents["pipit-end"]): Promise<void> {
    await this.#changed();
    if (turn.items.some(({ kind }) => kind === "change")) this.#show({ tab: "changes" });
  }

  #onSettings({ detail: { maxSteps, noLimit } }: ChatEvents["pipit-settings"]): void {
    this.#limits.value = { maxSteps, noLimit };
    void this.#refresh();
  }

  protected override render() {
    const project = this.#project;
    if (!project)
      return html`<p class="panel whole empty" role="status">${this.#problem || "Opening the project…"}</p>`;
    const paneButton = ([pane, label]: [string, string]) =>
      html`<button aria-pressed=${this.#pane === pane} @click=${() => this.#show({ pane: pane as keyof typeof PANES })}>${label}</button>`;
    const results = {
      project,
      tab: this.#tab,
      isBusy: this.isBusy,
      act: this.act,
      show: (tab: ResultsTab) => this.#show({ tab }),
    };
    return html`
      <div class="segments panes">${Object.entries(PANES).map(paneButton)}</div>
      <div class="column files">
        <section class="panel explorer" aria-label="Files">${this.#filesView(project)}</section>
        <demo-project class="panel" .owner=${this} .project=${project}></demo-project>
      </div>
      <div class="column code">
        <demo-editor
          class="panel" .workspace=${project.workspace} .path=${this.#path} .revision=${project.revision}
          @file-saved=${this.#changed} @file-move=${() => this.#move(project, this.#path)}
          @file-delete=${() => this.#delete(project, this.#path)}
        ></demo-editor>
        <section class="panel results" aria-label="Changes and tests">${resultsView(results)}</section>
      </div>
      ${keyed(project, this.#chatView(project))}
    `;
  }

  /** It is made anew for each project, and so leave to write is given for only one. */
  #chatView(project: Project) {
    const { maxSteps, noLimit } = this.#limits.value;
    return html`
      <pipit-chat
        .agent=${project.agent} .suggestions=${SUGGESTIONS} .labels=${CHAT_LABELS} .maxSteps=${maxSteps} .noLimit=${noLimit} ?disabled=${!this.#slot.model || this.#isActingAlone}
        @pipit-event=${this.#onEvent} @pipit-end=${this.#onEnd} @pipit-settings=${this.#onSettings}
      >
        <div slot="empty" class="welcome">
          <h2>Give the agent a task</h2>
          <p>It reads the project, edits files and runs the tests. Every change can be rolled back.</p>
        </div>
        ${modelGate(this.#slot)}
      </pipit-chat>
    `;
  }

  #filesView(project: Project) {
    const { files, paths, runs, isOnDisk, workspace } = project;
    const choose = ({ target }: Event) => {
      const name = (target as HTMLSelectElement).value;
      void this.act(() => this.openProject(name));
    };
    const option = (name: string) => {
      const language = SAMPLES.get(name)?.language;
      const isChosen = !isOnDisk && name === workspace.name;
      return html`<option value=${name} .selected=${live(isChosen)}>${name}${language ? ` (${language})` : ""}</option>`;
    };
    const tree = treeView({
      paths,
      unignored: new Set(files),
      changed: new Set(runs.flatMap((run) => run.files)),
      current: this.#path,
      toggled: this.#toggled,
      open: (path) => this.#openFile(path),
      move: (folder) => this.#move(project, folder),
      remove: (folder) => this.#delete(project, folder),
      redraw: this.redraw,
    });
    return html`
      <div class="head">
        <select aria-label="Project" ?disabled=${this.isBusy} @change=${choose}>
          ${this.#names.map(option)} ${isOnDisk ? html`<option selected disabled>${workspace.name}</option>` : nothing}
        </select>
        ${iconButton("plus", "New file", () => this.act(() => this.#addFile(project)))}
      </div>
      <div class="body">${tree}</div>
    `;
  }
}

customElements.define("demo-coding", CodingView);
