// What `pipit eval` reads: lists of JSON, and the agent.
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Agent } from "../../bindings/agent/agent.js";
import { messageOf } from "../../bindings/error.js";
import { localModel } from "../../bindings/local/index.js";
import { type Example, Memory } from "../../bindings/memory/index.js";
import type { Model, ToolDefinition } from "../../bindings/model.js";
import type { Call } from "./command.js";
import { openModel } from "./model.js";
import { usage } from "./usage.js";

/** A JSON array, or a value on each line. */
export function readList<Item>(path: string): Item[] {
  let place = path;
  try {
    const text = readFileSync(path, "utf8").replace(/^\ufeff/, "");
    if (text.trimStart().startsWith("[")) return JSON.parse(text);
    return text.split("\n").flatMap((line, index) => {
      place = `Line ${index + 1} of ${path}`;
      return line.trim() ? [JSON.parse(line)] : [];
    });
  } catch (error) {
    usage(`${place} cannot be read: ${messageOf(error)}`);
  }
}

type Opening = Pick<Call, "options" | "terminal" | "signal">;

/** The agent of `--agent`, or else one with the folder's tools and examples. */
export async function openSubject(folder: string | undefined, opening: Opening) {
  const { agent: module } = opening.options;
  if (!module && !folder)
    usage("Give --agent, a module whose default export is your Agent, or a folder with tools.json.");
  const agent = module ? await importAgent(module) : await agentOf(folder as string, opening);
  const dispose = async () => {
    for (const part of [agent.memory, agent.model]) await (part as { dispose?(): unknown } | undefined)?.dispose?.();
  };
  return { agent, dispose };
}

async function importAgent(path: string): Promise<Agent> {
  const module = await import(pathToFileURL(resolve(path)).href).catch((error) =>
    usage(`${path} cannot be imported: ${messageOf(error)}`),
  );
  const agent = await (typeof module.default === "function" ? module.default() : module.default);
  // It may come from another copy of this package.
  if (typeof agent?.session !== "function") usage(`The default export of ${path} is no Agent, and gives none.`);
  return agent;
}

async function agentOf(folder: string, { options, terminal, signal }: Opening): Promise<Agent> {
  const tools = readList<ToolDefinition>(join(folder, "tools.json")).map(({ name, description, parameters }) => [
    name,
    { description, inputSchema: parameters, execute() {} },
  ]);
  const lessons = join(folder, "examples.jsonl");
  const memory = existsSync(lessons) ? await Memory.open({ persist: false }) : undefined;
  await memory?.add(readList<Example & { id?: string }>(lessons).map(({ id: _, ...example }) => example));
  const isChosen = options.model || options.endpoint;
  const model: Model = await (isChosen ? openModel(options, terminal, signal) : localModel(undefined, { signal }));
  return new Agent({ model, memory, tools: Object.fromEntries(tools) });
}
