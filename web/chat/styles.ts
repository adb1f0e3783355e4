import { css } from "lit";
import { theme } from "./theme.js";

const frame = css`
  :host {
    display: flex; flex-direction: column; position: relative; box-sizing: border-box;
    height: 32rem; min-width: 0; overflow: hidden;
    border: 1px solid var(--_border); border-radius: var(--_radius);
    background: var(--_background); color: var(--_text); font: 0.9375rem/1.5 var(--_font);
    text-align: start; text-transform: none; text-indent: 0; text-shadow: none; letter-spacing: normal; word-spacing: normal; white-space: normal;
  }
  p { margin: 0; }
  :focus-visible { outline-offset: 2px; }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; user-select: none; }
  .icon { flex: none; width: 1.15em; height: 1.15em; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
  .icon.stop { fill: currentColor; }
  .icon.check { color: var(--_success); }
  .icon.cross { color: var(--_danger); }
  .spinner { flex: none; width: 0.95em; height: 0.95em; margin: 0.1em; border: 2px solid var(--_border); border-top-color: var(--_accent); border-radius: 50%; }
  @media (prefers-reduced-motion: no-preference) { .spinner { animation: spin 0.9s linear infinite; } }
  @keyframes spin { to { rotate: 1turn; } }

  button {
    display: inline-flex; align-items: center; justify-content: center; gap: 0.4em;
    min-height: 2rem; padding: 0.2rem 0.8rem; border: 1px solid var(--_border); border-radius: 1rem;
    background: var(--_background); color: inherit; font: inherit; font-size: 0.8125rem; font-weight: 500; cursor: pointer;
  }
  button:hover:enabled { border-color: var(--_accent); }
  button:disabled, button[aria-disabled="true"] { opacity: 0.45; cursor: default; }
  button.primary, button[aria-pressed="true"] { border-color: var(--_accent); background: var(--_accent); color: var(--_on-accent); }
  button.quiet { width: 2rem; padding: 0; border-color: transparent; color: var(--_muted); font-size: 0.9375rem; }
  @media (forced-colors: active) { button[aria-pressed="true"] { border-width: 3px; } }

  .head { display: flex; flex: none; align-items: center; gap: 0.125rem; height: 3rem; padding: 0 0.5rem 0 1rem; border-bottom: 1px solid var(--_border); }
  .title { flex: 1; overflow: hidden; font-size: 0.875rem; font-weight: 600; text-overflow: ellipsis; white-space: nowrap; }
  .menu {
    position: absolute; z-index: 1; top: 2.75rem; right: 0.5rem; display: grid; gap: 0.75rem;
    width: min(17rem, 100% - 1rem); padding: 1rem; border: 1px solid var(--_border); border-radius: var(--_radius);
    background: var(--_background); box-shadow: 0 12px 32px #0003; font-size: 0.875rem;
  }
  .menu label { display: flex; align-items: center; justify-content: space-between; gap: 1rem; min-height: 1.75rem; }
  .menu hr { width: 100%; margin: 0; border: 0; border-top: 1px solid var(--_border); }
  .menu [type="number"] { width: 4.5rem; padding: 0.25rem 0.5rem; border: 1px solid var(--_muted); border-radius: 6px; background: none; color: inherit; font: inherit; }
  .menu :disabled { opacity: 0.45; }
  .menu [type="checkbox"] { width: 1.1rem; height: 1.1rem; margin: 0; accent-color: var(--_accent); }
`;

