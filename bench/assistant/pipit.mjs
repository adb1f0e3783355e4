// Pipit as an entrant: what a site would serve for it, and a tab that loads that.
import { rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { writePack } from "../../dist/node/pack/write.js";
import { root } from "../../scripts/lib/process.mjs";
import { ANSWER_TOKENS, factsOf } from "../deciding/contenders.mjs";
import { padTools } from "./padding.mjs";
import { openTab } from "./tab.mjs";

const packs = new Map();

async function makePack(folder, app, settings) {
  const { tools, examples } = padTools(app.tools, settings.tools);
  const define = ({ name, description, parameters }) => [name, { description, inputSchema: parameters, execute() {} }];
  rmSync(folder, { recursive: true, force: true });
  await writePack(folder, {
    tools: Object.fromEntries(tools.map(define)),
    examples: [...app.examples[settings.examples], ...examples],
  });
  return folder;
}

/** What `pipit pack` writes. It is made once in each run, by the code that is being measured. */
function packOf(app, settings) {
  const name = [app.name, settings.examples, settings.tools ?? app.tools.length].join("-");
  if (!packs.has(name)) packs.set(name, makePack(join(root, "build/bench/packs", name), app, settings));
  return packs.get(name);
}

/** The paths of a checkout's default chat model and embedder. */
async function defaultModels(checkout) {
  const { modelPath } = await import(pathToFileURL(join(checkout, "dist/node/models/path.js")));
  return [await modelPath(), await modelPath(undefined, { kind: "embedder" })];
}

/**
 * `settings` has `examples` (a set of the app's), `hasModel`, the numbers of `tools` and `records` to pad the app to,
 * and `released`, the folder of 0.1.0. The tab is blank until `load`, which gives the time since it was last asked for.
 */
export async function openPipit(app, settings) {
  const { examples = "none", hasModel, tools, records, released } = settings;
  const checkout = released ? resolve(released) : root;
  const models = hasModel ? await defaultModels(checkout) : [];
  const isTaught = examples !== "none";
  const tab = await openTab("/bench/assistant/page.mjs", {
    "/pipit/": join(checkout, "dist"),
    ...(isTaught && { "/pack/": await packOf(app, settings) }),
    ...(hasModel && { "/models/": dirname(models[0]) }),
  });
  const cached = models.flatMap((path) => [basename(path), basename(path).replace(/gguf$/, "json")]);
  if (hasModel) await tab.call("fillModelCache", cached);

  let world;
  await tab.page.exposeFunction("runTool", (tool, args) => {
    const before = Object.entries(world.records).map(([name, list]) => [name, list.length]);
    const output = world.execute(tool, args);
    const created = before.map(([name, length]) => [name, world.records[name].slice(length)]);
    return { output, created: Object.fromEntries(created) };
  });
  const setup = {
    ...{ definitions: app.tools, tools, records, hasModel, pack: isTaught && "/pack/pack.json" },
    ...{ isReleased: Boolean(released), maxTokens: ANSWER_TOKENS },
  };
  return {
    ...tab,
    load: () => tab.call("load", setup),
    async begin(given) {
      world = given;
      await tab.call("begin", { records: world.records, now: world.now, facts: factsOf(world) });
      return (message) => tab.call("say", message);
    },
  };
}

export async function enterPipit(app, settings) {
  const entrant = await openPipit(app, settings);
  await entrant.load();
  return entrant;
}
