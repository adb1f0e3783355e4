import type { OrderLine } from "./types.js";

export function packingList(lines: OrderLine[]): string {
  return lines.map((line) => `${line.qty} x ${line.sku}`).join("\n");
}
