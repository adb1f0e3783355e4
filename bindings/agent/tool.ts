import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { LiveRecord, ToolDescription } from "../effects/actions.js";
import { messageOf, PipitError } from "../error.js";
import { checkOptions, type OptionNames } from "../known-options.js";
import type { ToolDefinition } from "../model.js";
import { fetchRecords, type RecordSource } from "./records.js";
import type { Args } from "./result.js";

export interface ToolContext {
  /** Fires when the run is aborted. */
  signal: AbortSignal;
  toolCallId: string;
  /** The run's `data` option. */
  data?: unknown;
}

export interface Tool<Input = Args, Output = unknown> {
  description?: string;
  /** JSON Schema, or a Standard Schema such as zod's. Without one, any arguments pass. */
  inputSchema?: object;
  execute(args: Input, context: ToolContext): Output | Promise<Output>;
  /** Words the result for the user. Without it, or when it gives nothing, the runtime lays the result out. */
  reply?(done: {
    args: Input;
    // The condition keeps `Tool<never>` the type of any tool.
    output: [Input] extends [never] ? never : Awaited<Output>;
    /** The language of the reply, as a tag. */
    lang: string;
    data?: unknown;
  }): string | undefined | Promise<string | undefined>;
  /** It runs only when the `approve` callback agrees. */
  needsApproval?: boolean;
  /** The same call may give something new, as when polling, so the guards let it repeat. */
  repeatable?: boolean;
  /** True for a lookup, which runs on less confidence than a change. Left out, it is judged from the description. */
  readOnly?: boolean;
  /** For each parameter that names something of the app's, such as a task or a payee: the ones that exist now. */
  records?: Record<string, RecordSource>;
}

const TOOL_OPTIONS: OptionNames<Tool> = {
  ...{ description: true, inputSchema: true, execute: true, reply: true },
  ...{ needsApproval: true, repeatable: true, readOnly: true, records: true },
};

export type ToolSet = Record<string, Tool<never>>;

/** A call's arguments as its step holds them, which is before the schema's defaults and transforms. */
export type ArgsOf<T> = T extends { inputSchema: StandardSchemaV1<infer Given, unknown> }
  ? Given
  : T extends { execute(args: infer Input, context: never): unknown }
    ? [Input] extends [never]
      ? Args
      : unknown extends Input
        ? Args
        : Input
    : Args;

export type OutputOf<T> = T extends { execute(...args: never[]): infer Output } ? Awaited<Output> : unknown;

/** Declares a tool. With a Standard Schema, the type of `execute`'s arguments is inferred. */
export function tool<Schema extends StandardSchemaV1, Output>(
  definition: Tool<StandardSchemaV1.InferOutput<Schema>, Output> & { inputSchema: Schema },
): Tool<StandardSchemaV1.InferOutput<Schema>, Output> & { inputSchema: Schema };
export function tool<Input = Args, Output = unknown>(definition: Tool<Input, Output>): Tool<Input, Output>;
export function tool(definition: Tool<never>): Tool<never> {
  return definition;
}

type Standard = StandardSchemaV1.Props & Partial<StandardJSONSchemaV1.Props>;

/** `warning` says why there is no `reply`, when the tool has one. */
export interface ToolEnd {
  output: unknown;
  reply?: string;
  warning?: string;
}

let lastId = 0;

/** A fixed set of tools. The core checks their schemas once, and then knows the set by its id. */
export class Toolbox {
  readonly id = ++lastId;
  /** Some tool has a schema with rules of its own. */
  readonly validates: boolean;
  readonly #tools: Map<string, Tool<never>>;
  readonly #definitions = new Map<string, ToolDefinition>();

  constructor(tools: Map<string, Tool<never>>) {
    this.#tools = new Map(tools);
    for (const [name, tool] of tools) this.#definitions.set(name, define(name, tool));
    this.validates = [...tools.values()].some(standardOf);
  }

