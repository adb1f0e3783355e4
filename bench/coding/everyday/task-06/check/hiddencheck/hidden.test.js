import test from 'node:test';
import assert from 'node:assert/strict';
import { buildQuery } from '../query.js';

test('leaves out null and undefined only', () => {
  assert.equal(buildQuery({ a: null, b: 0, c: undefined, d: false, e: '' }), 'b=0&d=false&e=');
});

test('repeats the key for arrays', () => {
  assert.equal(buildQuery({ tag: ['a', 'b c'], n: 1 }), 'tag=a&tag=b%20c&n=1');
});
