import { html, LitElement } from "lit";

/** A part of the page. It has no shadow root, so the page's style sheets apply to it. */
export class View extends LitElement {
  /** Pass this to whatever holds state that the view shows. */
  protected readonly redraw = () => this.requestUpdate();

  protected override createRenderRoot() {
    return this;
  }
}

/** Strokes on a 24 by 24 grid. */
const ICONS = {
  home: "M4 11l8-7 8 7M6 10v10h12V10M10 20v-5h4v5",
  code: "m8 8-4 4 4 4m8-8 4 4-4 4M13.5 5l-3 14",
  theme: "M12 4a8 8 0 1 0 8 8 6 6 0 0 1-8-8",
  close: "m6 6 12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  folder: "M3 6h6l2 2h10v11H3z",
  file: "M6 3h8l4 4v14H6zM14 3v4h4",
  move: "M4 20h4L19 9l-4-4L4 16zM13 7l4 4",
  trash: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  undo: "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  play: "M8 5v14l11-7z",
  locked: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  unlocked: "M6 11h12v9H6zM8.5 11V7a3.5 3.5 0 0 1 6.8-1",
};

export function icon(name: keyof typeof ICONS) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
}

export function iconButton(name: keyof typeof ICONS, label: string, click: () => unknown) {
  return html`<button type="button" class="quiet square" title=${label} aria-label=${label} @click=${click}>${icon(name)}</button>`;
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function formatBytes(bytes: number): string {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function formatTime(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}
