// Pipit's own cost beside the AI SDK's, with a model that answers at once. --only takes any of these, with commas:
//   overhead      the time for a step, with the libraries taking turns
//   bundle        the download of a tool loop, bundled by esbuild
//   concurrency   1,000 runs at once on one agent
//   memory        the heap over 100,000 runs, or --runs
import { fork } from "node:child_process";
import { once } from "node:events";
import { fail } from "../../scripts/lib/process.mjs";
import { suiteOptions } from "../lib/options.mjs";
import { measureBundles } from "./bundle.mjs";
import { measureConcurrency, measureMemory } from "./load.mjs";
import { measureOverhead } from "./overhead.mjs";

const options = suiteOptions({
  only: { type: "string" },
  runs: { type: "string", default: "100000" },
});

async function withInstantServer(measure) {
  const server = fork(new URL("instant.mjs", import.meta.url), { execArgv: [] });
  const [port] = await once(server, "message");
  await measure(`http://127.0.0.1:${port}/v1`).finally(() => server.disconnect());
}

const parts = {
  overhead: () => withInstantServer(measureOverhead),
  bundle: measureBundles,
  memory: () => withInstantServer((baseURL) => measureMemory(baseURL, Number(options.runs))),
  concurrency: () => withInstantServer(measureConcurrency),
};

for (const name of options.only?.split(",") ?? Object.keys(parts)) {
  if (!Object.hasOwn(parts, name)) fail(`There is no part "${name}". The parts are: ${Object.keys(parts).join(", ")}.`);
  await parts[name]();
}
