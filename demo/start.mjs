// npm start [-- "your request"]: the default model turns requests into calls of three real tools.
import { styleText } from "node:util";
import { Agent, PipitError, tool } from "pipit-agent";
import { localModel } from "pipit-agent/local";
import { z } from "zod";

const SAMPLES = [
  "dim the kitchen to 30",
  "add buy oat milk to my to-do list",
  "what is 15 percent of 240?",
  "set the bedroom light to 80",
  "hello!",
];

const home = { lights: {}, todos: [] };
const tools = {
  set_light: tool({
    description: "Set a room's light.",
    inputSchema: z.object({ room: z.string(), level: z.int().min(0).max(100).describe("Brightness") }),
    execute: ({ room, level }) => Object.assign(home.lights, { [room]: level }),
  }),
  add_todo: tool({
    description: "Add an item to the to-do list.",
    inputSchema: z.object({ title: z.string() }),
    execute: ({ title }) => (home.todos = [...home.todos, title]),
  }),
  percent_of: tool({
    description: "Calculate a percentage of a number.",
    inputSchema: z.object({ percent: z.int(), number: z.number() }),
    execute: ({ percent, number }) => (percent * number) / 100,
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

async function show(agent, request) {
  console.log(`\n> ${request}`);
  const start = performance.now();
  const { ok, text, steps, usage } = await agent.run(request);
  for (const { tool, args, output } of steps) {
    console.log(`  ${tool}(${JSON.stringify(args)}) -> ${JSON.stringify(output)}`);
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

  const agent = new Agent({ model, tools });
  const own = process.argv.slice(2).join(" ").trim();
  for (const request of own ? [own] : SAMPLES) await show(agent, request);
  if (!own) console.log('\nTry your own: npm start -- "turn the hall light down to 10"');
} catch (error) {
  if (!(error instanceof PipitError)) throw error;
  console.error(`${error.message} (${error.code})`);
  process.exitCode = 1;
}
