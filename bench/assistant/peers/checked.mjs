import { parseReply } from "../../../dist/bindings/index.js";

/** Runs a peer's call as a careful app would: only if it fits its schema, and names records that exist. */
export async function runChecked({ tools, records, execute }, call) {
  const definitions = tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
  const text = `<tool_call>${JSON.stringify({ name: call.tool, arguments: call.args })}</tool_call>`;
  const [{ tool, args } = {}] = (await parseReply(text, definitions)).calls;
  if (!tool) return { error: "The arguments are not valid." };
  const exists = ([key, list]) =>
    [args[key] ?? []].flat().every((it) => records[list].some(({ value }) => value === it));
  const lists = Object.entries(tools.find(({ name }) => name === tool).records ?? {});
  return lists.every(exists) ? execute(tool, args) : { error: "There is no such record." };
}
