import type { Handlers } from "../effects/index.js";
import type { ValueEffects } from "../effects/values.js";
import { findDates } from "./dates.js";

export { type Clock, type ClockOptions, readClock } from "./clock.js";

/** What the core's `find_values` performs. */
export const valueEffects = { "values.dates": findDates } satisfies Handlers<ValueEffects>;
