// Embeds examples.jsonl once, ahead of time. Set EMBEDDER_URL, EMBEDDER and API_KEY as for the Worker.
import { readFile, writeFile } from "node:fs/promises";
import { Memory } from "pipit-agent";
import { embedderFor } from "./embedder.js";

const memory = await Memory.open({ persist: false, embedder: embedderFor(process.env) });
await memory.import(await readFile(new URL("examples.jsonl", import.meta.url)));
await writeFile(process.argv[2] ?? new URL("memory.bin", import.meta.url), await memory.snapshot());
