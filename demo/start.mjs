// npm start [-- "your request"]: the default model turns a conversation into calls of real tools.
import { styleText } from "node:util";
import { Agent, PipitError, tool } from "pipit-agent";
import { localModel } from "pipit-agent/local";
import { z } from "zod";

const SAMPLES = [
  "dim the kitchen to 30",
  "and the bedroom too",
  "set the hall light to 150",
  "80",
  "add buy oat milk to my to-do list for next Tuesday",
  "what would happen if I deleted the dentist task?",
  "mark the dentist one as done",
  "order me a pizza",
];

const lights = {};
const tasks = [
  { id: "t1", title: "Call the dentist" },
  { id: "t2", title: "Renew passport" },
];
const tools = {
  set_light: tool({
    description: "Set the brightness of a room's light.",
    inputSchema: z.object({ room: z.enum(["kitchen", "bedroom", "hall"]), level: z.int().min(0).max(100) }),
    execute: ({ room, level }) => Object.assign(lights, { [room]: level }),
  }),
  add_task: tool({
    description: "Add a task to the to-do list.",
    inputSchema: z.object({ title: z.string(), due: z.iso.date().optional() }),
    execute: (task) => tasks[tasks.push({ id: `t${tasks.length + 1}`, ...task }) - 1],
  }),
  complete_task: tool({
    description: "Mark a task as done.",
    inputSchema: z.object({ id: z.string() }),
    records: { id: () => tasks.map(({ id, title, due }) => ({ value: id, label: title, detail: due })) },
    execute: ({ id }) =>
      Object.assign(
        tasks.find((task) => task.id === id),
        { done: true },
      ),
  }),
};

const dim = (text) => (process.stdout.isTTY ? styleText("dim", text) : text);
const secondsSince = (start) => `${((performance.now() - start) / 1000).toFixed(1)} s`;

/** Reports each twentieth of a download. */
function progressReporter() {
  let shown = -1;
  return ({ name, loaded, total }) => {
    const part = total > 0 ? Math.floor((20 * loaded) / total) : -1;
    if (part === shown) return;
    shown = part;
    const line = `Fetching ${name}, once: ${part * 5}% of ${Math.round(total / 1e6)} MB`;
    process.stderr.write(process.stderr.isTTY && part < 20 ? `${line}\r` : `${line}\n`);
  };
}

async function show(session, request) {
  console.log(`\n> ${request}`);
  const start = performance.now();
  const { ok, text, steps, usage } = await session.run(request);
  for (const { tool, args, output, confidence } of steps) {
    console.log(
      `  ${tool}(${JSON.stringify(args)}) -> ${JSON.stringify(output)}, ${Math.round(confidence * 100)}% sure`,
    );
  }
  if (text) console.log(`  ${text.replaceAll("\n", "\n  ")}`);
  const read = usage.promptTokens - usage.cachedTokens;
  console.log(dim(`  ${secondsSince(start)}, ${read} tokens read, ${usage.newTokens} written`));
  if (!ok) process.exitCode = 1;
}

try {
  const start = performance.now();
  const model = await localModel(undefined, { onProgress: progressReporter() });
  console.log(`${model.traits().name} is ready after ${secondsSince(start)}, on ${model.threads} thread(s).`);
  console.log(
    `Tools: ${Object.keys(tools).join(", ")}. The first request also reads the prompt, which is then cached.`,
  );

  const session = new Agent({ model, tools }).session();
  const own = process.argv.slice(2).join(" ").trim();
  for (const request of own ? [own] : SAMPLES) await show(session, request);
  if (!own) console.log('\nTry your own: npm start -- "turn the hall light down to 10"');
} catch (error) {
  if (!(error instanceof PipitError)) throw error;
  console.error(`${error.message} (${error.code})`);
  process.exitCode = 1;
}
