const PRICES = { mug: 900, cap: 1500, pin: 250 };

function priceOf(sku) {
  if (!(sku in PRICES)) throw new Error(`unknown sku: ${sku}`);
  return PRICES[sku];
}

module.exports = { priceOf };
