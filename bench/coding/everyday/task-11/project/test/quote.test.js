import test from 'node:test';
import assert from 'node:assert/strict';
import { quote } from '../src/quote.js';
import { refundAfterPostage } from '../src/returns.js';

test('quotes both speeds', () => {
  assert.deepEqual(quote({ weightKg: 1.5, fragile: false }), { standard: 640, express: 1280 });
});

test('takes postage off a refund', () => {
  assert.equal(refundAfterPostage(2000, 1), 1180);
});
