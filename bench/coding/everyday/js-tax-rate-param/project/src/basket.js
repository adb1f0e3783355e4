import { withTax } from "./tax.js";

export function basketTotal(store, lines) {
  const net = lines.reduce((sum, line) => sum + line.cents * line.quantity, 0);
  return withTax(net) + store.deliveryCents;
}
