/** Tools for either library. `wrap` turns a JSON Schema into the form of schema to give it. */
export function toolsFor(definitions, execute, wrap = (schema) => schema) {
  return Object.fromEntries(
    definitions.map(({ name, description, parameters }) => [
      name,
      { description, inputSchema: wrap(parameters), execute },
    ]),
  );
}
