import { html } from "lit";

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  send: "M12 19V5m-6 6 6-6 6 6",
  stop: "M8 8h8v8H8z",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  clear: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  check: "m5 13 4 4L19 7",
  cross: "m7 7 10 10M17 7 7 17",
  pencil: "m4 20 1-4L16 5l3 3L8 19z",
  list: "M10 7h10M10 12h10M10 17h10M5 7h.01M5 12h.01M5 17h.01",
  chevron: "m10 7 5 5-5 5",
};

export function icon(name: keyof typeof PATHS) {
  return html`<svg class="icon ${name}" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}
