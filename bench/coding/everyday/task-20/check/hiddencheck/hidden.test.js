const test = require('node:test');
const assert = require('node:assert/strict');
const { exportRows } = require('../export');

test('tsv', () => {
  require('../formats/tsv.js');
  const text = exportRows('tsv', ['b', 'a'], [{ a: 1, b: 'x, y', c: 9 }, { a: 0, b: 'z' }]);
  assert.equal(text.replace(/\n$/, ''), 'b\ta\nx, y\t1\nz\t0');
});
