// Under the editor: what each run changed, and the output of the tests.
import { html, nothing } from "lit";
import type { RollbackOptions } from "pipit-agent/coding";
import { notify } from "../shell/notices.js";
import { icon } from "../shell/view.js";
import type { Project, TestRun } from "./project.js";

export type ResultsTab = "changes" | "tests";

export interface Results {
  project: Project;
  tab: ResultsTab;
  /** The agent is at work. */
  isBusy: boolean;
  show(tab: ResultsTab): void;
  /** Does `work` once the editor's text is saved, and then refreshes the project. */
  act(work: () => Promise<unknown>): void;
}

const TEST_NOTES: Partial<Record<TestRun["state"], string>> = {
  stopped: "\nThe tests were stopped before they finished.",
  outdated: "\nFiles have changed since these tests ran.",
};

export function resultsView(results: Results) {
  const { project, tab, isBusy, show, act } = results;
  const { runs, tests } = project;
  const tabButton = (name: ResultsTab, label: string, badge: unknown) =>
    html`<button class="tab" aria-pressed=${tab === name} @click=${() => show(name)}>${label}${badge}</button>`;
  const isTesting = tests?.state === "running";
  const runTests = () => {
    show("tests");
    act(() => project.runTests());
  };
  const testButton =
    isTesting && project.canStopTests
      ? html`<button @click=${() => project.stopTests()}>Stop tests</button>`
      : html`<button ?disabled=${isBusy || isTesting} @click=${runTests}>${icon("play")}Run tests</button>`;
  return html`
    <div class="head">
      ${tabButton("changes", "Changes", runs.length > 0 ? html`<span class="badge">${runs.length}</span>` : nothing)}
      ${tabButton("tests", "Tests", tests ? html`<span class="badge ${tests.state}">${tests.state}</span>` : nothing)}
      <span class="spacer"></span>${testButton}
    </div>
    <div class="body stack" tabindex="0">${tab === "changes" ? changesView(results) : testsView(project)}</div>
  `;
}

function changesView({ project, isBusy, act }: Results) {
  if (project.runs.length === 0) {
    return html`<p class="empty">Each run that changes files shows its diff here, and can be rolled back.</p>`;
  }
  const rollBack = (options?: RollbackOptions) =>
    act(async () => {
      // Another tab may have run since, and rolling back always undoes the latest run.
      const [latest] = await project.agent.history();
      if (latest?.id !== project.runs[0]?.id) throw new Error("The list of changes was out of date. Look at it again.");
      const result = await project.agent.rollback(options);
      project.conflicted = result.conflicts.length > 0 ? latest?.id : undefined;
      notify(result.text, result.conflicts.length > 0 ? "problem" : "info");
    });
  const choices = html`
    <div class="row">
      <button ?disabled=${isBusy} @click=${() => rollBack({ force: true })}>Replace my edits with the original</button>
      <button ?disabled=${isBusy} @click=${() => rollBack({ skip: true })}>Keep my edits</button>
    </div>
  `;
  return project.runs.map(
    ({ id, task, diffs }, index) => html`
      <article class="run stack">
        <div class="row apart">
          <h3>${task}</h3>
          ${index === 0 ? html`<button ?disabled=${isBusy} @click=${() => rollBack()}>${icon("undo")}Roll back</button>` : nothing}
        </div>
        ${index === 0 && id === project.conflicted ? choices : nothing}
        ${diffs.map(({ path, diff }) => html`<pipit-diff .path=${path} .diff=${diff}></pipit-diff>`)}
      </article>
    `,
  );
}

function testsView({ tests }: Project) {
  if (!tests) return html`<p class="empty">Tests run here in the page, in a sandbox with no network or storage.</p>`;
  if (tests.state === "running") return html`<p class="empty" role="status">Running the tests…</p>`;
  return html`<pre class="output">${tests.output.trim() + (TEST_NOTES[tests.state] ?? "")}</pre>`;
}
