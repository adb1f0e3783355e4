export function withTax(cents) {
  return Math.round(cents * (1 + 0.2));
}
