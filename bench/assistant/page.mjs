// Pipit in the page, loaded as a site with a script tag loads it, and with default settings.
import { padRecords, padTools } from "./padding.mjs";

const LIBRARY = "/pipit/browser/pipit.js";

let pipit;
let agent;
let setup;
let conversation;

/** Puts files of Node's model cache in the page's, as an earlier visit would have left them. */
export async function fillModelCache(names) {
  let folder = await navigator.storage.getDirectory();
  for (const name of ["pipit", "models"]) folder = await folder.getDirectoryHandle(name, { create: true });
  for (const name of names) {
    const file = await folder.getFileHandle(name, { create: true });
    const writable = await file.createWritable();
    await writable.write(await (await fetch(`/models/${name}`, { cache: "no-store" })).blob());
    await writable.close();
  }
}

/** The call is judged in Node. The trip there is no part of the request's time. */
async function execute(tool, args) {
  const start = performance.now();
  const { output, created } = await window.runTool(tool, args);
  for (const [list, records] of Object.entries(created)) conversation.records[list].push(...records);
  conversation.awayMs += performance.now() - start;
  return output;
}

function define({ name, description, parameters, records = {} }) {
  const sources = Object.entries(records).map(([key, list]) => [key, () => conversation.records[list]]);
  const tool = { description, inputSchema: parameters, execute: (args) => execute(name, args) };
  return [name, setup.isReleased ? tool : { ...tool, records: Object.fromEntries(sources) }];
}

async function loadParts({ pack, hasModel }) {
  if (!pack) return { model: await pipit.localModel() };
  const { memory } = await pipit.loadPack(pack);
  return { memory, model: hasModel ? await pipit.localModel(undefined, { embedder: memory.embedder }) : undefined };
}

/** Gives the time since the page was asked for. */
export async function load(given) {
  setup = given;
  pipit = await import(LIBRARY);
  const { tools } = setup.tools ? padTools(setup.definitions, setup.tools) : { tools: setup.definitions };
  const { maxTokens } = setup;
  agent = new pipit.Agent({ ...(await loadParts(setup)), tools: Object.fromEntries(tools.map(define)), maxTokens });
  return performance.now();
}

/** What the chat element does when the visitor starts to type. 0.1.0 has nothing of the kind. */
export const warm = () => agent.warm?.();

export async function type(ms) {
  warm();
  if (ms > 0) await new Promise((resolve) => setTimeout(resolve, ms));
}

export function begin({ records, now, facts }) {
  const lists = Object.entries(records).map(([name, list]) => [name, padRecords(list, setup.records)]);
  const options = setup.isReleased ? { context: facts } : { now, timeZone: "UTC" };
  conversation = { records: Object.fromEntries(lists), session: agent.session(), options };
}

export async function say(message) {
  conversation.awayMs = 0;
  const start = performance.now();
  const { text, stop, question } = await conversation.session.run(message, conversation.options);
  return { text, stop, askedAbout: question?.tool, ms: performance.now() - start - conversation.awayMs };
}

/** Teaches the page's memory one more example. */
export async function correct(example) {
  await agent.memory.add(example);
}
