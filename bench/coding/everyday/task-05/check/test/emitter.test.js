const test = require('node:test');
const assert = require('node:assert/strict');
const { Emitter } = require('../src/emitter');

test('handlers run until they are removed', () => {
  const bus = new Emitter();
  const seen = [];
  const handler = (n) => seen.push(n);
  bus.on('tick', handler);
  bus.emit('tick', 1);
  bus.emit('tick', 2);
  bus.off('tick', handler);
  bus.emit('tick', 3);
  assert.deepEqual(seen, [1, 2]);
});
