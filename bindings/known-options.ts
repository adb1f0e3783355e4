import { PipitError } from "./error.js";

/** Every option's name. As a record, the compiler keeps it in step with the type. */
export type OptionNames<Options> = Record<keyof Options, true>;

/** Refuses an option that `owner`, such as "an agent", does not have. One that is undefined counts as left out. */
export function checkOptions(
  owner: string,
  options: unknown,
  names: Record<string, true>,
  code: PipitError["code"] = "invalid-option",
): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new PipitError(code, `The options of ${owner} must be an object.`);
  }
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || Object.hasOwn(names, name)) continue;
    const known = Object.keys(names).sort().join(", ");
    throw new PipitError(
      code,
      `${JSON.stringify(name.slice(0, 60))} is not an option of ${owner}. These are: ${known}.`,
    );
  }
}