  definitions(names: string[]): ToolDefinition[] {
    return names.flatMap((name) => this.#definitions.get(name) ?? []);
  }

  describe(): ToolDescription[] {
    return [...this.#tools].map(([name, { needsApproval, repeatable, readOnly, records }]) => ({
      name,
      ...this.#definitions.get(name),
      needsApproval: Boolean(needsApproval),
      repeatable,
      readOnly,
      records: Object.keys(records ?? {}),
    }));
  }

  records(name: string, parameter: string, context: Parameters<RecordSource>[0]): Promise<LiveRecord[]> {
    return fetchRecords(`${name}.${parameter}`, this.#tools.get(name)?.records?.[parameter] as RecordSource, context);
  }

  /** The arguments as the tool's own schema gives them, defaults and transforms applied, or what is wrong. */
  async validate(name: string, args: Args): Promise<{ value?: unknown; issues?: string[] }> {
    const result = (await standardOf(this.#tools.get(name))?.validate(args)) ?? { value: args };
    if (!result.issues) return { value: result.value };
    const place = (part: PropertyKey | StandardSchemaV1.PathSegment) =>
      String(typeof part === "object" ? part.key : part);
    return { issues: result.issues.map(({ path, message }) => `${path?.map(place).join(".") || "input"}: ${message}`) };
  }

  async call(name: string, args: Args, context: ToolContext, lang: string): Promise<ToolEnd> {
    const { value, issues } = await this.validate(name, args);
    if (issues) throw new Error(issues.join("; "));
    context.signal.throwIfAborted();
    const tool = this.#tools.get(name);
    const output = await tool?.execute(value as never, context);
    try {
      const reply = await tool?.reply?.({ args: value as never, output: output as never, lang, data: context.data });
      if (reply === undefined || typeof reply === "string") return { output, reply };
      throw new TypeError(`It must give a string, and gave ${typeof reply}.`);
    } catch (error) {
      // The tool has run. A user who was told of a failure would ask for it again.
      return { output, warning: `The reply of "${name}" failed, so its result is shown as it is: ${messageOf(error)}` };
    }
  }
}

function standardOf(tool: Tool<never> | undefined): Standard | undefined {
  return (tool?.inputSchema as { "~standard"?: Standard } | undefined)?.["~standard"];
}

function define(name: string, tool: Tool<never>): ToolDefinition {
  if (typeof tool?.execute !== "function") {
    throw new PipitError("invalid-tool", `The tool "${name}" has no execute function. Give it one.`);
  }
  if ("parameters" in tool && !tool.inputSchema) {
    throw new PipitError("invalid-tool", `The tool "${name}" has "parameters". Name its schema "inputSchema".`);
  }
  // An instance of a class may keep its own state beside the options.
  if (Object.getPrototypeOf(tool) === Object.prototype)
    checkOptions(`the tool "${name}"`, tool, TOOL_OPTIONS, "invalid-tool");
  if (tool.reply !== undefined && typeof tool.reply !== "function") {
    throw new PipitError("invalid-tool", `The reply of "${name}" must be a function: ({ args, output }) => text.`);
  }
  if (
    typeof (tool.records ?? {}) !== "object" ||
    Object.values(tool.records ?? {}).some((it) => typeof it !== "function")
  ) {
    throw new PipitError(
      "invalid-tool",
      `The records of "${name}" must be a function for each parameter: { id: () => [...] }.`,
    );
  }
  try {
    const standard = standardOf(tool);
    if (standard && !standard.jsonSchema) throw new Error("its library cannot write JSON Schema, as zod 4.2 can");
    const parameters = standard?.jsonSchema?.input({ target: "draft-2020-12" }) ?? tool.inputSchema;
    // A copy, so that a schema that is changed later cannot differ from the one that the core checked.
    return { name, description: tool.description, parameters: parameters && JSON.parse(JSON.stringify(parameters)) };
  } catch (cause) {
    const message = `The inputSchema of "${name}" cannot be written as JSON Schema: ${messageOf(cause)}.`;
    throw new PipitError("invalid-schema", `${message} Use plain JSON types, or pass JSON Schema.`, { cause });
  }
}

/** Outputs of which a model is shown more than their JSON, such as an MCP result's words. */
export const outputTexts = new WeakMap<object, string>();

/** What a model is shown of a tool's output. */
export function outputText(output: unknown): string {
  if (typeof output === "string") return output;
  if (outputTexts.has(output as object)) return outputTexts.get(output as object) as string;
  if (output === undefined) return "Done.";
  const plain = (_: string, value: unknown) =>
    typeof value === "bigint" ? String(value) : value instanceof Map || value instanceof Set ? [...value] : value;
  try {
    return JSON.stringify(output, plain) ?? "Done.";
  } catch {
    // The tool has run, so an output with a cycle in it must not look like a failure.
    return "Done. (The result cannot be written as JSON.)";
  }
}
