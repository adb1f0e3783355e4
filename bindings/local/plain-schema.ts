// Many chat templates take for granted that a schema has one type and a description, and throw when it does not.

export interface Schema {
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  const?: unknown;
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

/** The nearest schema that has all which a template may expect. The model is shown it, and checking uses the real one. */
export function plainSchema(given: Schema): Schema {
  const schema = { ...(given.anyOf ?? given.oneOf)?.find(({ type }) => type !== "null"), ...given };
  const options = schema.const === undefined ? schema.enum : [schema.const];
  const implied = schema.properties ? "object" : typeof options?.[0] === "number" ? "number" : "string";
  const type = [schema.type ?? []].flat().find((name) => name !== "null") ?? implied;
  const properties = Object.entries(schema.properties ?? {}).map(([name, one]) => [name, plainSchema(one)]);
  return {
    type,
    description: schema.description ?? "",
    ...(options && { enum: options }),
    ...(type === "array" && { items: plainSchema(schema.items ?? {}) }),
    ...(type === "object" && { properties: Object.fromEntries(properties), required: schema.required ?? [] }),
  };
}
