import { withTax } from "./tax.js";

export function shelfLabel(store, product) {
  const price = withTax(product.cents) / 100;
  return `${product.name} ${store.currency}${price.toFixed(2)}`;
}
