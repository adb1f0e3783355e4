// Reading numbers, dates and times. src/values is the core's side.
import type { Clock } from "../values/clock.js";
import type { DateRequest, FoundDate } from "../values/dates.js";
import type { FindOptions, FoundValues } from "../values/find.js";

export interface ValuePrograms {
  values(input: Pick<FindOptions, "parameter" | "record"> & { text: string; clock: Clock }): FoundValues;
}

export interface ValueEffects {
  "values.dates"(request: DateRequest): FoundDate[];
}
