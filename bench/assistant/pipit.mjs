// Pipit as an entrant: what a site would serve for it, and a tab that loads that.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/process.mjs";
import { ANSWER_TOKENS, factsOf, importPipit } from "../deciding/contenders.mjs";
import { padTools } from "./padding.mjs";
import { openTab } from "./tab.mjs";

const packs = new Map();

async function writePack(folder, examples) {
  const { Memory, localEmbedder } = await importPipit();
  const embedder = await localEmbedder();
  const memory = await Memory.open({ persist: false, embedder });
  await memory.add(examples);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "memory"), await memory.snapshot());
  copyFileSync((await defaultModels(root))[1], join(folder, "embedder.gguf"));
  embedder.dispose();
  return folder;
}

/** A pack is made once in a run, by the code that is being measured. */
function packOf(app, { examples, tools: count }) {
  const name = [app.name, examples, count ?? app.tools.length].join("-");
  if (!packs.has(name)) {
    const { examples: more } = padTools(app.tools, count);
    packs.set(name, writePack(join(root, "build/bench/packs", name), [...app.examples[examples], ...more]));
  }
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
    ...{ definitions: app.tools, tools, records, hasModel, pack: isTaught && "/pack/" },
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
