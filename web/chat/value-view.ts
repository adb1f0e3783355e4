// Data as a person reads it: a list, a table for a list of records, and named lines for an object. All of it is text.
import { html, nothing } from "lit";
import { outputText } from "../../bindings/agent/tool.js";
import type { Labels } from "./labels/index.js";

interface Bounds {
  /** Items of a list, and members of an object. */
  items: number;
  characters: number;
  /** Anything deeper is shown as JSON. */
  depth: number;
}

const RESULT: Bounds = { items: 100, characters: 10_000, depth: 3 };
/** For what a person is asked to allow, of which nothing may be left out. */
export const WHOLE: Bounds = { ...RESULT, items: Number.POSITIVE_INFINITY, characters: Number.POSITIVE_INFINITY };
/** More than this do not fit a chat's width, so each record gets its own lines. */
const MAX_COLUMNS = 4;

type Fields = Record<string, unknown>;

export const cut = (text: string, length: number) => (text.length > length ? `${text.slice(0, length)}…` : text);

/** "dueDate" and "due_date" as "due date". */
export const spaced = (name: string) =>
  name.replace(/_+/g, " ").replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (capital) => ` ${capital.toLowerCase()}`);

/** The value as JSON would carry it, which is how a model is shown it. Dates, maps and cycles need no more care. */
export function dataOf(value: unknown): unknown {
  return typeof value === "object" ? parsed(outputText(value)) : value;
}

/** The list or object that a text holds as JSON, or else the text. */
export function parsed(text: string): unknown {
  try {
    return /^[[{"]|^null$/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** `data` is what `dataOf` gives. */
export function valueView(data: unknown, labels: Labels, bounds = RESULT): unknown {
  if (typeof data === "boolean") return data ? labels.yes : labels.no;
  if (data === null || data === undefined || data === "") return "–";
  if (typeof data !== "object" || bounds.depth === 0) {
    return html`<span class="plain" dir="auto">${cut(outputText(data), bounds.characters)}</span>`;
  }
  const entries = Object.entries(data);
  if (entries.length === 0) return html`<span class="note">${labels.empty}</span>`;
  const shown = entries.slice(0, bounds.items);
  const inner = (part: unknown) => valueView(part, labels, { ...bounds, depth: bounds.depth - 1 });
  const view = Array.isArray(data)
    ? listView(data.slice(0, bounds.items), inner)
    : html`<dl>${shown.map(([name, part]) => html`<dt>${spaced(name)}</dt><dd>${inner(part)}</dd>`)}</dl>`;
  const more = entries.length - shown.length;
  return html`${view}${more > 0 ? html`<p class="note">… +${more}</p>` : nothing}`;
}

function listView(items: unknown[], inner: (part: unknown) => unknown) {
  const columns = items.every(isFlatRecord) ? [...new Set(items.flatMap(Object.keys))] : [];
  if (columns.length === 0 || columns.length > MAX_COLUMNS) {
    return html`<ul>${items.map((item) => html`<li>${inner(item)}</li>`)}</ul>`;
  }
  const cell = (record: Fields, name: string) =>
    html`<td>${inner(Object.hasOwn(record, name) ? record[name] : null)}</td>`;
  const row = (record: Fields) => html`<tr>${columns.map((name) => cell(record, name))}</tr>`;
  return html`
    <table tabindex="0">
      <thead><tr>${columns.map((name) => html`<th>${spaced(name)}</th>`)}</tr></thead>
      <tbody>${(items as Fields[]).map(row)}</tbody>
    </table>
  `;
}

function isFlatRecord(item: unknown): item is Fields {
  const isLeaf = (value: unknown) => typeof value !== "object" || value === null;
  return !isLeaf(item) && !Array.isArray(item) && Object.values(item as Fields).every(isLeaf);
}
