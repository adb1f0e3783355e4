import { PipitError } from "../../bindings/error.js";

/** Ends the command with `EXIT.usage`. */
export function usage(message: string): never {
  throw new PipitError("invalid-option", message);
}
