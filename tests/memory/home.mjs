// The home app's tools and examples. They are model-labelled.
import { readFileSync } from "node:fs";

const read = (name) => readFileSync(new URL(`home/${name}`, import.meta.url), "utf8");

export const tools = JSON.parse(read("tools.json"));
export const examples = read("examples.jsonl")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
