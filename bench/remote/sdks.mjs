// The AI SDK's last two major versions: the benchmarks' own, and the one that the tests use.
import * as latest from "ai";
import * as previous from "../../node_modules/ai/dist/index.mjs";

globalThis.AI_SDK_LOG_WARNINGS = false;

export const sdks = { "AI SDK 7": latest, "AI SDK 6": previous };

/** Tools for either library. `wrap` turns a JSON Schema into the form of schema to give it. */
export function toolsFor(definitions, execute, wrap = (schema) => schema) {
  return Object.fromEntries(
    definitions.map(({ name, description, parameters }) => [
      name,
      { description, inputSchema: wrap(parameters), execute },
    ]),
  );
}
