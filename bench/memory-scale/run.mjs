// A store of 100,000 examples, beside native hnswlib. Embedding that many would take the most time and measure nothing
// here, so each vector is a random blend of three real ones.   --count N
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Memory } from "../../dist/bindings/index.js";
import { localEmbedder } from "../../dist/bindings/local/index.js";
import { sources, toolchain } from "../../scripts/lib/toolchain.mjs";
import { readData, suiteOptions } from "../lib/options.mjs";
import { median, printTable } from "../lib/stats.mjs";

const options = suiteOptions({ count: { type: "string", default: "100000" } });
const COUNT = Number(options.count);
const QUERIES = 400;
const SPARE = 500;
const seeds = readData(options.data, "assistant/examples.jsonl");
const tools = readData(options.data, "assistant/tools.json");
const real = await (await localEmbedder(undefined, { threads: 1 })).embed(seeds.map(({ prompt }) => prompt));
const SIZE = real[0].length;

let state = 1;
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}

// The examples come first, then the queries, then spare ones for warming up and for adding singly.
const vectors = new Float32Array((COUNT + QUERIES + SPARE) * SIZE);
const vectorAt = (i) => vectors.subarray(i * SIZE, (i + 1) * SIZE);
const examples = Array.from({ length: COUNT + QUERIES + SPARE }, (_, i) => {
  const vector = vectorAt(i);
  const [main, ...others] = [0, 1, 2].map(() => Math.floor(random() * seeds.length));
  for (const seed of [main, ...others]) {
    const weight = seed === main ? 1 : 0.4 + 0.6 * random();
    for (let k = 0; k < SIZE; k++) vector[k] += weight * real[seed][k];
  }
  const length = Math.hypot(...vector);
  for (let k = 0; k < SIZE; k++) vector[k] /= length;
  const { prompt, tool, args } = seeds[main];
  return { prompt: `${prompt} #${i}`, tool, args: { ...args, serial: `#${i}` } };
});
const numberOf = (prompt) => Number(prompt.match(/#(\d+)$/)?.[1] ?? prompt.length);
const embedder = { id: "blends", embed: (texts) => texts.map((text) => vectorAt(numberOf(text))) };

/** Processor time, so that other work on the machine does not count. */
async function milliseconds(work) {
  const start = process.cpuUsage();
  const value = await work();
  const { user, system } = process.cpuUsage(start);
  return { value, ms: (user + system) / 1000 };
}

function runNative(folder) {
  const program = join(folder, "native");
  const source = fileURLToPath(new URL("native.cpp", import.meta.url));
  const flags = ["-std=c++23", "-O3", "-march=native", `-I${join(sources, "hnswlib")}`];
  execFileSync("clang++", [...flags, source, "-o", program], { env: toolchain().env, stdio: "inherit" });
  const input = vectors.subarray(0, (COUNT + QUERIES) * SIZE);
  const text = execFileSync(program, [COUNT, QUERIES, SIZE].map(String), { input, encoding: "utf8" });
  const truth = text
    .trim()
    .split("\n")
    .map((line) => line.trim().split(" ").map(Number));
  const [build, search, recall] = truth.pop();
  return { truth, build, search, recall };
}

/** The mean time of a recall, after others have warmed the code up. */
async function timeRecall(memory, query) {
  const recallAll = async (some) => {
    const found = [];
    for (const { prompt } of some) found.push(await memory.recall({ prompt, threshold: -1, ...query }));
    return found;
  };
  for (let round = 0; round < (query.tools ? 1 : 4); round++) await recallAll(examples.slice(-SPARE));
  const { value, ms } = await milliseconds(() => recallAll(examples.slice(COUNT, COUNT + QUERIES)));
  return { found: value, ms: ms / QUERIES };
}

const folder = mkdtempSync(join(tmpdir(), "pipit-bench-"));
try {
  const path = join(folder, "large.memory");
  const built = await milliseconds(async () => (await Memory.open({ path, embedder })).add(examples.slice(0, COUNT)));
  const { value: memory, ms: openMs } = await milliseconds(() => Memory.open({ path, embedder }));
  const search = await timeRecall(await Memory.open({ snapshot: await memory.snapshot(), embedder }), {});
  const proposing = await timeRecall(memory, { tools });
  const native = runNative(folder);
  const right = search.found.flatMap((it, i) =>
    it.examples.filter(({ prompt }) => native.truth[i].includes(numberOf(prompt))),
  );

  const row = (name, seconds, ms, recall) => ({
    "": name,
    "build, s": seconds.toFixed(0),
    "search, ms": ms.toFixed(3),
    "recall at 5": recall.toFixed(3),
  });
  printTable(`${memory.size} examples of ${SIZE} numbers`, [
    row("Pipit", built.ms / 1000, search.ms, right.length / QUERIES / 5),
    row("native hnswlib", native.build, native.search * 1000, native.recall),
  ]);

  const megabytes = statSync(path).size / 1e6;
  const additions = [];
  for (const example of examples.slice(-11)) {
    const size = statSync(path).size;
    const { ms } = await milliseconds(() => memory.add(example));
    additions.push({ ms, kilobytes: (statSync(path).size - size) / 1000 });
  }
  const spread = (key) =>
    `${median(additions.map((it) => it[key])).toFixed(0)} (${Math.max(...additions.map((it) => it[key])).toFixed(0)})`;
  printTable("The store's file", [
    {
      "size, MB": megabytes.toFixed(0),
      "open, ms": openMs.toFixed(0),
      "search and proposals, ms": proposing.ms.toFixed(1),
      "add one, median (most) ms": spread("ms"),
      "appended KB": spread("kilobytes"),
    },
  ]);
} finally {
  rmSync(folder, { recursive: true });
}
