// A small app, its packs, and a static host for them that counts what it sends.
import { once } from "node:events";
import { createReadStream, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

export const DEFINITIONS = [
  {
    name: "switch_light",
    description: "Turn a room's light on or off.",
    parameters: {
      type: "object",
      properties: { room: { enum: ["kitchen", "bedroom", "hall"] }, on: { type: "boolean" } },
      required: ["room", "on"],
    },
  },
  {
    name: "start_timer",
    description: "Start a countdown timer.",
    parameters: { type: "object", properties: { minutes: { type: "integer", minimum: 1 } }, required: ["minutes"] },
  },
];

export const light = (prompt, room, on) => ({ prompt, tool: "switch_light", args: { room, on } });
const timer = (prompt, minutes) => ({ prompt, tool: "start_timer", args: { minutes } });
export const EXAMPLES = [
  light("turn on the kitchen light", "kitchen", true),
  light("bedroom light off", "bedroom", false),
  light("switch the hall light on", "hall", true),
  light("please turn off the light in the kitchen", "kitchen", false),
  light("good night", "bedroom", false),
  timer("set a timer for 5 minutes", 5),
  timer("count down ten minutes", 10),
  timer("start a 20 minute timer", 20),
  { prompt: "who invented the light bulb", tool: null },
];
/** No tool fits, so the pipeline is unsure. */
export const ODD_REQUEST = "order me a pizza";

export const TOOLS = Object.fromEntries(
  DEFINITIONS.map(({ name, description, parameters }) => [
    name,
    { description, inputSchema: parameters, execute() {} },
  ]),
);

export const callsOf = ({ steps }) => steps.map(({ tool, args }) => ({ tool, args }));
export const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "pack.json"), "utf8"));

const scratches = mkdtempSync(join(tmpdir(), "pipit-pack-"));
process.once("exit", () => rmSync(scratches, { recursive: true, force: true }));

export const scratch = () => mkdtempSync(join(scratches, "folder-"));

/** Set `folder` to deploy another pack, and `missing` to the answer for a file that is not there. */
export async function hostPack(folder) {
  const site = { folder, requested: [], missing: (response) => response.writeHead(404).end() };
  const server = createServer((request, response) => {
    const file = join(site.folder, basename(request.url));
    site.requested.push(basename(request.url).replace(/-\w+\./, "."));
    response.setHeader("access-control-allow-origin", "*");
    if (existsSync(file)) createReadStream(file).pipe(response);
    else site.missing(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}/pipit/pack.json`, close });
}
