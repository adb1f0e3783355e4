// The questions that come before a change to a project's files. Each resolves with undefined if the person cancels.
import { html, nothing } from "lit";
import type { Workspace } from "pipit-agent/coding";
import { ask } from "../shell/ask.js";
import { create, isFolder, move, remove } from "./files.js";
import type { Project } from "./project.js";

export async function askToCreate(workspace: Workspace): Promise<string | undefined> {
  const text = "A path that ends in a slash makes a folder.";
  const typed = await ask({ title: "New file", text, field: "Path, such as src/app.py", action: "Create" });
  return typed ? create(workspace, typed) : undefined;
}

export async function askToMove(workspace: Workspace, path: string): Promise<string | undefined> {
  const text = "Code that refers to it is left as it is. A path that ends in a slash is a folder to move it into.";
  const typed = await ask({ title: `Rename or move ${path}`, text, field: "New path", action: "Move" });
  return typed ? move(workspace, path, typed) : undefined;
}

export async function askToDelete(workspace: Workspace, path: string): Promise<void> {
  const text = `${isFolder(path) ? "All that is in it goes too. " : ""}This cannot be undone.`;
  if ((await ask({ title: `Delete ${path}?`, text, action: "Delete" })) !== undefined) await remove(workspace, path);
}

/** Files that may hold secrets start unticked. */
export async function askToCommit({ agent, workspace, uncommitted }: Project): Promise<void> {
  const paths = uncommitted.map(({ path }) => path);
  const secrets = new Set(await agent.secretsAmong(paths));
  const chosen = new Set(paths.filter((path) => !secrets.has(path)));
  const row = (path: string) => html`
    <label>
      <input type="checkbox" ?checked=${chosen.has(path)} @change=${() => chosen.delete(path) || chosen.add(path)} />
      ${path} ${secrets.has(path) ? html`<small class="muted">may hold secrets</small>` : nothing}
    </label>
  `;
  const more = html`<div class="commit-files" role="group" aria-label="Files to commit">${paths.map(row)}</div>`;
  const message = await ask({ title: "Commit", more, field: "Message", action: "Commit" });
  if (!message) return;
  if (chosen.size === 0) throw new Error("No file was ticked, so nothing was committed.");
  await workspace.git?.commit([...chosen], message);
}
