import { messageOf, PipitError } from "../error.js";
import { type Clock, readClock } from "../values/index.js";
import type { StoredExample } from "./types.js";

/** Where a date's words are does not depend on the day. A fixed one keeps learning the same from run to run. */
export const ANY_TIME: Clock = { now: "2028-01-12T12:00:00", timeZone: "UTC" };

/** When an example was said. Undefined when it does not say, or names a zone that this host lacks. */
export function clockOf({ now, timeZone }: Pick<StoredExample, "now" | "timeZone">): Clock | undefined {
  try {
    return now === undefined ? undefined : readClock({ now, timeZone });
  } catch {
    return undefined;
  }
}

export function checkClocks(examples: StoredExample[]): void {
  for (const { prompt, now, timeZone } of examples) {
    try {
      if (now !== undefined || timeZone !== undefined) readClock({ now, timeZone });
    } catch (cause) {
      const message = `The example ${JSON.stringify(prompt.slice(0, 80))} cannot be used, so nothing was added`;
      throw new PipitError("invalid-example", `${message}: ${messageOf(cause)}`, { cause });
    }
  }
}
