// What `pipit eval`, `pack` and `teach` read: an app's tools and examples, from a folder or a module.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Agent } from "../../bindings/agent/agent.js";
import type { ToolSet } from "../../bindings/agent/tool.js";
import { messageOf } from "../../bindings/error.js";
import { readExamples } from "../../bindings/memory/examples.js";
import type { StoredExample } from "../../bindings/memory/index.js";
import type { ToolDefinition } from "../../bindings/model.js";
import type { Call } from "./command.js";
import { usage } from "./usage.js";

export type AppCall = Pick<Call, "text" | "options" | "terminal" | "signal">;

export interface App {
  folder?: string;
  /** That of `--agent`. */
  agent?: Agent;
  /** The agent's, or else the folder's. */
  tools?: ToolSet;
  /** Those of the file, or of the folder's. */
  examples?: StoredExample[];
  dispose(): Promise<void>;
}

/** Windows PowerShell writes UTF-16, with a mark that says so. */
function readText(path: string): string {
  const bytes = readFileSync(path);
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

/** A JSON array, or a value on each line. */
export function readList<Item>(path: string): Item[] {
  let place = path;
  try {
    const text = readText(path);
    if (text.trimStart().startsWith("[")) return JSON.parse(text);
    return text.split("\n").flatMap((line, index) => {
      place = `Line ${index + 1} of ${path}`;
      return line.trim() ? [JSON.parse(line)] : [];
    });
  } catch (error) {
    usage(`${place} cannot be read: ${messageOf(error)}`);
  }
}

export const folderAt = (path: string) => (statSync(path, { throwIfNoEntry: false })?.isDirectory() ? path : undefined);

/** `text` is a folder, a file of examples, or nothing. */
export async function openApp({ text, options }: Pick<AppCall, "text" | "options">): Promise<App> {
  const folder = text ? folderAt(text) : undefined;
  const within = (...names: string[]) => folder && names.map((name) => join(folder, name)).find(existsSync);
  const [examplesFile, toolsFile] = [folder ? within("examples.jsonl", "examples.json") : text, within("tools.json")];
  const examples = examplesFile ? await examplesIn(examplesFile) : undefined;
  const agent = options.agent ? await importAgent(options.agent) : undefined;
  const tools = agent ? Object.fromEntries(agent.tools) : toolsFile ? toolsIn(toolsFile) : undefined;
  return { folder, agent, tools, examples, dispose: () => disposeAgent(agent) };
}

export async function disposeAgent(agent: Agent | undefined): Promise<void> {
  for (const part of [agent?.memory, agent?.model]) await (part as { dispose?(): unknown } | undefined)?.dispose?.();
}

async function examplesIn(path: string): Promise<StoredExample[]> {
  try {
    return await readExamples(Buffer.from(readText(path)));
  } catch (error) {
    usage(`${path} cannot be read: ${messageOf(error)}`);
  }
}

function toolsIn(path: string): ToolSet {
  const tools = readList<ToolDefinition | null>(path).map((tool, index) => {
    if (typeof tool?.name !== "string")
      usage(`Tool ${index + 1} of ${path} must be { name, description, parameters }.`);
    return [tool.name, { description: tool.description, inputSchema: tool.parameters, execute() {} }];
  });
  return Object.fromEntries(tools);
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
