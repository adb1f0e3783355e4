import { css, html, LitElement, nothing } from "lit";
import { theme } from "./theme.js";

const MAX_SHOWN_LINES = 2000;

/** `<pipit-diff>` shows the unified diff of one file. With the attribute `wrap`, it grows and never scrolls. */
export class PipitDiff extends LitElement {
  static override properties = { path: {}, diff: {} };

  static override styles = [
    theme,
    css`
      :host { display: block; overflow: hidden; border: 1px solid var(--_border); border-radius: calc(var(--_radius) * 0.6); background: var(--_background); color: var(--_text); font: 0.75rem/1.65 var(--_mono); }
      .head { display: flex; gap: 0.6em; padding: 0.45em 0.9em; border-bottom: 1px solid var(--_border); background: var(--_surface); }
      .path { flex: 1; font-weight: 600; overflow-wrap: anywhere; }
      .added { color: var(--_success); }
      .removed { color: var(--_danger); }
      .lines { max-height: var(--pipit-diff-height, 20rem); overflow: auto; outline-offset: -2px; }
      pre { width: max-content; min-width: 100%; margin: 0; font: inherit; tab-size: 4; }
      :host([wrap]) .lines { max-height: none; }
      :host([wrap]) pre { width: auto; white-space: pre-wrap; overflow-wrap: anywhere; }
      pre > * { display: block; padding: 0 0.9em; text-decoration: none; }
      ins { background: color-mix(in srgb, var(--_success) 14%, transparent); }
      del { background: color-mix(in srgb, var(--_danger) 13%, transparent); }
      .hunk { color: var(--_muted); }
    `,
  ];

  declare path: string | undefined;
  declare diff: string | undefined;

  protected override render() {
    const lines = (this.diff ?? "").replace(/^--- .*\n\+\+\+ .*\n/, "").split("\n");
    const count = (mark: string) => lines.filter((line) => line.startsWith(mark)).length;
    const more = lines.length > MAX_SHOWN_LINES ? html`<span class="hunk">…</span>` : nothing;
    return html`
      <div class="head">
        <span class="path">${this.path}</span>
        <span class="added">+${count("+")}</span><span class="removed">−${count("-")}</span>
      </div>
      <div class="lines" tabindex="0"><pre>${lines.slice(0, MAX_SHOWN_LINES).map(lineView)}${more}</pre></div>
    `;
  }
}

function lineView(line: string) {
  if (line.startsWith("+")) return html`<ins>${line}</ins>`;
  if (line.startsWith("-")) return html`<del>${line}</del>`;
  return html`<span class=${line.startsWith(" ") ? "" : "hunk"}>${line}</span>`;
}