const transcript = css`
  .log { position: relative; display: flex; flex: 1; flex-direction: column; gap: 0.75rem; min-height: 0; padding: 1rem; overflow: hidden auto; outline-offset: -2px; scrollbar-width: thin; }
  .log > * { flex: none; }
  .empty { display: grid; gap: 1rem; margin: auto; color: var(--_muted); text-align: center; }
  .suggestions { display: flex; flex-wrap: wrap; justify-content: center; gap: 0.5rem; color: var(--_text); }
  .prompt {
    align-self: flex-end; max-width: 88%; padding: 0.45rem 0.85rem; border-radius: var(--_radius) var(--_radius) 4px;
    background: color-mix(in srgb, var(--_accent) 14%, var(--_background));
  }
  .prompt, .plain, .thought, .error { white-space: pre-wrap; overflow-wrap: anywhere; }
  .reply { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.45rem; margin-bottom: 0.25rem; }
  .thought, .note { color: var(--_muted); font-size: 0.8125rem; }
  .note, .actions { display: flex; align-items: center; gap: 0.5rem; }
  .actions { flex-wrap: wrap; }
  .tests { padding: 0 calc(0.65rem + 1px); white-space: nowrap; }
  .status { color: var(--_muted); font: 0.75rem/1.5 var(--_mono); }
  .error, .unfinished { padding: 0.6rem 0.8rem; border-radius: calc(var(--_radius) * 0.6); font-size: 0.875rem; }
  .error, .unfinished { background: color-mix(in srgb, var(--_danger) 11%, var(--_background)); }
  button.option { flex-wrap: wrap; gap: 0 0.5em; max-width: 100%; border-color: color-mix(in srgb, var(--_accent) 55%, var(--_border)); color: var(--_accent); font-size: 0.875rem; overflow-wrap: anywhere; }
  button.option:hover:enabled { background: var(--_tint); }
  .option small { color: var(--_muted); font-size: 0.75rem; font-weight: 400; }

  pre { max-height: 18rem; margin: 0; padding: 0.6rem 0.75rem; overflow: auto; border-radius: calc(var(--_radius) * 0.6); background: var(--_surface); font: 0.75rem/1.6 var(--_mono); tab-size: 4; }
  /* A reversed column keeps its end in view as it grows. */
  .draft { display: flex; flex-direction: column-reverse; max-height: 11rem; }
  .call { border: 1px solid var(--_border); border-radius: calc(var(--_radius) * 0.6); font-size: 0.8125rem; }
  .call summary { display: flex; align-items: center; gap: 0.5rem; padding: 0.35rem 0.65rem; border-radius: inherit; list-style: none; cursor: pointer; }
  .call summary::-webkit-details-marker { display: none; }
  .call b { overflow-wrap: anywhere; font: 600 0.75rem var(--_mono); }
  .details { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.6rem; max-height: 18rem; padding: 0.6rem 0.75rem; overflow: auto; border-radius: inherit; border-start-start-radius: 0; border-start-end-radius: 0; background: var(--_surface); font: 0.75rem/1.6 var(--_mono); tab-size: 4; }
  .call .chevron { color: var(--_muted); }
  .call[open] .chevron { rotate: 90deg; }
  .arguments { flex: 1; min-height: 1.2rem; min-width: 0; overflow: hidden; color: var(--_muted); font: 0.75rem/1.6 var(--_mono); text-overflow: ellipsis; white-space: nowrap; }

  .answer { overflow-wrap: anywhere; }
  .answer > * { margin: 0; }
  .answer > * + * { margin-top: 0.6em; }
  .answer li::marker { color: var(--_muted); }
  .answer :is(ol, ul) { padding-inline-start: 1.5em; }
  .answer a[href] { color: var(--_accent); }
  .answer :not(pre) > code { padding: 0.1em 0.35em; border-radius: 5px; background: var(--_surface); font: 0.85em var(--_mono); }
  pre code { font: inherit; }
  .answer blockquote { padding-inline-start: 0.8em; border-inline-start: 3px solid var(--_border); color: var(--_muted); }
`;

const data = css`
  table { display: block; overflow-x: auto; border-collapse: collapse; font-size: 0.93em; }
  table, table .plain { overflow-wrap: normal; }
  th, td { padding: 0.3em 1em 0.3em 0; border-bottom: 1px solid var(--_border); text-align: start; vertical-align: top; }
  th, dt { color: var(--_muted); font-weight: 500; }
  .tool::first-letter { text-transform: uppercase; }
  dl { display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); gap: 0.15em 0.9em; margin: 0; overflow-wrap: anywhere; }
  dd { margin: 0; }
  .data ul { margin: 0; padding-inline-start: 1.2em; }
  .data ul:has(> li > dl) { padding: 0; list-style: none; }
  .data li + li > dl { margin-top: 0.5em; padding-top: 0.5em; border-top: 1px solid var(--_border); }
`;

const overInput = css`
  .approval, .notice { display: flex; flex-direction: column; gap: 0.5rem; min-height: 0; margin: 0 0.75rem 0.6rem; padding: 0.7rem 0.85rem; border-radius: var(--_radius); font-size: 0.875rem; overflow-wrap: anywhere; }
  .approval { border: 1px solid var(--_accent); }
  .request { min-height: 0; margin: -0.2rem -0.45rem; padding: 0.2rem 0.45rem; overflow: hidden auto; border-radius: 6px; outline-offset: -2px; }
  .request pre { max-height: none; white-space: pre-wrap; }
  .notice { background: var(--_tint); }
  .notice.failed { background: color-mix(in srgb, var(--_danger) 11%, var(--_background)); }
  .notice [role="alert"] { min-height: 0; overflow: auto; }
  .cause { display: block; font-size: 0.8125rem; }
  .doing { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 1rem; font-variant-numeric: tabular-nums; }
  progress { width: 100%; accent-color: var(--_accent); }
`;

const composer = css`
  form { flex: none; display: grid; gap: 0.5rem; padding: 0 0.75rem 0.75rem; }
  .field { display: flex; align-items: flex-end; gap: 0.25rem; padding: 0.35rem; border: 1px solid var(--_border); border-radius: calc(var(--_radius) + 6px); background: var(--_surface); }
  .field:has(textarea:focus) { outline: 2px solid var(--_accent); outline-offset: -1px; }
  textarea { flex: 1; min-width: 0; max-height: 10rem; padding: 0.25rem 0.6rem; border: 0; background: none; color: inherit; font: inherit; line-height: 1.5rem; resize: none; }
  textarea:focus-visible { outline: 0; }
  textarea::placeholder { overflow: hidden; color: var(--_muted); white-space: nowrap; }
  /* Phones zoom in on a field whose text is smaller. */
  @media (pointer: coarse) { textarea { font-size: 1rem; } }
  .field button { flex: none; min-width: 2rem; padding: 0; font-size: 0.9375rem; }
  .field button.stopping { gap: 0.1rem; padding: 0 0.8rem 0 0.5rem; font-size: 0.8125rem; }
`;

export const styles = [theme, frame, transcript, data, overInput, composer];
