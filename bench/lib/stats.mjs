import { createHash } from "node:crypto";

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const percent = (part, whole) => (whole === 0 ? "n/a" : `${((100 * part) / whole).toFixed(1)}%`);

/** The same `count` items every time, chosen by a hash of their ids. A larger sample holds every smaller one. */
export function fixedSample(items, count) {
  return items
    .map((item) => ({ item, key: createHash("sha256").update(item.id).digest("hex") }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .slice(0, count)
    .map(({ item }) => item);
}

/** Objects with the same keys, as a Markdown table. */
export function formatTable(title, rows) {
  const columns = Object.keys(rows[0]);
  const lines = [columns, columns.map(() => "---"), ...rows.map((row) => columns.map((column) => row[column]))];
  return `\n${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`;
}

export const printTable = (title, rows) => console.log(formatTable(title, rows));
