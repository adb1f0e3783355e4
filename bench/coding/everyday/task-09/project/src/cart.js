const { priceOf } = require('./catalog');

class Cart {
  constructor() {
    this.lines = [];
  }

  add(sku, quantity = 1) {
    this.lines.push({ sku, quantity, price: priceOf(sku) });
  }

  total() {
    return this.lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
  }
}

module.exports = { Cart };
