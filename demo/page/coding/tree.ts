import { html, nothing, type TemplateResult } from "lit";
import { icon, iconButton } from "../shell/view.js";

/** A project with more files than this starts with its folders closed, and draws each only when it is opened. */
const SMALL_PROJECT = 60;

export interface Tree {
  /** Of files, and of folders with a final slash. */
  paths: string[];
  /** The files that git does not ignore. */
  unignored: Set<string>;
  current: string | undefined;
  /** Files that the agent has changed. */
  changed: Set<string>;
  /** Folders that the person has opened or closed. */
  toggled: Map<string, boolean>;
  open(path: string): void;
  move(folder: string): void;
  remove(folder: string): void;
  redraw(): void;
}

export function treeView(tree: Tree) {
  if (tree.paths.length === 0) return html`<p class="empty">No files yet.</p>`;
  return folderView(tree, "", tree.paths);
}

function folderView(tree: Tree, prefix: string, paths: string[]): TemplateResult {
  const folders = new Map<string, string[]>();
  const files: string[] = [];
  for (const path of paths) {
    if (path === prefix) continue;
    const slash = path.indexOf("/", prefix.length);
    const folder = path.slice(0, slash + 1);
    if (slash < 0) files.push(path);
    else if (!folders.get(folder)?.push(path)) folders.set(folder, [path]);
  }
  const folderRow = ([folder, inside]: [string, string[]]) => {
    const isOpen = tree.toggled.get(folder) ?? tree.paths.length <= SMALL_PROJECT;
    const toggle = () => {
      tree.toggled.set(folder, !isOpen);
      tree.redraw();
    };
    return html`
      <li>
        <div class="folder">
          <button aria-expanded=${isOpen} @click=${toggle}>${icon("folder")}<span>${folder.slice(prefix.length, -1)}</span></button>
          ${iconButton("move", `Rename or move ${folder}`, () => tree.move(folder))}
          ${iconButton("trash", `Delete ${folder}`, () => tree.remove(folder))}
        </div>
        ${isOpen ? folderView(tree, folder, inside) : nothing}
      </li>
    `;
  };
  const fileRow = (path: string) => html`
    <li>
      <button aria-current=${path === tree.current} title=${path} @click=${() => tree.open(path)}>
        ${icon("file")}<span>${path.slice(prefix.length)}</span>
        ${tree.unignored.has(path) ? nothing : html`<small class="muted">ignored</small>`}
        ${tree.changed.has(path) ? html`<i class="dot ready" role="img" aria-label="changed by the agent"></i>` : nothing}
      </button>
    </li>
  `;
  return html`<ul class="tree">${[...folders].map(folderRow)}${files.map(fileRow)}</ul>`;
}
