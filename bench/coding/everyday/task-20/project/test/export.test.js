const test = require('node:test');
const assert = require('node:assert/strict');
const { exportRows } = require('../export');

const rows = [{ peak: 'North, upper', metres: 2100 }];

test('csv', () => {
  assert.equal(exportRows('csv', ['peak', 'metres'], rows), 'peak,metres\n"North, upper",2100');
});

test('json', () => {
  assert.equal(exportRows('json', ['metres'], rows), '[{"metres":2100}]');
});

test('unknown format', () => {
  assert.throws(() => exportRows('xml', [], []), /unknown format/);
});
