import test from 'node:test';
import assert from 'node:assert/strict';
import { paginate } from '../src/paginate.js';
import { footer } from '../src/footer.js';

const range = (n) => Array.from({ length: n }, (_, i) => i);

test('counts the pages', () => {
  assert.deepEqual([25, 20, 1].map((n) => paginate(range(n)).totalPages), [3, 2, 1]);
  assert.deepEqual(paginate(range(25), 3).items, [20, 21, 22, 23, 24]);
  assert.equal(footer(paginate(range(7), 2, 3)), 'Page 2 of 3');
  assert.equal(footer(paginate([])), 'No results');
});

test('hasNext', () => {
  assert.deepEqual([1, 2, 3].map((p) => paginate(range(25), p).hasNext), [true, true, false]);
  assert.equal(paginate(range(20), 2).hasNext, false);
  assert.equal(paginate([]).hasNext, false);
});
