// Draws docs/images/performance.svg from the engine's table in docs/performance.md, where the figures stand.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./lib/process.mjs";

const [LABELS, SPAN, ROW, TOP] = [400, 300, 24, 34];
const LONGEST = 20;
const x = (ratio) => Math.round(LABELS + (SPAN * Math.log(ratio)) / Math.log(LONGEST));

const [, section] = readFileSync(join(root, "docs/performance.md"), "utf8").split("\n## The engine\n");
const [table] = section.match(/(^\|.*\n)+/m);
const rows = table
  .trim()
  .split("\n")
  .slice(2)
  .map((line) => line.split("|").map((cell) => cell.replaceAll("*", "").trim()))
  .map(([, work, against, , , ratio]) => ({ label: `${work}, against ${against}`, ratio: Number.parseFloat(ratio) }));

const height = TOP + ROW * rows.length + 8;
const lines = [1, 2, 5, 10, 20].map(
  (ratio) =>
    `<path d="M${x(ratio)} ${TOP - 6}V${height - 6}" stroke="#d0d7de"/>` +
    `<text x="${x(ratio)}" y="${TOP - 12}" text-anchor="middle" fill="#57606a">${ratio}×</text>`,
);
const bars = rows.map(({ label, ratio }, i) => {
  const y = TOP + ROW * i;
  return (
    `<text x="${LABELS - 8}" y="${y + 13}" text-anchor="end">${label}</text>` +
    `<rect x="${LABELS}" y="${y}" width="${x(ratio) - LABELS}" height="17" fill="#2f6b43"/>` +
    `<text x="${x(ratio) + 5}" y="${y + 13}" font-weight="600">${ratio}</text>`
  );
});
const svg = [
  `<svg xmlns="http://www.w3.org/2000/svg" width="${LABELS + SPAN + 40}" height="${height}" font-family="sans-serif" font-size="12" fill="#1f2328">`,
  "<title>How many times faster Pipit is than each other engine</title>",
  '<rect width="100%" height="100%" fill="#fff"/>',
  ...lines,
  ...bars,
  "</svg>\n",
];
writeFileSync(join(root, "docs/images/performance.svg"), svg.join("\n"));
