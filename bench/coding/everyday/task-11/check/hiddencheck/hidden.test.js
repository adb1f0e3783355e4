import test from 'node:test';
import assert from 'node:assert/strict';
import { shippingCost } from '../src/shipping.js';
import { quote } from '../src/quote.js';

test('takes options', () => {
  assert.equal(shippingCost(1), 520);
  assert.equal(shippingCost(1, {}), 520);
  assert.equal(shippingCost(1, { express: true }), 1040);
  assert.equal(shippingCost(1, { insured: true }), 820);
  assert.equal(shippingCost(1, { express: true, insured: true }), 1340);
  assert.deepEqual(quote({ weightKg: 1, fragile: true }), { standard: 820, express: 1340 });
});
