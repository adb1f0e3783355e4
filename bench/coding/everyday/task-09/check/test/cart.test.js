const test = require('node:test');
const assert = require('node:assert/strict');
const { Cart } = require('../src/cart');

test('totals the lines', () => {
  const cart = new Cart();
  cart.add('mug', 2);
  cart.add('pin');
  assert.equal(cart.total(), 2050);
});

test('rejects an unknown sku', () => {
  assert.throws(() => new Cart().add('hat'));
});
