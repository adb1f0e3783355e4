// npm run demo:build: writes the demo as static files, for any host.
import { relative } from "node:path";
import { fail } from "../scripts/lib/process.mjs";
import { pythonFolder } from "./lib/python.mjs";
import { buildSite, packAssistant } from "./lib/site.mjs";

const python = await pythonFolder().catch((error) => fail(error.message));
const site = await buildSite({ python });
await packAssistant(site).catch((error) => fail(error.message));
console.log(`The demo is in ${relative(".", site)}. Serve that folder over https, from any path.`);
