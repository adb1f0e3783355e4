import test from 'node:test';
import assert from 'node:assert/strict';
import { link } from './links.js';

test('encodes the parameters', () => {
  assert.equal(link('/search', { q: 'red & blue', page: 2 }), '/search?q=red%20%26%20blue&page=2');
});

test('has no question mark without parameters', () => {
  assert.equal(link('/search'), '/search');
});
