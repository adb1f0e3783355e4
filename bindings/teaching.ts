// Starts the core's program that has a model write examples, and performs its effects.
import { settingEffects, settingInput } from "./agent/action.js";
import { meaningEffects } from "./agent/meaning-effects.js";
import { modelEffects, modelSettings } from "./agent/model-effects.js";
import type { AgentMemory } from "./agent/options.js";
import type { Args } from "./agent/result.js";
import { Toolbox, type ToolSet } from "./agent/tool.js";
import { type DriveOptions, drive } from "./drive.js";
import type { TeachEvents } from "./effects/actions.js";
import type { LoopEvents } from "./effects/model.js";
import type { Embedder } from "./embedder.js";
import type { StoredExample } from "./memory/types.js";
import type { Model } from "./model.js";

export interface Teaching {
  tools: ToolSet;
  /** The tools to write for. A near miss must fit none of the others either. */
  only: string[];
  model: Model;
  /** It reads what the model wrote. */
  embedder: Embedder;
  /** For each tool. */
  count: number;
  nearMisses: number;
  lang: string;
  /** Prompts that are not wanted again. */
  known?: string[];
}

/** A near miss has no `args`. */
interface WrittenExample extends Pick<StoredExample, "prompt" | "tool"> {
  args?: Args;
  now?: string;
  timeZone?: string;
}

/** What the model wrote about a tool. With a `fault`, it did not pass. */
export interface Written {
  tool: string;
  example: WrittenExample | null;
  fault: string;
}

export async function teachExamples(teaching: Teaching, listening: DriveOptions<Written>): Promise<void> {
  const { tools, model, embedder, lang, ...wanted } = teaching;
  const options = { model, lang };
  const action = {
    prompt: "Write examples.",
    options,
    toolbox: new Toolbox(new Map(Object.entries(tools))),
    examples: [],
  };
  const setting = settingInput(action);
  const language = new Intl.DisplayNames("en", { type: "language" }).of(setting.lang ?? "en");
  const input = { ...setting, ...wanted, language, model: await modelSettings(options, false, listening.signal) };
  const effects = {
    ...settingEffects(action),
    ...meaningEffects({ memory: { embedder } as AgentMemory }),
    ...modelEffects(options, () => []),
  };
  const onEvent = (event: TeachEvents | LoopEvents) => event.type === "example" && listening.onEvent?.(event);
  await drive("teach", input, effects, { ...listening, onEvent });
}
