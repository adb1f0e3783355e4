const test = require('node:test');
const assert = require('node:assert/strict');
const { Emitter } = require('../src/emitter');

test('once', () => {
  const bus = new Emitter();
  const seen = [];
  bus.once('a', (...args) => seen.push(['once', ...args]));
  bus.on('a', (n) => seen.push(['on', n]));
  bus.once('b', () => seen.push(['b']));
  bus.emit('a', 1, 2);
  bus.emit('a', 3, 4);
  bus.emit('b');
  bus.emit('b');
  assert.deepEqual(seen, [['once', 1, 2], ['on', 1], ['on', 3], ['b']]);
});
