import { css } from "lit";

/** Each public property, with its default. Light or dark follows the page's own `color-scheme`. */
export const theme = css`
  :host {
    --_background: var(--pipit-background, light-dark(#ffffff, #1b1e1b));
    --_surface: var(--pipit-surface, light-dark(#f5f5f0, #242824));
    --_text: var(--pipit-text, light-dark(#1e231f, #e9ece6));
    --_muted: var(--pipit-muted, light-dark(#5f675f, #a3aca1));
    --_border: var(--pipit-border, light-dark(#e0e1d8, #343a34));
    --_accent: var(--pipit-accent, light-dark(#2f6b45, #8fd0a0));
    --_on-accent: var(--pipit-on-accent, light-dark(#ffffff, #10210f));
    --_success: var(--pipit-success, light-dark(#1f7a43, #7ed49a));
    --_danger: var(--pipit-danger, light-dark(#b3362b, #ff9d8f));
    --_tint: color-mix(in srgb, var(--_accent) 10%, var(--_background));
    --_radius: var(--pipit-radius, 14px);
    --_font: var(--pipit-font, system-ui, sans-serif);
    --_mono: var(--pipit-mono, ui-monospace, Menlo, Consolas, monospace);
  }
  :host([hidden]) { display: none; }
  *, *::before { box-sizing: border-box; }
  :focus-visible { outline: 2px solid var(--_accent); }
`;
