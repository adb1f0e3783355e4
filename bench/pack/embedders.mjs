// Each packed embedder beside the Q8_0 file that it was made from, on the reader's sentences.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { localEmbedder } from "../../dist/bindings/local/index.js";
import { modelPath } from "../../dist/node/models/path.js";
import { shrinkEmbedder } from "../../dist/node/pack/write.js";
import { root } from "../../scripts/lib/process.mjs";
import { fixedSample, percent, printTable } from "../lib/stats.mjs";

const FOLDER = join(root, "training/reader");
/** The columns of a token's scores, as bindings/embedder.ts lists them. */
const COLUMNS = { kinds: [3, 16], marks: [27, 36] };

/** Without their labels. */
function sentencesIn(language, count) {
  const files = readdirSync(FOLDER).filter((name) => name.startsWith(`${language}-`));
  const lines = files.flatMap((name) => readFileSync(join(FOLDER, name), "utf8").split("\n"));
  const plain = (line) =>
    line
      .replace(/(^| \| )\S+ /g, " ")
      .replace(/\{[^\p{L}\p{N}]?|\}/gu, "")
      .trim();
  const texts = new Set(lines.filter((line) => line && !line.startsWith("#")).map(plain));
  return fixedSample(
    [...texts].map((id) => ({ id })),
    count,
  ).map(({ id }) => id);
}

const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
const best = (scores) => scores.indexOf(Math.max(...scores));

async function outputsOf(embedder, texts) {
  const vectors = await embedder.embed(texts);
  const tokens = (await embedder.read(texts)).flatMap(({ scores }) => scores);
  const nearest = vectors.map((vector) => best(vectors.map((other) => (other === vector ? -1 : dot(vector, other)))));
  const [kinds, marks] = Object.values(COLUMNS).map((range) => tokens.map((scores) => best(scores.slice(...range))));
  return { vectors, nearest, kinds, marks };
}

export async function compareEmbedders(count) {
  const rows = [];
  for (const [name, languages] of [
    [undefined, ["en"]],
    ["multilingual", ["en", "de", "es", "fr", "ru", "zh"]],
  ]) {
    const path = await modelPath(name, { kind: "embedder" });
    const bytes = await shrinkEmbedder(path, "");
    const [whole, packed] = [await localEmbedder(path), await localEmbedder(new Blob([bytes]))];
    for (const language of languages) {
      const texts = sentencesIn(language, name ? count : 4 * count);
      const [before, after] = [await outputsOf(whole, texts), await outputsOf(packed, texts)];
      const cosines = before.vectors.map((vector, i) => dot(vector, after.vectors[i]));
      const same = (key) => percent(before[key].filter((it, i) => it === after[key][i]).length, before[key].length);
      rows.push({
        Embedder: `${name ?? "English"}, ${(statSync(path).size / 1e6).toFixed(1)} to ${(bytes.length / 1e6).toFixed(1)} MB`,
        Sentences: `${texts.length} ${language}`,
        "Mean cosine": (cosines.reduce((a, b) => a + b) / texts.length).toFixed(4),
        Least: Math.min(...cosines).toFixed(4),
        "Same nearest sentence": same("nearest"),
        "Tokens with the same kind": same("kinds"),
        "With the same mark": same("marks"),
      });
    }
    for (const embedder of [whole, packed]) embedder.dispose();
  }
  printTable("Packed embedders", rows);
}
