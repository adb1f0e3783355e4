import { Template } from "@huggingface/jinja";
import { encode } from "../boundary.js";
import { messageOf } from "../error.js";
import type { ToolDefinition } from "../model.js";
import { plainSchema } from "./plain-schema.js";

type Tools = { type: "function"; function: ToolDefinition }[];

/** As src/engine/chat_format.cpp gives them. */
export interface TemplateVariables {
  messages: { role: string; content: string; [more: string]: unknown }[];
  tools?: Tools;
  [more: string]: unknown;
}

type Placement = (variables: Required<TemplateVariables>) => TemplateVariables;

const AS_JSON = new Template("{{ value | tojson }}");

/** The ways in which templates take tools, the usual one first. */
const PLACEMENTS: Placement[] = [
  (variables) => variables,
  // SmolLM3 has a name of its own for them, and applies `string`, which this Jinja cannot do to an object.
  (variables) => {
    const texts = variables.tools.map((tool) => AS_JSON.render({ value: tool }));
    return { ...variables, tools: texts as never, xml_tools: texts };
  },
  // Phi-4-mini reads them from the system message.
  ({ messages, tools, ...more }) => {
    const [system, ...rest] = messages[0]?.role === "system" ? messages : [{ content: "" }, ...messages];
    const listed = AS_JSON.render({ value: tools.map((tool) => tool.function) });
    return { ...more, messages: [{ ...system, role: "system", tools: listed }, ...rest] as never };
  },
];

/** A chat template, which is given tools in the way that makes it list them. */
export class ChatTemplate {
  readonly #template: Template;
  #placement: Placement | undefined;

  constructor(source: string) {
    this.#template = new Template(source);
  }

  /** Finds the way of giving tools with which `sign` comes out, and says whether there is one. */
  learnToList(variables: Required<TemplateVariables>, sign: string): boolean {
    this.#placement = PLACEMENTS.find((place) =>
      attempt(() => this.#template.render(place(variables)))?.includes(sign),
    );
    return this.#placement !== undefined;
  }

  render(variables: TemplateVariables): string {
    const place = this.#placement;
    if (!variables.tools || !place) return this.#template.render(variables);
    const withTools = (tools: Tools) => this.#template.render(place({ ...variables, tools }));
    const { tools } = variables;
    return attempt(() => withTools(tools)) ?? withTools(tools.map(plainTool));
  }
}

function plainTool({ type, function: { name, description = "", parameters } }: Tools[number]): Tools[number] {
  return { type, function: { name, description, parameters: plainSchema({ type: "object", ...parameters }) } };
}

export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

let parsed: { source: string; template: ChatTemplate } | undefined;

/** A worker has one model, so only the latest template is kept. */
export function templateOf(source: string): ChatTemplate {
  if (parsed?.source !== source) parsed = { source, template: new ChatTemplate(source) };
  return parsed.template;
}

/** Renders a chat template for the engine. Gives the JSON of `{text}` or `{error}`. */
export function renderTemplate(source: string, variables: string): string {
  try {
    return encode({ text: templateOf(source).render(JSON.parse(variables)) });
  } catch (error) {
    return encode({ error: messageOf(error) });
  }
}
