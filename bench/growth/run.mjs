// How time grows with ten times the input, how quickly what is past a limit is refused, and the command's start-up.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../../scripts/lib/process.mjs";
import { suiteOptions } from "../lib/options.mjs";
import { median, printTable } from "../lib/stats.mjs";
import { GROWING, REFUSED } from "./jobs.mjs";

const HEAP_CAP_MIB = 256;
const { refuse } = suiteOptions({ refuse: { type: "string" } });

async function milliseconds(work, rounds) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return median(times);
}

if (refuse) {
  const work = REFUSED[refuse]();
  let message = "(not refused)";
  const ms = await milliseconds(() => work().catch((error) => (message = error.message)), 1);
  const peak = Math.round(process.resourceUsage().maxRSS / 1024);
  console.log(JSON.stringify({ Input: refuse, ms: ms.toFixed(0), "Peak MiB": peak, Message: message.slice(0, 70) }));
  process.exit();
}

const rows = [];
for (const [Job, [size, prepare]] of Object.entries(GROWING)) {
  const [usual, large] = [prepare(size), prepare(10 * size)];
  await large();
  const [small, big] = [await milliseconds(usual, 5), await milliseconds(large, 3)];
  rows.push({ Job, Size: size, ms: small.toFixed(1), "At 10 times": big.toFixed(1), Ratio: (big / small).toFixed(1) });
}
printTable("Median time in Node", rows);

const inOwnProcess = (name) =>
  JSON.parse(
    execFileSync(process.execPath, [`--max-old-space-size=${HEAP_CAP_MIB}`, process.argv[1], "--refuse", name]),
  );
printTable(
  `Refusals, each in a new process whose JavaScript heap is capped at ${HEAP_CAP_MIB} MiB`,
  Object.keys(REFUSED).map(inOwnProcess),
);

const started = (...args) => milliseconds(() => execFileSync(process.execPath, args), 7);
const [bare, help] = [await started("-e", ""), await started(join(root, "dist/node/cli/main.js"), "--help")];
console.log(`\npipit --help takes ${help.toFixed(0)} ms, of which Node's own start is ${bare.toFixed(0)} ms.`);
