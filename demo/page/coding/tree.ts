import { html, nothing, type TemplateResult } from "lit";
import { icon } from "../shell/view.js";

/** A project with more files than this starts with its folders closed, and draws each only when it is opened. */
const SMALL_PROJECT = 60;

export interface Tree {
  files: string[];
  current: string | undefined;
  /** Files that the agent has changed. */
  changed: Set<string>;
  /** Folders that the person has opened or closed. */
  toggled: Map<string, boolean>;
  open(path: string): void;
  redraw(): void;
}

export function treeView(tree: Tree) {
  if (tree.files.length === 0) return html`<p class="empty">No files yet.</p>`;
  return folderView(tree, "", tree.files);
}

function folderView(tree: Tree, prefix: string, paths: string[]): TemplateResult {
  const folders = new Map<string, string[]>();
  const files: string[] = [];
  for (const path of paths) {
    const slash = path.indexOf("/", prefix.length);
    const folder = path.slice(0, slash + 1);
    if (slash < 0) files.push(path);
    else if (!folders.get(folder)?.push(path)) folders.set(folder, [path]);
  }
  const folderRow = ([folder, inside]: [string, string[]]) => {
    const isOpen = tree.toggled.get(folder) ?? tree.files.length <= SMALL_PROJECT;
    const toggle = () => {
      tree.toggled.set(folder, !isOpen);
      tree.redraw();
    };
    return html`
      <li>
        <button aria-expanded=${isOpen} @click=${toggle}>${icon("folder")}<span>${folder.slice(prefix.length, -1)}</span></button>
        ${isOpen ? folderView(tree, folder, inside) : nothing}
      </li>
    `;
  };
  const fileRow = (path: string) => html`
    <li>
      <button aria-current=${path === tree.current} title=${path} @click=${() => tree.open(path)}>
        ${icon("file")}<span>${path.slice(prefix.length)}</span>
        ${tree.changed.has(path) ? html`<i class="dot ready" role="img" aria-label="changed by the agent"></i>` : nothing}
      </button>
    </li>
  `;
  return html`<ul class="tree">${[...folders].map(folderRow)}${files.map(fileRow)}</ul>`;
}
