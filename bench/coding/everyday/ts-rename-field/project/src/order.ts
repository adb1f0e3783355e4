import type { OrderLine } from "./types.js";

export function singleItem(sku: string, unitCents: number): OrderLine {
  return { sku, qty: 1, unitCents };
}

export function subtotal(lines: OrderLine[]): number {
  return lines.reduce((sum, line) => sum + line.qty * line.unitCents, 0);
}
