// Visits to a page with no language model, in Chromium on Linux: bytes fetched, the longest task, and peak memory.
import { once } from "node:events";
import { createReadStream, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { readList } from "../../dist/node/cli/app.js";
import { writePack } from "../../dist/node/pack/write.js";
import { root } from "../../scripts/lib/process.mjs";
import { newProfile } from "../../tests/support/browser.mjs";
import { printTable } from "../lib/stats.mjs";

const APPS = join(root, "training/apps");
const TYPES = { ".js": "text/javascript", ".wasm": "application/wasm" };
const toolsOf = (app) => readList(join(APPS, app, "tools.json"));
const asToolSet = (tools) =>
  Object.fromEntries(
    tools.map((it) => [it.name, { description: it.description, inputSchema: it.parameters, execute() {} }]),
  );

/** One app's tools, and then the others' over and over, under new names. */
function manyTools(count) {
  const others = readdirSync(APPS)
    .filter((app) => existsSync(join(APPS, app, "tools.json")))
    .flatMap(toolsOf);
  const own = toolsOf("home");
  const more = Array.from({ length: count - own.length }, (_, i) => others[i % others.length]);
  return [...own, ...more.map((tool, i) => ({ ...tool, name: `${tool.name}_${i}` }))];
}

/** Sends no file compressed, and each only once unless the page asks afresh. */
async function serve(pack) {
  const site = { bytes: 0 };
  const server = createServer(({ url }, response) => {
    const file = url.startsWith("/pipit/") ? join(pack, url.slice("/pipit/".length)) : join(root, "dist", url);
    if (url === "/") return response.writeHead(200, { "content-type": "text/html" }).end("<!doctype html><body>");
    if (!existsSync(file)) return response.writeHead(404).end();
    site.bytes += statSync(file).size;
    response.writeHead(200, {
      "content-type": TYPES[extname(file)] ?? "application/octet-stream",
      "cache-control": "max-age=3600",
    });
    createReadStream(file).pipe(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(site, { origin: `http://127.0.0.1:${server.address().port}`, server });
}

/** The page's longest task in processor time, which other programs do not stretch, and its process's own memory. */
async function watch(page, work) {
  const devtools = await page.context().newCDPSession(page);
  const events = [];
  devtools.on("Tracing.dataCollected", ({ value }) => events.push(...value));
  const all = await page.context().browser().newBrowserCDPSession();
  const renderers = (await all.send("SystemInfo.getProcessInfo")).processInfo.filter(({ type }) => type === "renderer");
  let peak = 0;
  const sample = () => {
    for (const status of renderers.map(({ id }) => `/proc/${id}/status`).filter(existsSync)) {
      peak = Math.max(peak, 1024 * Number(/RssAnon:\s*(\d+)/.exec(readFileSync(status, "utf8"))?.[1] ?? 0));
    }
  };
  const sampling = setInterval(sample, 25);
  await devtools.send("Tracing.start", { categories: "-*,devtools.timeline,disabled-by-default-devtools.timeline" });
  await page.evaluate(() => console.timeStamp("This is the page's thread."));
  await work().finally(() => clearInterval(sampling));
  await Promise.all([once(devtools, "Tracing.tracingComplete"), devtools.send("Tracing.end")]);
  const main = events.find(({ name }) => name === "TimeStamp").tid;
  const tasks = events.filter(({ name, tid }) => name === "RunTask" && tid === main).map(({ tdur = 0 }) => tdur / 1000);
  return {
    "Longest task": `${Math.round(tasks.reduce((a, b) => Math.max(a, b)))} ms`,
    "Over 50 ms": tasks.filter((ms) => ms > 50).length,
    "Peak memory": `${Math.round(peak / 1e6)} MB`,
  };
}

// These three run in the page.

function handOver(json) {
  Object.assign(window, JSON.parse(json));
}

async function open({ tools, records }) {
  const { Agent, loadPack } = await import("/browser/pipit.js");
  const words = ["red", "old", "desk", "hall", "garden", "spare", "north", "little", "main", "guest"];
  const things = ["lamp", "fan", "heater", "radio", "kettle", "pump", "charger", "screen", "oven", "camera"];
  const devices = Array.from({ length: records }, (_, i) => ({
    value: `plug_${i}`,
    label: `${words[i % 10]} ${things[Math.floor(i / 10) % 10]}${i < 100 ? "" : ` ${Math.floor(i / 100)}`}`,
  }));
  const set = tools.map(({ name, description, parameters }) => {
    const own = name === "switch_device" ? { device_id: () => devices } : undefined;
    return [name, { description, inputSchema: parameters, records: own, execute() {} }];
  });
  const { memory } = await loadPack("/pipit/pack.json");
  window.agent = new Agent({ memory, tools: Object.fromEntries(set) });
  window.chat = document.body.appendChild(Object.assign(document.createElement("pipit-chat"), { agent }));
}

async function ask(prompts) {
  for (const prompt of prompts) {
    const { error } = await chat.send(prompt);
    if (error) throw error;
    chat.clear();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

const PROMPTS = ["turn on the kitchen lights", "switch off the garden pump", "set the heating to 21 tomorrow", "hello"];

export async function measureVisits() {
  const examples = readList(join(APPS, "home/examples.jsonl"));
  const lights = examples.filter(({ tool }) => tool === examples[0].tool);
  const openings = ["Hey,", "Now", "OK", "Listen,", "So", "Right,", "Quick:", "Again,", "Hello,", "Well,"];
  const lesson = Array.from({ length: 300 }, (_, i) => {
    const { prompt, tool, args } = lights[i % lights.length];
    return { prompt: `${openings[i % 10]} ${prompt}, level ${i % 100}`, tool, args: { ...args, brightness: i % 100 } };
  });
  const rows = [];
  for (const [tools, records] of [
    [toolsOf("home"), 10],
    [manyTools(500), 10_000],
  ]) {
    const folder = mkdtempSync(join(tmpdir(), "pipit-pack-"));
    await writePack(folder, { examples, tools: asToolSet(tools) });
    const [site, profile] = await Promise.all([serve(folder), newProfile()]);
    const page = await profile.context.newPage();
    const step = async (what, work) => {
      site.bytes = 0;
      const costs = await watch(page, work);
      rows.push({
        App: `${tools.length} tools, ${records} records`,
        What: what,
        Fetched: `${(site.bytes / 1e6).toFixed(2)} MB`,
        ...costs,
      });
    };
    try {
      for (const visit of ["A first visit", "A second visit"]) {
        await page.goto(site.origin);
        // Handing the tools to the page is the harness's own work.
        await page.evaluate(handOver, JSON.stringify({ app: { tools, records }, lesson }));
        await step(`${visit}, with four requests`, async () => {
          await page.evaluate(`(${open})(app)`);
          await page.evaluate(ask, PROMPTS);
        });
      }
      await step("Learning 300 examples of one tool, then four requests", async () => {
        await page.evaluate(() => agent.memory.add(lesson));
        await page.evaluate(ask, PROMPTS);
      });
    } finally {
      await profile.close();
      site.server.close();
      rmSync(folder, { recursive: true });
    }
  }
  printTable("A page with no language model", rows);
}
