// Wrote the stores in this folder: node write.mjs PATH, where PATH is a built checkout of 0.1.0.
import { rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { tokenEmbedder, wordEmbedder } from "../word-embedder.mjs";

const { Memory } = await import(pathToFileURL(`${process.argv[2]}/dist/bindings/index.js`));
const buy = (item, count) => ({ prompt: `buy ${count} ${item} please`, tool: "buy", args: { item, count } });

for (const embedder of [wordEmbedder({ size: 64 }), tokenEmbedder()]) {
  const path = new URL(`0.1.0-${embedder.id}.memory`, import.meta.url);
  rmSync(path, { force: true });
  const memory = await Memory.open({ path, embedder });
  await memory.add([
    ...["eggs", "green apples", "lemons", "paper towels"].map((item, i) => buy(item, i + 2)),
    { prompt: "night light", tool: "lamp_on" },
    { prompt: "привет there", tool: null },
    { prompt: "soon to be removed", tool: null },
  ]);
  await memory.add({ prompt: "night light", tool: "night_mode" });
  await memory.learn({ prompt: "ship to my home address", tool: "ship", args: { address: "12 Alice Lane" } });
  await memory.remove("soon to be removed");
}
