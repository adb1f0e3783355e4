import { toCsv } from "./csv.js";

export function exportReadings(readings) {
  return toCsv(readings.map(({ sensor, celsius }) => ({ sensor, celsius: celsius.toFixed(1) })));
}
