// The AI SDK's last two major versions: the benchmarks' own, and the one that the tests use.
import * as latest from "ai";
import * as previous from "../../node_modules/ai/dist/index.mjs";

globalThis.AI_SDK_LOG_WARNINGS = false;

export const sdks = { "AI SDK 7": latest, "AI SDK 6": previous };

/** Plain JSON Schema is the SDK's fastest form of tool: it then does not check arguments, as Pipit always does. */
export function toolsFor(definitions, execute, wrap = (schema) => schema) {
  return Object.fromEntries(
    definitions.map(({ name, description, parameters }) => [
      name,
      { description, inputSchema: wrap(parameters), execute },
    ]),
  );
}
