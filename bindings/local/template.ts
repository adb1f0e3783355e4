import { Template } from "@huggingface/jinja";
import { encode } from "../boundary.js";
import { messageOf } from "../error.js";

let parsed: { source: string; template: Template } | undefined;

/** Renders a chat template for the engine. Gives the JSON of `{text}` or `{error}`. */
export function renderTemplate(source: string, variables: string): string {
  try {
    if (parsed?.source !== source) parsed = { source, template: new Template(source) };
    return encode({ text: parsed.template.render(JSON.parse(variables)) });
  } catch (error) {
    return encode({ error: messageOf(error) });
  }
}
