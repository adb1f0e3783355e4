const test = require('node:test');
const assert = require('node:assert/strict');
const { Cart } = require('../src/cart');

const lines = (cart) => cart.lines.map((l) => `${l.sku}:${l.quantity}`).sort();

test('merges and removes', () => {
  const cart = new Cart();
  cart.add('mug', 2);
  cart.add('pin');
  cart.add('mug', 3);
  cart.add('pin');
  assert.deepEqual(lines(cart), ['mug:5', 'pin:2']);
  assert.equal(cart.total(), 5000);
  cart.remove('mug');
  assert.deepEqual(lines(cart), ['pin:2']);
  assert.equal(cart.total(), 500);
});
