// node writer.mjs PATH NAME COUNT adds examples one by one, and prints each prompt once it is saved.
import { Memory } from "pipit-agent";
import { note, wordEmbedder } from "./support.mjs";

const [path, name, count] = process.argv.slice(2);
const memory = await Memory.open({ path, embedder: wordEmbedder() });
for (let i = 0; i < Number(count); i++) {
  const example = note(`${name}${i}`);
  await memory.add(example);
  console.log(example.prompt);
}
