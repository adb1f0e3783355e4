// npm run demo -- [--port N] [--no-isolation]: builds the demo, fetches its models and serves it.
import { parseArgs } from "node:util";
import { modelPath } from "../dist/node/models/path.js";
import { fail } from "../scripts/lib/process.mjs";
import { pythonFolder } from "./lib/python.mjs";
import { MODELS, serveDemo } from "./lib/server.mjs";
import { buildSite, packAssistant } from "./lib/site.mjs";

/** The browser keeps models and projects by origin, so the port stays the same from one day to the next. */
const PORT = "8766";

function readOptions() {
  try {
    const { values } = parseArgs({
      options: { port: { type: "string", default: PORT }, "no-isolation": { type: "boolean" } },
    });
    if (!/^\d+$/.test(values.port) || values.port > 65535) throw new Error("--port must be a number up to 65535.");
    return { port: Number(values.port), isolated: !values["no-isolation"] };
  } catch (error) {
    fail(`${error.message}\nUsage: npm run demo -- [--port N] [--no-isolation]`);
  }
}

let lastLine = "";
function onProgress({ name, loaded, total }) {
  const line = `Fetching ${name}: ${total ? Math.floor((10 * loaded) / total) * 10 : 0}% of ${Math.round(total / 1e6)} MB`;
  if (line !== lastLine) console.log(line);
  lastLine = line;
}

const options = readOptions();
console.log("Building the page…");
const python = await pythonFolder().catch((error) => console.warn(`Python tests will not run. ${error.message}`));
const site = await buildSite({ python });
// The coding view also works with a file or an endpoint, so the page is served even if no model can be had.
const warn = (error) => console.warn(error.message);
await packAssistant(site, { onProgress }).catch(warn);
const { origin } = await serveDemo({ site, onProgress, ...options }).catch((error) =>
  fail(
    error.code === "EADDRINUSE"
      ? `Port ${options.port} is taken. Name another: npm run demo -- --port 8800`
      : error.message,
  ),
);
console.log(`\nThe demo is at ${origin}/\nPress Ctrl+C to stop it.`);
await modelPath(MODELS.assistant, { onProgress }).catch(warn);
